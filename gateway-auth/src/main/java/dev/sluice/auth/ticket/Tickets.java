package dev.sluice.auth.ticket;

import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.json.Json;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;

/** A ticket is found only by its secret and its purpose together, so a wrong guess at either spends nothing. Blocks. */
public final class Tickets {
    private final TicketStore store;
    private final Sealer sealer;
    private final InstantSource clock;

    public Tickets(TicketStore store, Sealer sealer, InstantSource clock) {
        this.store = store;
        this.sealer = sealer;
        this.clock = clock;
    }

    /** Returns the secret that redeems it. */
    public Secret issue(String purpose, Record content, Duration lifetime) {
        String secret = Randoms.secret();
        String hash = hash(purpose, secret);
        store.put(
                hash,
                sealer.seal(Json.MAPPER.writeValueAsString(content), hash),
                clock.instant().plus(lifetime));
        return new Secret(secret);
    }

    /** Empty if the ticket never was, has expired or has been redeemed. */
    public <T extends Record> Optional<T> redeem(String purpose, String secret, Class<T> type) {
        String hash = hash(purpose, secret);
        return store.take(hash, clock.instant())
                .flatMap(data -> sealer.open(data, hash))
                .map(json -> Json.MAPPER.readValue(json, type));
    }

    private static String hash(String purpose, String secret) {
        return Digests.sha256(purpose + "\n" + Digests.sha256(secret));
    }
}
