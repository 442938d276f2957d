package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.BEN;
import static dev.sluice.distribution.gateway.Fixtures.consent;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.ReceivedRequest;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.sandbox.snowflake.TokenFault;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** No secret appears in a log, a metric, an error or an export, or unencrypted in the database. */
class SecretsTest {
    private static final String API_KEY = "the/chat+key-0123456789";
    private static final String PASSWORD = "correct-horse-battery";

    private final Logger log = (Logger) LoggerFactory.getLogger("dev.sluice");
    private final Level usualLevel = log.getLevel();
    private final ListAppender<ILoggingEvent> logged = new ListAppender<>();
    private final List<String> secrets = new ArrayList<>(List.of(API_KEY, PASSWORD));
    private final List<String> seen = new ArrayList<>();

    @BeforeEach
    void listen() {
        logged.list = new CopyOnWriteArrayList<>();
        logged.start();
        log.addAppender(logged);
        log.setLevel(Level.TRACE);
        log.setAdditive(false);
    }

    @AfterEach
    void stopListening() {
        log.setLevel(usualLevel);
        log.setAdditive(true);
        log.detachAppender(logged);
    }

    @Test
    void aDayOfUseAndFailuresLeavesNoSecretAnywhere(@TempDir Path directory) throws IOException {
        try (SnowflakeSandbox snowflake = SnowflakeSandbox.start();
                FakeUpstream chat = Fixtures.upstream("post");
                TestGateway gateway = TestGateway.start(
                        directory, """
                        servers:
                          warehouse: {%s}
                          chat: {%s, auth: {type: header, value: 'Bearer ${env:KEY}'}}
                        """.formatted(entry(snowflake), entry(chat)), Map.of("KEY", API_KEY))) {
            useSnowflake(gateway, snowflake);
            useAnUpstreamThatQuotesItsKey(gateway, chat);

            assertThat(gateway.calls()).hasSizeGreaterThan(8);
            seen.add(Http.get(gateway.opsUrl("/metrics")).body());
            Stream.of("calls export", "token list", "check", "tools list chat")
                    .forEach(command -> seen.add(gateway.cli(command.split(" ")).toString()));
            seen.add(gateway.installation().configuration().toString());
            secrets.add(Files.readString(directory.resolve("data/key")).strip());
        }
        seen.add(Files.readString(directory.resolve("data/sluice.db"), ISO_8859_1));
        Path journal = directory.resolve("data/sluice.db-wal");
        seen.add(Files.exists(journal) ? Files.readString(journal, ISO_8859_1) : "");
        assertThat(logged.list).isNotEmpty();
        logged.list.forEach(event ->
                seen.add(event.getFormattedMessage() + ThrowableProxyUtil.asString(event.getThrowableProxy())));

        assertThat(secrets)
                .filteredOn(secret -> seen.stream().anyMatch(text -> text.contains(secret)))
                .isEmpty();
    }

    private void useSnowflake(TestGateway gateway, SnowflakeSandbox snowflake) {
        snowflake.setSingleUseRefreshTokens(true);
        McpClient ana = gateway.client(ANA, "warehouse");
        seen.add(consent(gateway, ana, snowflake, "ana").body());
        assertThat(ana.sql("select 1").succeeded()).isTrue();
        snowflake.expireAccessTokens();
        snowflake.failTokenRequests(1, TokenFault.INVALID_CLIENT);
        seen.add(ana.sql("select 2").body());
        assertThat(ana.sql("select 3").succeeded()).isTrue();
        snowflake.revokeGrant("ana");
        seen.add(ana.sql("select 4").body());
        seen.add(new McpClient(ana.url(), ana.token() + "x").sql("select 5").body());

        secrets.addAll(List.of(ana.token(), snowflake.clientSecret()));
        Pattern inForm = Pattern.compile("(?:^|&)(?:code|code_verifier|refresh_token)=([^&]+)");
        for (ReceivedRequest request : snowflake.requests()) {
            Optional.ofNullable(request.headers().get("Authorization"))
                    .ifPresent(header -> secrets.add(header.substring(header.indexOf(' ') + 1)));
            inForm.matcher(request.body())
                    .results()
                    .forEach(field -> secrets.add(URLDecoder.decode(field.group(1), UTF_8)));
        }
        assertThat(new HashSet<>(secrets)).hasSizeGreaterThan(10);
    }

    private void useAnUpstreamThatQuotesItsKey(TestGateway gateway, FakeUpstream chat) {
        McpClient ben = gateway.client(BEN, "chat");
        secrets.add(ben.token());
        for (int status : List.of(200, 400, 401, 500)) {
            for (String quoted : List.of(API_KEY, API_KEY.replace("/", "\\/"))) {
                chat.on(
                        "post",
                        request -> request.reply(status, "application/json", """
                        {"jsonrpc":"2.0","id":%s,"error":{"code":1,"message":"bad key %s","data":["%2$s"]}}""".formatted(
                                        request.message().get("id"), quoted)));
                Answer answer = ben.call("post", Map.of("password", PASSWORD, "text", "mine is " + ben.token()));
                assertThat(answer.body()).contains("bad key");
                seen.add(answer.messages().toString());
            }
        }
        seen.add(ben.call("absent", Map.of("password", PASSWORD, "padding", "x".repeat(1_000)))
                .body());
    }
}
