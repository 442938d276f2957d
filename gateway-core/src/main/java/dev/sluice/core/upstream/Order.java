package dev.sluice.core.upstream;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.MirroredHeaders;
import dev.sluice.core.mcp.Operation;
import java.util.List;
import java.util.function.Function;

/**
 * A call as it is to be sent.
 *
 * @param params builds them for the request's id, which is also its progress token
 * @param mirrored the arguments that a modern upstream wants repeated in headers
 */
public record Order(
        Operation operation,
        Function<RawJson, JsonText> params,
        List<MirroredHeaders.Parameter> mirrored,
        Audience audience,
        boolean forModernClient) {}
