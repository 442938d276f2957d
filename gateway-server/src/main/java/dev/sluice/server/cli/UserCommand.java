package dev.sluice.server.cli;

import dev.sluice.admin.users.UserService;
import dev.sluice.auth.session.SignInLinks;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.server.wiring.Gateway;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user",
        description = "People and accounts. These work on the store, with the gateway up or down.",
        subcommands = {
            UserCommand.ListAll.class,
            UserCommand.Deactivate.class,
            UserCommand.Reactivate.class,
            UserCommand.Untie.class,
            UserCommand.Link.class
        })
final class UserCommand {
    abstract static class OnUsers implements Runnable {
        @Mixin
        private Context context;

        abstract void run(UserService users, PrintWriter out);

        @Override
        public void run() {
            try (Gateway gateway = context.gatewayInAnIncident()) {
                run(gateway.administration().users, context.out());
            }
        }
    }

    @Command(name = "list", description = "List those whom Sluice has seen.")
    static final class ListAll extends OnUsers {
        @Override
        void run(UserService users, PrintWriter out) {
            Table table = new Table("USER", "STATE", "TEAMS", "CHECKED");
            users.list()
                    .forEach(user -> table.add(
                            user.name(),
                            Values.label(user.profile().state()),
                            String.join(",", new TreeSet<>(user.teams())),
                            Table.time(user.profile().checkedAt())));
            table.print(out);
        }
    }

    @Command(
            name = "deactivate",
            description =
                    "End a user's tokens, sessions, signed-in clients, connections, overrides and approvals, and keep them out.")
    static final class Deactivate extends OnUsers {
        @Parameters(paramLabel = "EMAIL", description = "A person, or account:NAME.")
        private String name;

        @Override
        void run(UserService users, PrintWriter out) {
            out.printf(
                    "Deactivated %s.%n",
                    users.deactivate(Actor.COMMAND_LINE, name).name());
        }
    }

    @Command(name = "reactivate", description = "Let a user sign in again. What was ended stays ended.")
    static final class Reactivate extends OnUsers {
        @Parameters(paramLabel = "EMAIL", description = "A person, or account:NAME.")
        private String name;

        @Override
        void run(UserService users, PrintWriter out) {
            out.printf(
                    "Reactivated %s.%n",
                    users.reactivate(Actor.COMMAND_LINE, name).name());
        }
    }

    @Command(
            name = "untie",
            description = "Sign people out, and tie each to the next identity that signs in with their address.")
    static final class Untie extends OnUsers {
        @Parameters(paramLabel = "EMAIL", arity = "1..*")
        private List<String> names;

        @Override
        void run(UserService users, PrintWriter out) {
            names.forEach(name -> out.printf(
                    "Untied %s.%n", users.untie(Actor.COMMAND_LINE, name).name()));
        }
    }

    @Command(
            name = "link",
            description = "Print a link that signs one browser in as this person, once. Treat it as a password.")
    static final class Link extends OnUsers {
        @Parameters(paramLabel = "EMAIL")
        private String name;

        @Option(names = "--expires", paramLabel = "DURATION", description = "How long it lasts (default: 1d).")
        private @Nullable String expires;

        @Override
        void run(UserService users, PrintWriter out) {
            Duration lifetime = expires == null
                    ? SignInLinks.DEFAULT_LIFETIME
                    : Context.parse("--expires", expires, Units::duration);
            out.println(users.link(Actor.COMMAND_LINE, name, lifetime));
        }
    }
}
