package dev.sluice.server.cli;

import dev.sluice.admin.snowflake.AccountProbe;
import dev.sluice.core.async.Futures;
import dev.sluice.core.call.Visit;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.mcp.Product;
import dev.sluice.core.problem.Visible;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.NotConnectedException;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.wiring.Gateway;
import dev.sluice.server.wiring.Installation;
import dev.sluice.snowflake.jdbc.JdbcSession;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "doctor", description = "Check the server's Snowflake side. Exits with 1 if a check fails.")
final class DoctorCommand implements Callable<Integer> {
    private static final Duration CONSENT_TIME = Duration.ofMinutes(10);
    private static final Duration CONSENT_POLL = Duration.ofMillis(300);

    @Mixin
    private Context context;

    @Mixin
    private AdminOptions admin;

    @Parameters(paramLabel = "SERVER")
    private String name;

    @Option(names = "--user", paramLabel = "EMAIL", description = "Whose connection to try (default: the first admin).")
    private @Nullable String email;

    @Option(
            names = "--live",
            description = "Have that user consent, then try listing, reading, refreshing, estimating and cancelling.")
    private boolean live;

    @Override
    public Integer call() throws Exception {
        try (Gateway gateway = new Gateway(context.configuration(), context.environment())) {
            Installation installation = gateway.installation();
            var unused = SnowflakeCommand.side(installation.configuration(), name);
            Server server = Context.server(installation.registry(), name);
            Member member = installation
                    .registry()
                    .directory()
                    .member(gateway.administration().caller(user(installation)));
            if (live) {
                awaitConsent(gateway, new Visit(installation.registry(), server, member, 0), server);
            }
            List<AccountProbe.Check> checks = SnowflakeCommand.reporting(() -> {
                try (JdbcSession session =
                        admin.signIn(server, context.environment()).orElse(null)) {
                    return gateway.snowflake().examine(member, server, session, live);
                }
            });
            print(checks);
            return checks.stream().anyMatch(check -> check.status() == AccountProbe.Status.FAIL) ? 1 : 0;
        }
    }

    private String user(Installation installation) {
        Directory directory = installation.registry().directory();
        Optional<String> user = email == null
                ? directory.admins().users().stream()
                        .filter(admin -> !admin.startsWith(User.ACCOUNT_PREFIX))
                        .findFirst()
                : Optional.of(Context.parse("--user", email, directory::userName));
        if (live && user.isEmpty()) {
            throw new SetupException("Name the person who will consent with --user.");
        }
        return user.map(found -> installation.store().users().named(found).name())
                .orElse("The command line");
    }

    private void awaitConsent(Gateway gateway, Visit visit, Server server) throws InterruptedException {
        if (isConnected(gateway, visit)) {
            return;
        }
        try {
            gateway.listen();
        } catch (IOException e) {
            context.err().printf("%s. If that is a running Sluice, it will take the consent.%n", e.getMessage());
        }
        context.err()
                .printf(
                        "Open this link and consent:%n%n  %s%n%n",
                        gateway.installation().connectLinks().oneUse(visit.user(), server, CONSENT_TIME));
        for (Instant end = Instant.now().plus(CONSENT_TIME);
                Instant.now().isBefore(end) && !isConnected(gateway, visit); ) {
            Thread.sleep(CONSENT_POLL.toMillis());
        }
    }

    /** Any other failure is for the checks to name. */
    private static boolean isConnected(Gateway gateway, Visit visit) {
        return Futures.await(gateway.installation()
                .store()
                .revisions()
                .catchUp()
                .thenCompose(current -> gateway.lists().all(visit))
                .handle((tools, failure) ->
                        failure == null || !(Futures.cause(failure) instanceof NotConnectedException)));
    }

    private void print(List<AccountProbe.Check> checks) {
        PrintWriter out = context.out();
        out.printf(
                "Sluice %s on Java %s, server '%s'%n%n",
                Product.VERSION, Runtime.version().feature(), name);
        for (AccountProbe.Check check : checks) {
            out.println("%-14s %-19s %s"
                    .formatted(Values.label(check.status()).replace('_', ' '), check.name(), check.cause())
                    .strip());
            check.sql().forEach(sql -> out.print((Visible.of(sql) + ";").indent(4)));
        }
        out.flush();
    }
}
