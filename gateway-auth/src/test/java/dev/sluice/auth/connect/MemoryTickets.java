package dev.sluice.auth.connect;

import dev.sluice.auth.ticket.TicketStore;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

final class MemoryTickets implements TicketStore {
    private final Map<String, Map.Entry<Instant, byte[]>> tickets = new HashMap<>();

    @Override
    public void put(String hash, byte[] data, Instant expiresAt) {
        tickets.put(hash, Map.entry(expiresAt, data));
    }

    @Override
    public Optional<byte[]> take(String hash, Instant now) {
        return Optional.ofNullable(tickets.remove(hash))
                .filter(ticket -> now.isBefore(ticket.getKey()))
                .map(Map.Entry::getValue);
    }
}
