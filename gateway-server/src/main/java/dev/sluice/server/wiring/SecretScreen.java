package dev.sluice.server.wiring;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.call.Screen;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.json.RawJson;
import dev.sluice.policy.secrets.SecretRedactor;
import java.util.concurrent.CompletableFuture;

/** Keeps secrets out of the records. Replies pass unread. */
final class SecretScreen implements Screen {
    private final SecretRedactor redactor = new SecretRedactor();

    @Override
    public boolean watches(ToolCall call) {
        return false;
    }

    @Override
    public CompletableFuture<RawJson> inspect(ToolCall call, RawJson object) {
        return completedFuture(object);
    }

    @Override
    public String arguments(ToolCall call) {
        return redactor.redact(call.arguments());
    }

    @Override
    public String text(ToolCall call, String text) {
        return requireNonNull(RawJson.trusted(redactor.redact(RawJson.of(text))).string());
    }
}
