package dev.sluice.core.connector;

import java.util.List;

/**
 * What outlives a revocation at the upstream, where Sluice cannot end it.
 *
 * @param sql the statements that end it there
 */
public record Remnant(String note, List<String> sql) {}
