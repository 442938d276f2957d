package dev.sluice.distribution.bridge;

import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A gateway with an upstream of each era, under the era's name with everything exposed, and as {@code plain-ERA} without. */
@Timeout(120)
abstract class Pairings {
    static Map<String, Showcase> upstreams;
    static TestGateway gateway;

    static List<String[]> pairings() {
        return Stream.of("legacy", "modern")
                .flatMap(client -> Stream.of("legacy", "modern").map(upstream -> new String[] {client, upstream}))
                .toList();
    }

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstreams = Map.of("legacy", new Showcase(false), "modern", new Showcase(true));
        gateway = TestGateway.start(directory, configuration(""));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstreams.values().forEach(Showcase::close);
    }

    static String configuration(String moreServers) {
        return """
                limits:
                  once: {users: [lim@example.com], per: user, calls: 4, every: 1h}
                servers:
                """ + entries("legacy") + entries("modern") + moreServers;
    }

    private static String entries(String era) {
        String common =
                "url: '%s', new_tools: enabled, access: {users: [ana@example.com, bo@example.com, lim@example.com]}"
                        .formatted(upstreams.get(era).url());
        return """
                  %s: {%s, expose: %s}
                  plain-%s: {%s, tools: {where: {alias: locate}}}
                """.formatted(era, common, Showcase.EVERYTHING, era, common);
    }

    static Agent ana(String era, String server) {
        return Agent.of(gateway.client("ana@example.com", server), era);
    }

    static JsonNode accept(String name) {
        return Showcase.json("{\"action\":\"accept\",\"content\":{\"name\":%s}}", name);
    }
}
