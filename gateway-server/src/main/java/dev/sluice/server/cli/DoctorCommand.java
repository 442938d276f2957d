package dev.sluice.server.cli;

import dev.sluice.admin.snowflake.AccountProbe;
import dev.sluice.core.call.Visit;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.mcp.Product;
import dev.sluice.core.problem.Visible;
import dev.sluice.core.registry.Server;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.wiring.Gateway;
import dev.sluice.server.wiring.Installation;
import dev.sluice.snowflake.jdbc.JdbcSession;
import java.io.PrintWriter;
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
                Consent.await(gateway, new Visit(installation.registry(), server, member, 0), server, context.err());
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
