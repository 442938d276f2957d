package dev.sluice.auth.upstream;

import java.util.Optional;

/** What was discovered for each server. Blocks. */
public interface RegistrationStore {
    Optional<byte[]> find(String server, String binding);

    /** Replaces what was found under another binding. Of processes that race, the first is kept. */
    void add(String server, String binding, byte[] sealed);

    void remove(String server);
}
