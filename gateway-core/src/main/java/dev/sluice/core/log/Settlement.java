package dev.sluice.core.log;

/**
 * The end of an admitted call.
 *
 * @param mayHaveRun false only if it provably did not, so that what it claimed can be given back
 */
public record Settlement(long callId, CallEnding ending, boolean mayHaveRun) {}
