package dev.sluice.core.connector;

import dev.sluice.core.config.Secret;
import java.time.Instant;

/** A kind of credential that only one connector knows. It yields bearer tokens without asking anybody. */
public interface TokenMaker {
    Login login();

    /** Stays the same for as long as the secret does, however that is written down. */
    Secret secret();

    Secret token(Instant now);

    /** When to make another, for a token made at this time. */
    Instant dueAt(Instant madeAt);
}
