package dev.sluice.auth.client;

import java.time.Instant;
import java.util.Optional;

/** Clients that registered themselves. Blocks. */
public interface ClientStore {
    /** Also clears away those that have expired, and the oldest that nobody has consented to beyond that many. */
    void add(Client client, Instant now, Instant expiresAt, int mostUnused);

    Optional<Client> find(String id, Instant now);

    /** Notes that somebody has consented to it. */
    void keep(String id, Instant expiresAt);
}
