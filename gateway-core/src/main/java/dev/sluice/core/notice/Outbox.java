package dev.sluice.core.notice;

import java.util.Collection;

/**
 * Queues notices durably, inside the caller's transaction if there is one. It blocks for the store, never for a channel:
 * delivery comes later, and is retried.
 */
public interface Outbox {
    void post(Notice notice, Collection<String> channels);

    /** Does nothing unless an email channel is set up. */
    void mail(Notice notice, String address);
}
