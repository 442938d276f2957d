package dev.sluice.distribution.admin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.FakeUpstream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretStoreTest {
    private static final String LITERAL = "{'type':'header','value':'Bearer first-marked-value'}";

    @TempDir
    static Path directory;

    private static World world;
    private static ApiClient admin;

    @BeforeAll
    static void start() {
        world = new World(directory);
        admin = world.admin;
    }

    @AfterAll
    static void stop() {
        world.close();
    }

    @Test
    void aLiteralReachesTheUpstreamAndNothingElse() throws IOException {
        String server = world.server(LITERAL);
        assertThat(sentTo(world.upstream, server)).isEqualTo("Bearer first-marked-value");

        assertThat(List.of(
                        admin.get(server).body(),
                        admin.get("/activity").body(),
                        world.gateway.cli("export").out()))
                .allSatisfy(text ->
                        assertThat(text).contains("${secret:auth-value}").doesNotContain("marked-value"));
        for (String file : List.of("sluice.db", "sluice.db-wal")) {
            assertThat(Files.readString(directory.resolve("data").resolve(file), ISO_8859_1))
                    .doesNotContain("marked-value", "literal-in-the-file");
        }
    }

    @Test
    void aSecretIsRotatedInPlaceAndWorksOnlyInItsOwnEntrysSecretFields() {
        String version =
                admin.create("/servers/owner/secrets/key", "{'value':'one'}").header("ETag");
        String entry =
                "{'url':'%s','auth':{'type':'header','value':'Bearer ${secret:key}'},'access':%s,'tools':{'echo':{}}}"
                        .formatted(world.upstream.url(), World.ACCESS);
        admin.create("/servers/owner", entry);
        version = admin.send("PUT", "/servers/owner/secrets/key", "{'value':'t$wo'}", version)
                .expect(200)
                .header("ETag");

        assertThat(sentTo(world.upstream, "/servers/owner")).isEqualTo("Bearer t$wo");
        admin.send("PUT", "/servers/other", entry, null).expect(422);
        admin.patch("/servers/owner", "{'tools':{'echo':{'description':'${secret:key}'}}}")
                .expect(422);
        admin.send("DELETE", "/servers/owner/secrets/key", null, version).expect(422);
    }

    @Test
    void aKeyInTheUrlReachesTheUpstreamAndNothingElse() throws IOException {
        String query = "key=marked-one&key=marked-two&marked-three";
        String server = world.created(
                "/servers/",
                "{'url':'%s?%s','access':%s,'tools':{'erase':{}}}"
                        .formatted(world.upstream.url(), query, World.ACCESS));
        admin.patch(server, "{'new_tools':'disabled'}").expect(200);
        world.upstream.on(
                "erase",
                request -> request.reply(
                        400,
                        "application/json",
                        "{\"message\":\"No %s\"}".formatted(request.exchange().getRequestURI())));

        String refusal = world.client(server).call("erase", Map.of()).text();

        assertThat(world.upstream.calls())
                .anyMatch(call -> query.equals(call.exchange().getRequestURI().getQuery()));
        assertThat(refusal).contains("key=[secret]").doesNotContain("marked-");
        assertThat(List.of(
                        admin.get(server).body(),
                        admin.get("/activity").body(),
                        world.gateway.cli("export").out()))
                .allSatisfy(text ->
                        assertThat(text).contains("?key=${secret:url-key}&").doesNotContain("marked-"));
        for (String file : List.of("sluice.db", "sluice.db-wal")) {
            assertThat(Files.readString(directory.resolve("data").resolve(file), ISO_8859_1))
                    .doesNotContain("marked-");
        }
        admin.patch(server, "{'url':'%s/${secret:url-key}'}".formatted(world.upstream.url()))
                .expect(422);
        assertThat(admin.patch(server, "{'url':'%s?key=marked- four'}".formatted(world.upstream.url()))
                        .expect(422)
                        .body())
                .doesNotContain("marked-");
    }

    @Test
    void noEditSendsASecretToANewOrigin() {
        String server = world.server(LITERAL);
        admin.create(server + "/secrets/spare", "{'value':'unused'}");
        try (FakeUpstream elsewhere = new FakeUpstream("echo")) {
            admin.patch(server, "{'url':'%s'}".formatted(elsewhere.url())).expect(422);
            assertThat(sentTo(world.upstream, server)).endsWith("first-marked-value");

            admin.patch(server, "{'url':'%s','auth':{'value':'second'}}".formatted(elsewhere.url()))
                    .expect(200);

            assertThat(sentTo(elsewhere, server)).isEqualTo("second");
            assertThat(admin.get(server + "/secrets").each("name")).containsExactly("auth-value");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'client_id':'other'}", "{'token_url':'http://127.0.0.1:1/other'}"})
    void norToANewTokenEndpointOrClient(String change) {
        String server = world.server(
                "{'type':'oauth','client_id':'c','client_secret':'s','authorize_url':'%1$s','token_url':'%1$s'}"
                        .formatted(world.upstream.url()));

        assertThat(admin.patch(server, "{'auth':%s}".formatted(change))
                        .expect(422)
                        .text("/path/3"))
                .isEqualTo("client_secret");
    }

    @Test
    void anotherOAuthClientEndsTheUsersConnectionsAndAnyOtherEditDoesNot() {
        String server = "/servers/" + world.connected();
        admin.patch(server, "{'new_tools':'enabled'}").expect(200);
        assertThat(admin.get(server + "/connections").each("user")).containsExactly("user@example.com");

        admin.patch(server, "{'auth':{'client_id':'other','client_secret':'other'}}")
                .expect(200);

        assertThat(admin.get(server + "/connections").each("user")).isEmpty();
    }

    @Test
    void deletingAServerDeletesItsSecrets() {
        String server = world.server(LITERAL);
        admin.delete(server).expect(204);

        assertThat(admin.get(server + "/secrets").each("name")).isEmpty();
    }

    private static String sentTo(FakeUpstream upstream, String server) {
        assertThat(world.client(server).call("echo", Map.of()).succeeded()).isTrue();
        return upstream.calls().get(upstream.calls().size() - 1).headers().getFirst("Authorization");
    }
}
