package dev.sluice.distribution.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.admin.World.Role;
import dev.sluice.distribution.harness.McpClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntriesTest {
    private static World world;
    private static ApiClient admin;

    @BeforeAll
    static void start(@TempDir Path directory) {
        world = new World(directory);
        admin = world.admin;
    }

    @AfterAll
    static void stop() {
        world.close();
    }

    @Test
    void aChangeHoldsFromTheNextRequestAndIsLogged() {
        String server = world.server();
        McpClient client = world.client(server);
        assertThat(client.call("echo", Map.of()).succeeded()).isTrue();

        world.as(Role.MANAGER)
                .send("PATCH", server + "/tools", "{'disable':['echo'],'enable':['erase']}", admin.version(server))
                .expect(200);

        assertThat(client.call("echo", Map.of()).errorCode()).isEqualTo(-32602);
        assertThat(client.toolNames()).containsExactly("erase");
        ApiClient.Reply log = admin.get("/activity?action=server.update&limit=1");
        assertThat(log.each("actor")).containsExactly("manager@example.com");
        assertThat(log.json().at("/items/0/before/tools/echo")).isEmpty();
        assertThat(log.text("/items/0/after/tools/echo/enabled")).isEqualTo("false");
    }

    @Test
    void ofConcurrentEditsToOneVersionOnlyOneIsTaken() {
        String team = world.created("/teams/", "{}");
        String version = admin.version(team);
        admin.send("PUT", team, "{}", null).expect(428);

        List<CompletableFuture<Integer>> edits = IntStream.range(0, 12)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> admin.send("PATCH", team, "{'members':['u%d@example.com']}".formatted(i), version)
                                .status(),
                        task -> new Thread(task).start()))
                .toList();

        assertThat(edits.stream().map(CompletableFuture::join).filter(status -> status != 412))
                .containsExactly(200);
    }

    @Test
    void aReferenceCannotDangleFromEitherEnd() {
        String server = world.server();
        assertThat(admin.patch(server, "{'access':{'users':['team:sales']}}")
                        .expect(422)
                        .text("/detail"))
                .startsWith(server.substring(1).replace('/', '.') + ".access.users.0: unknown team 'sales'");

        admin.create("/teams/sales", "{}");
        admin.patch(server, "{'access':{'users':['team:sales']}}").expect(200);
        assertThat(admin.delete("/teams/sales").expect(422).text("/path/2")).isEqualTo("access");
    }

    @Test
    void whatTheFileDeclaresIsReadOnlyAndShownAsWritten() {
        assertThat(admin.patch("/servers/filed", "{}").expect(409).text("/detail"))
                .contains("file", "read-only");
        admin.delete("/servers/filed").expect(409);

        assertThat(admin.get("/servers/filed").body()
                        + admin.get("/activity?action=file.load").body())
                .contains("${env:WORDS}", "[secret]")
                .doesNotContain("literal-in-the-file", "words-from-the-environment");
        assertThat(world.as(Role.USER).get("/servers/filed").json().has("settings"))
                .isFalse();
        assertThat(world.as(Role.STRANGER).get("/servers").each("name")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'url':'http://127.0.0.1:1/mcp'}",
                "{'auth':{'type':'header','value':'x'}}",
                "{'group':'any'}",
                "{'a_later_key':{}}",
                "{'access':{'approvers':['manager@example.com']}}",
                "{'access':null}",
                "{'tools':{'echo':{'read_only':true}}}",
                "{'tools':{'echo':{'destructive':'no'}}}",
                "{'tools':{'erase':{'destructive':null}}}",
                "{'tools':{'erase':null}}",
                "{'tools':{'echo':{'a_later_key':1}}}"
            })
    void aManagerCannotRepointOrLoosen(String patch) {
        String server = world.server();
        world.as(Role.MANAGER)
                .patch(server, "{'tools':{'erase':{'destructive':true}}}")
                .expect(200);

        world.as(Role.MANAGER).patch(server, patch).expect(403);
    }

    @Test
    void describingAToolLeavesItOffAndTextStaysText() {
        String server = world.server();
        admin.send("PATCH", server + "/tools/erase", "{'description':'d'}", admin.version(server))
                .expect(200);
        admin.send("PATCH", server + "/tools/echo", "{'description':'${env:WORDS} ${secret:x}'}", admin.version(server))
                .expect(200);

        assertThat(world.client(server).tools())
                .singleElement()
                .satisfies(
                        tool -> assertThat(tool.get("description").asString()).isEqualTo("${env:WORDS} ${secret:x}"));
    }

    @Test
    void onlyWhatWasReviewedIsAcceptedAndAnnotationsNeedAnAdmin() {
        String server = world.server();
        ApiClient manager = world.as(Role.MANAGER);
        Function<String, String> change = fields -> {
            world.upstream.define("{\"name\":\"echo\",%s}".formatted(fields.replace('\'', '"')));
            manager.send("POST", server + "/tools/refresh", null, null).expect(200);
            return manager.version(server + "/tools/echo/diff");
        };
        BiFunction<ApiClient, String, Integer> accept = (who, version) ->
                who.send("POST", server + "/tools/echo/accept", null, version).status();
        String stale = change.apply("'description':'one'");
        String reviewed = change.apply("'description':'two'");
        assertThat(manager.get(server + "/tools").text("/items/0/flags/0/kind")).isEqualTo("changed");

        assertThat(accept.apply(manager, stale)).isEqualTo(412);
        assertThat(accept.apply(manager, reviewed)).isEqualTo(204);
        assertThat(admin.get("/activity?action=tool.accept").text("/items/0/after/description"))
                .isEqualTo("two");

        String loosened = change.apply("'annotations':{'readOnlyHint':true}");
        assertThat(accept.apply(manager, loosened)).isEqualTo(403);
        assertThat(accept.apply(admin, loosened)).isEqualTo(204);
    }

    @Test
    void anAccountsTokensNameTheirIssuerAndEndWithIt() {
        admin.create("/accounts/nightly", "{}");
        var service = new ApiClient(
                world.gateway,
                world.gateway
                        .cli("token", "create", "--account", "nightly", "--scope", "api")
                        .out()
                        .strip());
        admin.send("POST", "/tokens", "{'owner':'account:nightly'}", null).expect(201);
        assertThat(service.get("/tokens").each("issued_by")).containsExactly("operator", "admin@example.com");

        admin.delete("/accounts/nightly").expect(204);
        admin.create("/accounts/nightly", "{}");

        service.get("/me").expect(401);
        assertThat(admin.get("/activity?action=token.revoke").each("actor"))
                .containsExactly("admin@example.com", "admin@example.com");
    }

    @Test
    void callsArePagedAndSeenByTheirCallerAndTheirManagers() {
        String server = world.server();
        McpClient client = world.client(server);
        IntStream.range(0, 3).forEach(i -> client.call("echo", Map.of("i", i)));
        String calls = "/calls?limit=2&server=" + server.substring("/servers/".length());

        ApiClient.Reply first = world.as(Role.MANAGER).get(calls);
        ApiClient.Reply last = world.as(Role.USER).get(calls + "&cursor=" + first.text("/next"));

        assertThat(first.json().findValuesAsString("i")).containsExactly("2", "1");
        assertThat(last.json().findValuesAsString("i")).containsExactly("0");
        assertThat(last.json().get("next").isNull()).isTrue();
        assertThat(world.as(Role.APPROVER).get(calls).each("id")).isEmpty();
    }

    @Test
    void everyRefusalIsAProblemDocument() {
        List<ApiClient.Reply> refusals = List.of(
                admin.get("/nothing").expect(404),
                admin.send("POST", "/me", null, null).expect(405),
                admin.get("/calls?sever=x").expect(400),
                admin.get("/calls?cursor=!").expect(400),
                admin.send("PUT", "/teams/t", "{'members':[],'members':[]}", null)
                        .expect(400),
                admin.send("PUT", "/teams/a%2Fb", "{}", null).expect(422),
                admin.send("PUT", "/servers/s", "{'url':{},'auth':[{}],'auth_overrides':3}", null)
                        .expect(422),
                admin.send("PUT", "/teams/t", " ".repeat((4 << 20) + 1), null).expect(413));

        assertThat(refusals).allSatisfy(reply -> {
            assertThat(reply.header("Content-Type")).isEqualTo("application/problem+json");
            assertThat(reply.json().get("status").intValue()).isEqualTo(reply.status());
        });
    }
}
