package dev.sluice.core.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A tool's definition as JSON.
 *
 * @param latest what the upstream last listed
 * @param recorded what clients are served; null until the tool is first seen while it is on
 */
public record StoredDefinition(
        String tool, String latest, @Nullable String recorded) {}
