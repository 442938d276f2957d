package dev.sluice.distribution.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** A gateway on which each {@link Role} has a holder, and whose other entries are made through the API. */
public final class World implements AutoCloseable {
    public static final String ACCESS =
            "{'users':['user@example.com'],'managers':['manager@example.com'],'approvers':['approver@example.com']}";

    public final FakeUpstream upstream = new FakeUpstream("echo", "erase");
    public final TestGateway gateway;
    public final ApiClient admin;

    private final Map<Role, ApiClient> clients = new EnumMap<>(Role.class);
    private final AtomicInteger names = new AtomicInteger();

    private SnowflakeSandbox snowflake;

    public enum Role {
        ADMIN,
        MANAGER,
        APPROVER,
        USER,
        STRANGER;

        public String email() {
            return name().toLowerCase(Locale.ROOT) + "@example.com";
        }
    }

    /** The file declares one server, {@code filed}. */
    public World(Path directory) {
        gateway = TestGateway.start(
                directory,
                """
                admins: [admin@example.com]
                servers:
                  filed:
                    url: %s
                    auth: {type: header, value: literal-in-the-file}
                    access: %s
                    tools: {echo: {description: "${env:WORDS}"}}
                """.formatted(upstream.url(), ACCESS.replace(":", ": ")),
                Map.of("WORDS", "words-from-the-environment"));
        admin = as(Role.ADMIN);
    }

    public ApiClient as(Role role) {
        return clients.computeIfAbsent(role, any -> ApiClient.of(gateway, role.email()));
    }

    /** One that has not been used. */
    public String name() {
        return "n" + names.incrementAndGet();
    }

    /** Registers a server with every role filled and {@code echo} on, and returns its path in the API. */
    public String server() {
        return server("{'type':'none'}");
    }

    public String server(String auth) {
        return created(
                "/servers/",
                "{'url':'%s','auth':%s,'access':%s,'tools':{'echo':{}}}".formatted(upstream.url(), auth, ACCESS));
    }

    /** Registers a server that the {@link Role#USER} has consented to, and returns its name. */
    public String connected() {
        if (snowflake == null) {
            snowflake = SnowflakeSandbox.start();
            snowflake.registerRedirectUri(gateway.url("/oauth/callback"));
        }
        String name = name();
        admin.create(
                "/servers/" + name,
                "{'url':'%s','auth':{'type':'oauth','client_id':'%s','client_secret':'%s'},'access':%s}"
                        .formatted(snowflake.mcpUrl(), snowflake.clientId(), snowflake.clientSecret(), ACCESS));
        Browser browser = new Browser();
        Browser.Page consent = browser.open(
                gateway.url("/connect/" + name), "Authorization", "Bearer " + gateway.token(Role.USER.email()));
        assertThat(browser.submit(consent.url(), Map.of("user", "ana")).status())
                .isEqualTo(200);
        return name;
    }

    public String created(String collection, String body) {
        String path = collection + name();
        admin.create(path, body);
        return path;
    }

    /** The {@link Role#USER}'s client of the server at that path of the API. */
    public McpClient client(String server) {
        return gateway.client(Role.USER.email(), server.substring("/servers/".length()));
    }

    @Override
    public void close() {
        gateway.close();
        upstream.close();
        Optional.ofNullable(snowflake).ifPresent(SnowflakeSandbox::close);
    }
}
