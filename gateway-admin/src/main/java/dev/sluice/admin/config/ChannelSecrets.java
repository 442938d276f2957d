package dev.sluice.admin.config;

import dev.sluice.core.crypto.Digests;
import dev.sluice.core.json.Json;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** In a channel every value is a secret unless it is known not to be. That includes the URL: knowing it is enough to post. */
final class ChannelSecrets implements SecretFields {
    private static final Set<String> PUBLIC_KEYS =
            Set.of("type", "allow_http", "host", "port", "tls", "username", "from", "to");

    @Override
    public boolean isSecret(List<String> path) {
        return !PUBLIC_KEYS.contains(path.get(0));
    }

    @Override
    public String destination(JsonNode channel, List<String> path) {
        ArrayNode destination = Json.array().add(channel.hasNonNull("url"));
        Stream.of("type", "host", "port", "tls")
                .forEach(key -> destination.add(channel.path(key).asString("")));
        // The URL is its own destination, and that of all the others.
        return destination
                .add(
                        path.equals(List.of("url"))
                                ? ""
                                : Digests.sha256(channel.path("url").asString("")))
                .toString();
    }
}
