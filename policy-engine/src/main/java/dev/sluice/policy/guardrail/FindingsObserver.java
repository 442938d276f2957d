package dev.sluice.policy.guardrail;

/** Hears how many values were found, and never which. Called from any thread; must not block. */
@FunctionalInterface
public interface FindingsObserver {
    /** The kind is a detector, a pattern's name, {@code column} or {@code webhook}. */
    void found(String server, String guardrail, Side side, Action action, String kind, int count);
}
