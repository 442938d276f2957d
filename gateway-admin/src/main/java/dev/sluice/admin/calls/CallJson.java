package dev.sluice.admin.calls;

import dev.sluice.core.config.Values;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.CallFacts;
import dev.sluice.core.log.LoggedCall;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A row of the call log as JSON on one line, for exports and for the API. */
public final class CallJson {
    private static final DateTimeFormatter INSTANT =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private CallJson() {}

    public static JsonText of(LoggedCall call) {
        CallEntry entry = call.entry();
        CallEnding ending = call.ending();
        CallFacts facts = entry.facts();
        return new ObjectText()
                // As text, because JavaScript would round it.
                .put("id", Long.toString(call.id()))
                .put("at", INSTANT.format(call.at()))
                .put("caller", entry.caller().name())
                .put("teams", strings(entry.teams()))
                .put("via", entry.via())
                .put("client", orNull(entry.client()))
                .put("server", entry.server())
                .put("tool", entry.tool())
                .put("arguments", onOneLine(entry.arguments()))
                .put("decision", Values.label(call.decision()))
                .put("outcome", Values.label(ending.outcome()))
                .put("detail", orNull(ending.detail()))
                .put("duration_ms", ending.duration().isZero() ? RawJson.NULL : milliseconds(ending.duration()))
                .put("upstream_user", orNull(entry.login().user()))
                .put("upstream_role", orNull(entry.login().role()))
                .put("query_id", orNull(ending.queryId()))
                .put("approver", orNull(facts.approver()))
                .put("tables", strings(facts.tables()))
                .put("estimated_bytes", number(facts.estimatedBytes()))
                .put("estimated_credits", number(ending.estimatedCredits()))
                .put(
                        "actual_bytes",
                        number(call.actual() == null ? null : call.actual().bytes()))
                .put(
                        "actual_credits",
                        number(call.actual() == null ? null : call.actual().credits()))
                .put("virtual_server", orNull(facts.virtualServer()))
                .put(
                        "parent_id",
                        orNull(
                                facts.parentId() == null
                                        ? null
                                        : facts.parentId().toString()))
                .put("notes", strings(ending.notes()))
                .put("count", call.count());
    }

    /** A raw line feed is white space. Unicode's line breaks can only be in a string, and some readers split on them. */
    private static JsonText onOneLine(String json) {
        return RawJson.trusted(json.replace('\n', ' ')
                .replace('\r', ' ')
                .replace("\u0085", "\\u0085")
                .replace("\u2028", "\\u2028")
                .replace("\u2029", "\\u2029"));
    }

    private static JsonText milliseconds(Duration duration) {
        return RawJson.trusted(BigDecimal.valueOf(duration.toNanos() / 1_000, 3).toPlainString());
    }

    private static JsonText orNull(@Nullable String text) {
        return text == null ? RawJson.NULL : RawJson.of(text);
    }

    private static JsonText number(@Nullable Number number) {
        return number == null ? RawJson.NULL : RawJson.trusted(number.toString());
    }

    private static JsonText strings(Collection<String> texts) {
        return new ArrayText(texts.stream().map(RawJson::of).toList());
    }
}
