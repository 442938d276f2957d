package dev.sluice.core.notice;

import java.net.URI;
import java.util.List;

/**
 * One message, in no channel's format. All of it is text, and may hold anything that a caller wrote.
 *
 * @param topic what it is about, such as one request; a notice of one kind on one topic is posted once
 * @param quote shown verbatim, such as a call's arguments, with secrets already redacted; empty if there is none
 * @param link where to look or decide; following it changes nothing
 */
public record Notice(Kind kind, String topic, String title, List<Fact> facts, String quote, URI link) {
    public enum Kind {
        APPROVAL_REQUESTED,
        /** Approved, denied or withdrawn. Channels that track open incidents close the topic's; others stay quiet. */
        APPROVAL_CLOSED,
        BUDGET,
        TEST
    }

    public record Fact(String name, String value) {}
}
