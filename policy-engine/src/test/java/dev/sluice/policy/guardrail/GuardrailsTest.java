package dev.sluice.policy.guardrail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.core.async.Futures;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.call.UndecidedCalls;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.config.Section;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Registry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardrailsTest {
    private static final String EMAIL = "{\"to\":\"bo@example.org\"}";

    private final List<String> counted = new CopyOnWriteArrayList<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final AtomicInteger offloaded = new AtomicInteger();
    private final Inspector inspector = new Inspector(
            work -> {
                offloaded.incrementAndGet();
                work.run();
            },
            work -> new Thread(work).start(),
            GuardrailsTest::send,
            (server, guardrail, side, action, kind, count) -> counted.add(action + " " + kind + " " + count));
    private Guardrails guardrails;
    private Registry registry;
    private HttpServer checker;
    private final GuardrailStage stage = new GuardrailStage(() -> guardrails, inspector);
    private final GuardrailScreen screen = new GuardrailScreen(() -> guardrails, inspector);

    @AfterEach
    void stopChecker() {
        Optional.ofNullable(checker).ifPresent(server -> server.stop(0));
    }

    @Test
    void argumentsAreMaskedAndCounted() {
        ToolCall call = call("'detect':['email']", EMAIL);

        stage.inspect(call).join();

        assertThat(call.arguments()).hasToString("{\"to\":\"[email]\"}");
        assertThat(UndecidedCalls.notes(call)).containsExactly("Guardrail 'g' masked email (1) in the arguments.");
        assertThat(counted).containsExactly("MASK email 1");
        assertThat(offloaded).hasValue(0);
    }

    @Test
    void insideSqlMaskBlocks() {
        ToolCall call = call("'detect':['email']", "{\"sql\":\"select 'bo@example.org'\"}");

        assertStopped(stage.inspect(call), Problem.Fate.DID_NOT_RUN);
        assertThat(screen.arguments(call)).isEqualTo("{\"sql\":\"select '[email]'\"}");
    }

    @Test
    void aLargeResultIsBlockedOffTheEventLoop() {
        ToolCall call = call("'detect':'email','then':'block'", "{}");

        assertStopped(screen.inspect(call, RawJson.of("x ".repeat(200_000) + EMAIL)), Problem.Fate.RESULT_WITHHELD);
        assertThat(offloaded).hasValue(1);
    }

    @Test
    void largeArgumentsAreMaskedForTheRecordsOffTheEventLoop() {
        ToolCall call = call(
                "'check':'results','detect':'email'", "{\"to\":\"%sbo@example.org\"}".formatted("x ".repeat(20_000)));

        assertThat(screen.argumentsAsync(call).join()).endsWith("x [email]\"}");
        assertThat(offloaded).hasValue(1);
    }

    @Test
    void aResultIsWithheldIfItsServerWasRemovedWhileItRan() {
        ToolCall call = call("'detect':'email'", "{}");
        guardrails = new Guardrails(guardrails.byServer(), Set.of());

        assertStopped(screen.inspect(call, RawJson.trusted(EMAIL)), Problem.Fate.RESULT_WITHHELD);
    }

    @Test
    void reportChangesNothing() {
        ToolCall call = call("'detect':['email'],'then':'report'", EMAIL);

        assertThat(screen.inspect(call, call.arguments()).join()).hasToString(EMAIL);
        assertThat(screen.arguments(call)).isEqualTo(EMAIL);
        assertThat(counted).containsExactly("REPORT email 1");
    }

    @Test
    void theRecordsHideSecretsAndWhatIsMaskedInResults() {
        ToolCall call = call("'check':'results','patterns':{'staff':'E-[0-9]+'}", "{\"a\":\"E-7\",\"pwd\":1}");

        assertThat(screen.arguments(call)).isEqualTo("{\"a\":\"[staff]\",\"pwd\":\"[redacted]\"}");
        assertThat(screen.text(call, "no \"E-7\"")).isEqualTo("no \"[staff]\"");
    }

    @Test
    void anotherToolIsNotWatched() {
        assertThat(screen.watches(call("'detect':['email'],'tools':['other']", EMAIL)))
                .isFalse();
    }

    @Test
    void aCheckerSeesTheMaskedValueAndItsSecret() throws IOException {
        stage.inspect(call("'detect':['email']," + webhook(200, "{\"allow\":true}", "15s"), EMAIL))
                .join();

        assertThat(asked).singleElement().asString().startsWith("Bearer s3").endsWith("{\"to\":\"[email]\"}}");
    }

    @ParameterizedTest
    @CsvSource({"200,'{\"allow\":false}',15s", "500,'{\"allow\":true}',15s", "200,yes,15s", "0,,50ms"})
    void anythingButACheckersConsentBlocks(int status, String reply, String timeout) throws IOException {
        ToolCall call = call(webhook(status, reply, timeout), EMAIL);

        assertStopped(screen.inspect(call, call.arguments()), Problem.Fate.RESULT_WITHHELD);
        assertStopped(stage.inspect(call), Problem.Fate.DID_NOT_RUN);
        assertThat(screen.arguments(call)).doesNotContain("bo@");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'then':'mask'                       | detect: is required
            'detect':['emial']                  | email
            'patterns':{'p':'(?=a)'}  | is not an RE2 pattern
            'patterns':{'p':'a*'}     | matches empty text
            'columns':['a'],'check':'arguments' | applies to results
            """)
    void aMistakeIsNamed(String entry, String complaint) {
        assertThatThrownBy(() -> call(entry, "{}"))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(complaint);
    }

    private ToolCall call(String entry, String arguments) {
        String document =
                "{'servers':{'s':{'url':'http://127.0.0.1/mcp','new_tools':'enabled'}},'guardrails':{'g':{%s}}}"
                        .formatted(entry);
        guardrails = Section.read(Json.MAPPER.readTree(document.replace('\'', '"')), root -> {
            registry = Registry.read(root, new PublicUrl("http://localhost"), List.of());
            return Guardrails.read(root, registry);
        });
        return UndecidedCalls.to(registry, "s", "send", arguments);
    }

    /** With a status of zero it never answers. */
    private String webhook(int status, String reply, String timeout) throws IOException {
        checker = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        checker.createContext("/", exchange -> {
            asked.add(exchange.getRequestHeaders().getFirst("Authorization")
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            if (status > 0) {
                exchange.sendResponseHeaders(status, reply.length());
                exchange.getResponseBody().write(reply.getBytes(UTF_8));
                exchange.close();
            }
        });
        checker.start();
        return "'webhook':{'url':'http://127.0.0.1:%d/','secret':'s3','timeout':'%s'}"
                .formatted(checker.getAddress().getPort(), timeout);
    }

    private static HttpResponse<byte[]> send(HttpRequest request) throws IOException {
        try {
            return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofByteArray());
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    private static void assertStopped(CompletableFuture<?> inspected, Problem.Fate fate) {
        assertThatThrownBy(() -> Futures.await(inspected)).isInstanceOfSatisfying(ProblemException.class, stopped -> {
            assertThat(stopped.problem().reason()).isEqualTo(Problem.Reason.GUARDRAIL);
            assertThat(stopped.problem().fate()).isEqualTo(fate);
            assertThat(stopped.problem().text()).doesNotContain("bo@");
        });
    }
}
