package dev.sluice.core.vault;

import dev.sluice.core.connector.Login;
import dev.sluice.core.identity.User;
import java.time.Instant;

/** A user's consent to a server, without its tokens. */
public record Connection(User user, String server, Login login, Instant connectedAt) {}
