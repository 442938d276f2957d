package dev.sluice.server.cli;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.config.Secret;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.server.config.ClientSecrets;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.config.SetupException;
import dev.sluice.snowflake.account.AccountException;
import dev.sluice.snowflake.account.Inventory;
import dev.sluice.snowflake.account.SqlSession;
import dev.sluice.snowflake.jdbc.JdbcSession;
import dev.sluice.snowflake.setup.Amendment;
import dev.sluice.snowflake.setup.Blueprint;
import dev.sluice.snowflake.setup.Comparison;
import dev.sluice.snowflake.setup.Integration;
import java.io.Console;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "apply", description = "Show how the account differs from the server's entry, ask, and make it match.")
final class ApplyCommand implements Callable<Integer> {
    private static final String ID = "client_id";
    private static final String SECRET = "client_secret";

    @Mixin
    private Context context;

    @Mixin
    private AdminOptions admin;

    @Parameters(paramLabel = "SERVER")
    private String name;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    private boolean yes;

    @Override
    public Integer call() throws Exception {
        Configuration configuration = context.configuration();
        Blueprint blueprint = SnowflakeCommand.blueprint(configuration, name);
        return SnowflakeCommand.reporting(() -> {
            try (JdbcSession session = admin.signIn(
                                    Context.server(configuration.registry(), name), context.environment())
                            .orElseThrow(() -> new SetupException(
                                    "Give an administrator's credential: " + AdminOptions.WAYS + "."));
                    ClientSecrets secrets = new ClientSecrets(configuration, name)) {
                apply(blueprint, configuration.registry().publicUrl(), session, secrets);
                return 0;
            }
        });
    }

    private void apply(Blueprint blueprint, PublicUrl publicUrl, SqlSession session, ClientSecrets secrets) {
        Inventory account = new Inventory(session);
        List<Amendment> amendments = Comparison.of(blueprint, publicUrl, account);
        amendments.stream().filter(step -> step.sql().isEmpty()).findFirst().ifPresent(step -> {
            throw new SetupException(step.reason() + ". Nothing was changed.");
        });
        Optional<Integration> integration = Optional.ofNullable(blueprint.integration())
                .map(named -> new Integration(named, publicUrl.oauthCallback()));
        boolean storesClient = integration
                .filter(wanted -> wanted.properties(account).isEmpty()
                        || mustStore(differences(wanted.client(session), secrets), secrets))
                .isPresent();
        amendments.forEach(step -> context.out().println(step.script()));
        if (storesClient) {
            context.out()
                    .printf("-- The integration's client goes to the secret store, where the entry refers to it.%n%n");
        }
        if (storesClient && replacesClient(integration.orElseThrow(), account, session, secrets)) {
            context.out().printf("-- It takes the place of another client, so everybody must consent again.%n%n");
        }
        if (amendments.isEmpty() && !storesClient) {
            context.out().println("Nothing to change.");
        } else {
            confirm();
            List<String> statements =
                    amendments.stream().flatMap(step -> step.sql().stream()).toList();
            run(statements, session);
            context.out().printf("Statements run: %d.%n", statements.size());
        }
        integration.ifPresent(wanted -> store(wanted, wanted.client(session), secrets));
    }

    @SuppressWarnings("SystemConsoleNull") // where it is never null, input that is not "yes" still changes nothing
    private void confirm() {
        Console console = System.console();
        if (!yes && console == null) {
            throw new SetupException("Nothing was changed: there is no terminal to ask on. Add --yes to apply this.");
        }
        if (!yes
                && !String.valueOf(requireNonNull(console).readLine("Apply this? Type yes: "))
                        .strip()
                        .equalsIgnoreCase("yes")) {
            throw new SetupException("Nothing was changed.");
        }
    }

    /** After a failure the rest is printed, since a second run cannot know which grants a replaced server had. */
    private void run(List<String> statements, SqlSession session) {
        for (int done = 0; done < statements.size(); done++) {
            try {
                session.run(statements.get(done));
            } catch (AccountException e) {
                throw new SetupException(
                        "%s%nStatements run: %d. These were not, starting with the one that failed:%n%s;"
                                .formatted(
                                        e.getMessage(),
                                        done,
                                        String.join(";\n", statements.subList(done, statements.size()))));
            }
        }
    }

    private void store(Integration integration, Integration.Client client, ClientSecrets secrets) {
        Set<String> differences = differences(client, secrets);
        if (mustStore(differences, secrets)) {
            secrets.put(Map.of(ID, new Secret(client.id()), SECRET, client.secret()));
            context.out()
                    .printf("Stored the client of integration %s, whose id is %s%n", integration.name(), client.id());
        }
        if (differences.contains(ID) && !secrets.isReference(ID)) {
            context.err()
                    .printf(
                            "warning: set auth.client_id to '%s' or ${secret:client-id}, then apply again%n",
                            client.id());
        }
        if (differences.contains(SECRET) && !secrets.isReference(SECRET)) {
            context.err()
                    .println(
                            "warning: auth.client_secret is not the integration's; write ${secret:client-secret} there, then apply again");
        }
    }

    private static boolean replacesClient(
            Integration wanted, Inventory account, SqlSession session, ClientSecrets secrets) {
        return secrets.isReference(ID)
                && secrets.value(ID).isPresent()
                && (wanted.properties(account).isEmpty()
                        || differences(wanted.client(session), secrets).contains(ID));
    }

    /** Beside a wrong id the secret would let a gateway start, and correcting the id would then drop it. */
    private static boolean mustStore(Set<String> differences, ClientSecrets secrets) {
        return differences.stream().anyMatch(secrets::isReference)
                && (secrets.isReference(ID) || !differences.contains(ID));
    }

    private static Set<String> differences(Integration.Client client, ClientSecrets secrets) {
        Set<String> differences = new HashSet<>();
        if (secrets.value(ID).filter(id -> id.reveal().equals(client.id())).isEmpty()) {
            differences.add(ID);
        }
        if (secrets.value(SECRET)
                .filter(List.of(client.secret(), client.secondSecret())::contains)
                .isEmpty()) {
            differences.add(SECRET);
        }
        return differences;
    }
}
