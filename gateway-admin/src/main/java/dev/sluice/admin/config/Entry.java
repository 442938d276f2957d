package dev.sluice.admin.config;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An entry as one member may see it.
 *
 * @param version null if the file declares it
 * @param settings null for somebody who may only know that it exists
 */
public record Entry(
        String name, @Nullable String version, @Nullable JsonNode settings) {}
