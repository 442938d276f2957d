package dev.sluice.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import dev.sluice.sandbox.identity.IdentityProviderSandbox;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.server.cli.Main;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.wiring.Gateway;
import dev.sluice.server.wiring.Installation;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "sluice demo",
        description = "Run the gateway in front of a local stand-in for Snowflake. Nothing is kept after it stops.",
        mixinStandardHelpOptions = true)
public final class Demo implements Callable<Integer> {
    private static final String SERVER = "warehouse";
    private static final Duration LINK_LIFETIME = Duration.ofHours(12);

    @Option(names = "--port", description = "The gateway's port (default: 8080, or a free one if that is taken).")
    private @Nullable Integer port;

    @Option(
            names = "--traffic",
            description = "Make calls as the sandbox's analysts for half an hour, to fill the charts.")
    private boolean traffic;

    public static void main(String[] arguments) {
        System.exit(Main.reportingMistakes(new CommandLine(new Demo())).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path directory = Files.createTempDirectory("sluice-demo-");
        SnowflakeSandbox snowflake = SnowflakeSandbox.start();
        IdentityProviderSandbox provider = IdentityProviderSandbox.start();
        Path file = directory.resolve("sluice.yaml");
        Files.writeString(file, configuration(snowflake, provider));
        Gateway gateway = new Gateway(Configuration.read(new ConfigFile(file, Map.of())), Map.of());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            gateway.close();
            snowflake.close();
            provider.close();
            delete(directory);
        }));
        PublicUrl publicUrl = gateway.installation().registry().publicUrl();
        snowflake.registerRedirectUri(publicUrl.oauthCallback());
        provider.registerRedirectUri(publicUrl.resolve("/signin/callback"));
        int opsPort = gateway.serve();
        System.out.print(instructions(gateway.installation(), file, opsPort));
        System.out.flush();
        if (traffic) {
            new DemoTraffic(gateway.installation(), snowflake, SERVER).run();
        }
        Thread.currentThread().join();
        return 0;
    }

    private String configuration(SnowflakeSandbox snowflake, IdentityProviderSandbox provider) throws IOException {
        try (InputStream template = requireNonNull(Demo.class.getResourceAsStream("demo.yaml"))) {
            return new String(template.readAllBytes(), UTF_8)
                    .formatted(
                            port != null ? port : freePort(8080),
                            port != null ? 0 : freePort(9464),
                            provider.issuer(),
                            provider.clientId(),
                            provider.clientSecret(),
                            snowflake.mcpUrl(),
                            snowflake.clientId(),
                            snowflake.clientSecret());
        }
    }

    private static String instructions(Installation installation, Path file, int opsPort) {
        Registry registry = installation.registry();
        User ana = installation.store().users().named("ana@example.com");
        return """

                Sluice is running in front of the sandbox, a local stand-in for Snowflake.

                1. Add it to Claude Code, and log in:

                   claude mcp add --transport http warehouse %s
                   claude mcp login warehouse

                2. In the browser, sign in as ana, allow the client, and consent as ANA.

                3. Ask Claude: "Using the warehouse, what was our revenue by month?"

                Then have it run these, to see each control. Approve as gwen, at %6$s

                   SELECT COUNT(DISTINCT PAGE) FROM PROD.SALES.WEB_EVENTS   3.65 TB: held, and twice is over budget
                   DELETE FROM PROD.SALES.ORDERS                            a write: held
                   SELECT * FROM PROD.SALES.CUSTOMER_DIRECTORY              a view of a denied table: refused
                   SELECT COUNT(*) FROM PROD.SALES.ORDER_ARCHIVE            slow: interrupt and repeat, and it runs once

                For a script, skip the login: use ana@example.com's token, and consent once at the link.

                   claude mcp add --transport http warehouse %1$s --header "Authorization: Bearer %s"
                   %s

                The call log:  bin/sluice calls export --config %s
                Another user:  bin/sluice token create --user ben@example.com --config %4$s
                Metrics:       http://127.0.0.1:%d/metrics

                Press Ctrl-C to stop.
                """.formatted(
                registry.publicUrl().mcp(SERVER),
                installation.tokens().create(ana, "demo", Scope.MCP).secret().reveal(),
                installation.connectLinks().oneUse(ana, registry.server(SERVER).orElseThrow(), LINK_LIFETIME),
                file,
                opsPort,
                registry.publicUrl().resolve("/approvals"));
    }

    private static int freePort(int preferred) throws IOException {
        try (ServerSocket probe = new ServerSocket(preferred, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (BindException taken) {
            return freePort(0);
        }
    }

    private static void delete(Path directory) {
        try (Stream<Path> files = Files.walk(directory)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
