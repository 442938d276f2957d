package dev.sluice.admin.config;

import tools.jackson.databind.JsonNode;

/** An entry that was made through the API. Its secrets are references. */
public record StoredEntry(JsonNode value, String version) {}
