package dev.sluice.distribution.interop;

import dev.sluice.core.json.Json;
import dev.sluice.sandbox.http.LoopbackServer;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A language model's API that calls one tool, remembers what came back, and then says {@link #LAST_WORD}. */
public final class StubModel implements AutoCloseable {
    public static final String LAST_WORD = "That is all.";

    private final LoopbackServer server = new LoopbackServer(0);
    private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    private final Api api;

    /** One vendor's wire format. */
    public interface Api {
        String path();

        /** The events, a JSON object a line, of a turn that calls a tool of the server {@code warehouse}. */
        String calling(String tool, JsonNode arguments);

        String saying(String text);

        Optional<String> toolResult(JsonNode request);

        List<String> warehouseTools(JsonNode request);
    }

    public StubModel(Api api, String tool, Map<String, ?> arguments) {
        this.api = api;
        server.start(exchange -> {
            if (!exchange.path().equals(api.path())) {
                exchange.send(404);
                return;
            }
            JsonNode request = Json.MAPPER.readTree(exchange.body());
            requests.add(request);
            boolean calls = api.toolResult(request).isEmpty()
                    && api.warehouseTools(request).contains(tool);
            String turn = calls ? api.calling(tool, Json.MAPPER.valueToTree(arguments)) : api.saying(LAST_WORD);
            exchange.send(
                    200, "text/event-stream", turn.lines().map(StubModel::event).collect(Collectors.joining()));
        });
    }

    public URI url() {
        return server.url();
    }

    public List<String> toolsOffered() {
        return requests.stream()
                .map(api::warehouseTools)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    public String toolResult() {
        return requests.stream()
                .map(api::toolResult)
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(
                        () -> new AssertionError("No result reached the model, which was offered " + toolsOffered()));
    }

    @Override
    public void close() {
        server.close();
    }

    private static String event(String json) {
        return "event: %s\ndata: %s\n\n"
                .formatted(Json.MAPPER.readTree(json).get("type").stringValue(), json);
    }
}
