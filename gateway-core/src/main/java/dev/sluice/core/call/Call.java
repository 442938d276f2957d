package dev.sluice.core.call;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.catalog.Tool;
import dev.sluice.core.connector.Login;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Redactor;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.core.upstream.Target;
import dev.sluice.core.vault.Credential;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One attempt at deciding a call, and what has been learnt of it so far. One step touches it at a time. */
final class Call {
    private static final int MAX_LOGGED_NAME = 128;

    final Visit visit;
    final ToolRequest request;
    final ToolSetting setting;

    private final long startedAt = System.nanoTime();
    private @Nullable Target target;
    private @Nullable Tool tool;

    Call(Visit visit, ToolRequest request) {
        this.visit = visit;
        this.request = request;
        this.setting = visit.server().tools().exposedAs(request.name());
    }

    Target authorize(Credential credential) {
        target = visit.target(credential);
        return target;
    }

    void resolve(Tool found) {
        tool = found;
    }

    Target target() {
        return requireNonNull(target);
    }

    Tool tool() {
        return requireNonNull(tool);
    }

    /** Null while the name is only the caller's word. */
    @Nullable
    String knownToolName() {
        return tool != null || visit.server().tools().isNamed(setting.name()) ? setting.name() : null;
    }

    CallEntry entry(Redactor redactor) {
        return new CallEntry(
                visit.user(),
                visit.member().teams(),
                visit.member().caller().via(),
                request.client(),
                visit.server().name(),
                tool != null ? setting.name() : Excerpt.of(setting.name(), MAX_LOGGED_NAME),
                redactor.redact(request.arguments()),
                target == null ? Login.UNKNOWN : target.credential().login());
    }

    CallEnding ending(Outcome outcome, @Nullable String detail, @Nullable String queryId) {
        return new CallEnding(outcome, detail, Duration.ofNanos(System.nanoTime() - startedAt), queryId);
    }
}
