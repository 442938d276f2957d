package dev.sluice.server.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.admin.tools.DefinitionDiff;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.async.Futures;
import dev.sluice.core.call.Visit;
import dev.sluice.core.catalog.Definition;
import dev.sluice.core.catalog.DefinitionStore;
import dev.sluice.core.catalog.Definitions;
import dev.sluice.core.catalog.Tool;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Principals;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.NotConnectedException;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.wiring.Gateway;
import dev.sluice.server.wiring.Installation;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tools",
        description = "A server's tools.",
        subcommands = {ToolsCommand.ListAll.class, ToolsCommand.Accept.class})
final class ToolsCommand {
    @Command(
            name = "list",
            description = "Ask the server for its tools, and print them as YAML to paste under its entry.")
    static final class ListAll implements Callable<Integer> {
        private static final Duration CONSENT_TIME = Duration.ofMinutes(10);
        private static final Duration CONSENT_POLL = Duration.ofMillis(300);

        @Mixin
        private Context context;

        @Parameters(paramLabel = "SERVER")
        private String name;

        @Option(
                names = "--user",
                paramLabel = "EMAIL",
                description =
                        "Whose login to list with, since lists differ by role (default: the first admin, manager or user).")
        private @Nullable String email;

        @Override
        public Integer call() throws InterruptedException {
            try (Gateway gateway = new Gateway(context.configuration(), context.environment())) {
                Registry registry = gateway.installation().registry();
                Server server = Context.server(registry, name);
                User user = server.isPerUser()
                        ? gateway.installation().store().users().named(lister(registry, server))
                        : new User("", "the command line");
                Visit visit = new Visit(
                        registry, server, registry.directory().member(new Caller(user, Set.of(), Scope.MCP, "cli")), 0);
                Optional<List<Tool>> tools = list(gateway, visit);
                ToolsYaml.write(
                        server, tools.isPresent() ? tools.get() : listAfterConsent(gateway, visit), context.out());
            }
            return 0;
        }

        private String lister(Registry registry, Server server) {
            Directory directory = registry.directory();
            Principals allowed = directory
                    .admins()
                    .and(server.access().managers())
                    .and(server.access().users());
            List<String> people = Stream.concat(
                            allowed.users().stream(),
                            allowed.teams().stream()
                                    .flatMap(team ->
                                            requireNonNull(directory.teams().get(team)).members().stream()))
                    .filter(person -> !person.startsWith(User.ACCOUNT_PREFIX))
                    .toList();
            String wanted = email == null ? null : Context.parse("--user", email, User::email);
            return people.stream()
                    .filter(person -> wanted == null || person.equals(wanted))
                    .findFirst()
                    .orElseThrow(() -> new SetupException(
                            "'%s' lists its tools for a person's own login. Name %s under admins or the server's access.users."
                                    .formatted(name, requireNonNullElse(wanted, "yourself"))));
        }

        private List<Tool> listAfterConsent(Gateway gateway, Visit visit) throws InterruptedException {
            try {
                gateway.listen();
            } catch (IOException e) {
                context.err().printf("%s. If that is a running Sluice, it will take the consent.%n", e.getMessage());
            }
            context.err()
                    .printf(
                            "%s has not connected to '%s'. Open this link and consent:%n%n  %s%n%n",
                            visit.user().name(),
                            name,
                            gateway.installation()
                                    .connectLinks()
                                    .oneUse(visit.user(), visit.realServer().orElseThrow(), CONSENT_TIME));
            for (Instant end = Instant.now().plus(CONSENT_TIME); Instant.now().isBefore(end); ) {
                Thread.sleep(CONSENT_POLL.toMillis());
                Optional<List<Tool>> tools = list(gateway, visit);
                if (tools.isPresent()) {
                    return tools.get();
                }
            }
            throw new SetupException("Nobody consented within %s.".formatted(Units.format(CONSENT_TIME)));
        }

        private static Optional<List<Tool>> list(Gateway gateway, Visit visit) {
            try {
                return Optional.of(Futures.await(gateway.lists().all(visit)));
            } catch (NotConnectedException e) {
                return Optional.empty();
            }
        }
    }

    @Command(name = "accept", description = "Serve a tool's changed definition in place of the recorded one.")
    static final class Accept implements Runnable {
        @Mixin
        private Context context;

        @Parameters(index = "0", paramLabel = "SERVER")
        private String server;

        @Parameters(index = "1", paramLabel = "TOOL")
        private String tool;

        @Override
        public void run() {
            try (Installation installation = context.open()) {
                DefinitionStore store = installation.store().definitions();
                Map<String, Definition> known = Definitions.read(
                        store, Context.server(installation.registry(), server).name());
                Definition definition = Values.reference("tool", known).apply(tool);
                if (definition.changedFields().isEmpty()) {
                    context.out().printf("'%s' has not changed since it was recorded.%n", tool);
                } else if (installation.acceptance().accept(Actor.COMMAND_LINE, server, definition.stored())) {
                    DefinitionDiff.of(definition.stored()).forEach(context.out()::println);
                    context.out().printf("Accepted the change to '%s'.%n", tool);
                } else {
                    throw new SetupException("The definition has just changed again; see: sluice tools list " + server);
                }
            }
        }
    }
}
