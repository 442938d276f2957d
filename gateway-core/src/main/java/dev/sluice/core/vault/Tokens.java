package dev.sluice.core.vault;

import dev.sluice.core.config.Secret;
import dev.sluice.core.connector.Login;
import dev.sluice.core.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a token endpoint gave. */
public record Tokens(
        Secret access,
        @Nullable Secret refresh,
        Instant issuedAt,
        @Nullable Instant expiresAt) {
    private static final Duration LARGEST_MARGIN = Duration.ofSeconds(30);

    Held heldBy(String owner, Login login) {
        return new Held(Credential.bearer(access, login, true, owner), dueAt());
    }

    /** A little before they expire, so that they do not on the way. */
    private Instant dueAt() {
        if (expiresAt == null) {
            return Instant.MAX;
        }
        Duration tenth = Duration.between(issuedAt, expiresAt).dividedBy(10);
        return expiresAt.minus(Collections.min(List.of(tenth, LARGEST_MARGIN)));
    }

    boolean areExpired(Instant now) {
        return expiresAt != null && !now.isBefore(expiresAt);
    }

    /** An ordinary refresh brings no new refresh token, and the old one stays good. */
    Tokens after(Tokens earlier) {
        return refresh != null ? this : new Tokens(access, earlier.refresh, issuedAt, expiresAt);
    }

    String toJson() {
        return Json.object()
                .put("access", access.reveal())
                .put("refresh", refresh == null ? null : refresh.reveal())
                .put("issued_at", issuedAt.toString())
                .put("expires_at", expiresAt == null ? null : expiresAt.toString())
                .toString();
    }

    static Tokens fromJson(String json) {
        JsonNode tokens = Json.MAPPER.readTree(json);
        return new Tokens(
                new Secret(tokens.get("access").stringValue()),
                tokens.get("refresh").stringValueOpt().map(Secret::new).orElse(null),
                Instant.parse(tokens.get("issued_at").stringValue()),
                tokens.get("expires_at").stringValueOpt().map(Instant::parse).orElse(null));
    }
}
