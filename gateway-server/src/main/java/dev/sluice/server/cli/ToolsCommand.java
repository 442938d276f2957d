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
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.Principals;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.wiring.Gateway;
import dev.sluice.server.wiring.Installation;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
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
                Member member = server.isPerUser()
                        ? lister(gateway, server)
                        : registry.directory()
                                .member(new Caller(new User("", "the command line"), Set.of(), Scope.MCP, "cli"));
                Visit visit = new Visit(registry, server, member, 0);
                if (server.isPerUser()) {
                    Consent.await(gateway, visit, server, context.err());
                }
                ToolsYaml.write(server, Futures.await(gateway.lists().all(visit)), context.out());
            }
            return 0;
        }

        private Member lister(Gateway gateway, Server server) {
            Directory directory = gateway.installation().registry().directory();
            Principals allowed = directory
                    .admins()
                    .and(server.access().managers())
                    .and(server.access().users());
            Stream<String> people = email != null
                    ? Stream.of(Context.parse("--user", email, User::email))
                    : Stream.concat(
                            allowed.users().stream(),
                            allowed.teams().stream()
                                    .flatMap(team ->
                                            requireNonNull(directory.teams().get(team)).members().stream()));
            Function<String, Member> members =
                    person -> directory.member(gateway.administration().caller(person));
            String person = people.filter(
                            each -> !each.startsWith(User.ACCOUNT_PREFIX) && allowed.include(members.apply(each)))
                    .findFirst()
                    .orElseThrow(() -> new SetupException(
                            "'%s' lists its tools for a person's own login. Name %s under admins or the server's access.users."
                                    .formatted(name, requireNonNullElse(email, "yourself"))));
            return members.apply(
                    gateway.installation().store().users().named(person).name());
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
