package dev.sluice.server.notify;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.crypto.Digests;
import dev.sluice.core.notice.Notice;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A notice as it waits in the outbox: bounded in size, and bound for one channel.
 *
 * @param id the same on every attempt
 * @param topic a digest of the notice's topic
 * @param address the one person to mail, in place of the channel's recipients
 */
record Message(
        String id,
        Notice.Kind kind,
        String topic,
        Instant at,
        Clip title,
        List<Fact> facts,
        Clip quote,
        URI link,
        @Nullable String address) {
    static final int MAX_QUOTE = 16_000;
    static final String BEFORE_QUOTE = "What follows is quoted. Sluice did not write it.";

    private static final int MAX_TITLE = 150;
    private static final int MAX_FACTS = 10;
    private static final int MAX_NAME = 60;
    private static final int MAX_VALUE = 400;

    record Fact(Clip name, Clip value) {}

    static Message of(Notice notice, String channel, @Nullable String address, Instant at) {
        String topic = Digests.sha256(notice.topic());
        return new Message(
                Digests.sha256(String.join(" ", notice.kind().name(), topic, channel, requireNonNullElse(address, ""))),
                notice.kind(),
                topic,
                at,
                Clip.of(notice.title(), MAX_TITLE),
                fewEnough(notice.facts()).stream()
                        .map(fact -> new Fact(Clip.of(fact.name(), MAX_NAME), Clip.of(fact.value(), MAX_VALUE)))
                        .toList(),
                Clip.of(notice.quote(), MAX_QUOTE),
                notice.link(),
                address);
    }

    private static List<Notice.Fact> fewEnough(List<Notice.Fact> facts) {
        if (facts.size() <= MAX_FACTS) {
            return facts;
        }
        List<Notice.Fact> kept = new ArrayList<>(facts.subList(0, MAX_FACTS - 1));
        kept.add(new Notice.Fact("Cut", (facts.size() - kept.size()) + " more facts not shown"));
        return kept;
    }

    String showTitle(Pattern syntax) {
        return title.line(MAX_TITLE, syntax);
    }

    /** In order. Facts of one name are joined. */
    Map<String, String> showFacts(Pattern syntax) {
        Map<String, String> shown = new LinkedHashMap<>();
        for (Fact fact : facts) {
            shown.merge(
                    fact.name().line(MAX_NAME, syntax),
                    fact.value().line(MAX_VALUE, syntax),
                    (first, next) -> first + "; " + next);
        }
        return shown;
    }

    String linkLabel() {
        return kind == Notice.Kind.APPROVAL_REQUESTED ? "Review in Sluice" : "Open in Sluice";
    }
}
