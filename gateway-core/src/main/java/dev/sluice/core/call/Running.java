package dev.sluice.core.call;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.upstream.Execution;
import java.util.concurrent.CompletableFuture;

/**
 * An admitted call on its way upstream.
 *
 * @param result as the upstream gives it, before any screening
 */
public record Running(long id, Execution execution, CompletableFuture<RawJson> result) {}
