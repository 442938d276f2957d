package dev.sluice.distribution.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.distribution.harness.TestGateway;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChannelsTest {
    @Test
    void secretsFollowNoNewUrlAndOutlastAFileThatLacksTheirChannel(@TempDir Path directory) {
        String bare = "admins: [pat@example.com]\nservers: {}\n";
        String paging =
                bare + "channels: {page: {type: pagerduty, url: 'https://a.example', routing_key: '${secret:key}'}}\n";
        try (TestGateway gateway = TestGateway.start(directory, bare)) {
            ApiClient admin = ApiClient.of(gateway, "pat@example.com");
            admin.create("/channels/hook", "{'type':'pagerduty','url':'https://a.example','routing_key':'HUSH'}");
            admin.create("/channels/chat", "{'type':'slack','url':'https://a.example'}");
            assertThat(replaceUrl(admin, "hook").expect(422).text("/detail")).contains("routing_key");
            replaceUrl(admin, "chat").expect(200);

            admin.create("/channels/page/secrets/key", "{'value':'HUSH'}");
            for (String yaml : List.of(paging, bare, paging, bare)) {
                gateway.write(yaml);
                gateway.restart();
            }
            gateway.write(paging.replace("a.example", "b.example"));
            assertThat(gateway.cli("export").err()).contains("another address");
        }
    }

    private static ApiClient.Reply replaceUrl(ApiClient admin, String channel) {
        String secrets = "/channels/" + channel + "/secrets";
        List<String> versions = admin.get(secrets).each("version");
        return admin.send("PUT", secrets + "/url", "{'value':'https://b.example'}", versions.get(versions.size() - 1));
    }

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
