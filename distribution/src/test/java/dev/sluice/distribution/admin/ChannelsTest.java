package dev.sluice.distribution.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChannelsTest {
    @Test
    void aChannelMadeThroughTheApiWorksAtOnceAndKeepsItsSecrets(@TempDir Path directory) throws IOException {
        HttpServer service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        service.start();
        try (World world = new World(directory)) {
            String url = "http://localhost:" + service.getAddress().getPort();
            String channel = world.created(
                    "/channels/", "{'type':'pagerduty','url':'%s/HUSH1','routing_key':'HUSH2'}".formatted(url));

            ApiClient.Reply refused =
                    world.admin.send("POST", channel + "/test", null, null).expect(200);
            assertThat(refused.text("/error")).isEqualTo("the service answered HTTP 404");
            assertThat(world.admin.get(channel + "/status").text("/last_error")).isEqualTo(refused.text("/error"));

            service.createContext("/HUSH1", exchange -> {
                boolean keyed = new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("HUSH2");
                exchange.sendResponseHeaders(keyed ? 202 : 400, -1);
                exchange.close();
            });
            world.admin.patch(channel, "{'allow_http':true}").expect(200);
            assertThat(world.admin.send("POST", channel + "/test", null, null).text("/delivered"))
                    .isEqualTo("true");

            assertThat(world.admin
                            .patch(channel, "{'url':'%s/elsewhere'}".formatted(url))
                            .expect(422)
                            .text("/detail"))
                    .contains("routing_key");
            assertThat(List.of(
                            world.admin.get(channel).body(),
                            world.admin.get("/activity").body(),
                            world.gateway.cli("export").out()))
                    .allSatisfy(
                            text -> assertThat(text).contains("${secret:url}").doesNotContain("HUSH"));
            world.admin.send("POST", "/channels/unknown/test", null, null).expect(404);
        } finally {
            service.stop(0);
        }
    }
}
