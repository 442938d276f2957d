package dev.sluice.core.call;

import dev.sluice.core.json.RawJson;

/**
 * The call whose result led to another.
 *
 * @param result as the upstream gave it, before any screening
 */
public record Parent(long id, ToolCall call, RawJson result) {}
