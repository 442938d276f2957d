package dev.sluice.server.cli;

import dev.sluice.admin.tokens.TokenDesk;
import dev.sluice.auth.token.AccessToken;
import dev.sluice.auth.token.AccessTokens;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.wiring.Installation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "token",
        description = "Personal access tokens. These work on the store, with the gateway up or down.",
        subcommands = {TokenCommand.Create.class, TokenCommand.ListAll.class, TokenCommand.Revoke.class})
final class TokenCommand {
    static final class Owner {
        @Option(names = "--user", paramLabel = "EMAIL", description = "A person.")
        private @Nullable String email;

        @Option(names = "--account", paramLabel = "NAME", description = "A virtual account.")
        private @Nullable String account;

        String name(Directory directory) {
            return email != null
                    ? Context.parse("--user", email, User::email)
                    : Context.parse("--account", User.ACCOUNT_PREFIX + account, directory::userName);
        }
    }

    @Command(name = "create", description = "Print a new token. It is not shown again.")
    static final class Create implements Runnable {
        @Mixin
        private Context context;

        @ArgGroup(multiplicity = "1")
        private Owner owner;

        @Option(
                names = "--scope",
                defaultValue = "mcp",
                description = "mcp (default): call tools and connect. api: the API.")
        private Scope scope;

        @Option(names = "--name", defaultValue = "default", description = "What it is for, as in laptop.")
        private String name;

        @Option(names = "--expires", paramLabel = "DURATION", description = "How long it lasts (default: 90d).")
        private @Nullable String expires;

        @Override
        public void run() {
            Duration lifetime = expires == null
                    ? AccessTokens.DEFAULT_LIFETIME
                    : Context.parse("--expires", expires, Units::duration);
            try (Installation installation = context.open()) {
                String user = owner.name(installation.registry().directory());
                AccessTokens.Created created =
                        installation.tokenDesk().issue(Actor.COMMAND_LINE, null, user, name, scope, lifetime);
                context.out().println(created.secret().reveal());
                context.err()
                        .printf(
                                "Token %s for %s expires at %s.%n",
                                created.token().id(),
                                user,
                                Table.time(created.token().expiresAt()));
            }
        }
    }

    @Command(name = "list", description = "List tokens, without their secrets.")
    static final class ListAll implements Runnable {
        @Mixin
        private Context context;

        @ArgGroup
        private @Nullable Owner owner;

        @Override
        public void run() {
            try (Installation installation = context.openInAnIncident()) {
                List<AccessToken> tokens = installation
                        .tokenDesk()
                        .of(
                                owner == null
                                        ? null
                                        : owner.name(installation.registry().directory()));
                Table table = new Table("ID", "OWNER", "NAME", "SCOPE", "STATE", "EXPIRES", "LAST USED");
                tokens.forEach(token -> table.add(
                        token.id(),
                        token.owner().name(),
                        token.name(),
                        Values.label(token.scope()),
                        state(token),
                        Table.time(token.expiresAt()),
                        Table.time(token.lastUsedAt())));
                table.print(context.out());
            }
        }

        private static String state(AccessToken token) {
            return token.revokedAt() != null
                    ? "revoked"
                    : token.expiresAt().isAfter(Instant.now()) ? "active" : "expired";
        }
    }

    @Command(name = "revoke", description = "End a token, from its next request.")
    static final class Revoke implements Runnable {
        @Mixin
        private Context context;

        @Parameters(paramLabel = "ID", description = "As 'token list' shows it. The token itself will also do.")
        private String id;

        @Override
        public void run() {
            try (Installation installation = context.openInAnIncident()) {
                TokenDesk desk = installation.tokenDesk();
                String hash = Digests.sha256(id);
                AccessToken token = desk.of(null).stream()
                        .filter(known -> known.id().equals(id) || known.hash().equals(hash))
                        .findFirst()
                        .map(found -> desk.revoke(Actor.COMMAND_LINE, found))
                        .orElseThrow(() -> new SetupException("There is no such token; see: sluice token list"));
                context.out()
                        .printf(
                                "Revoked token %s (%s) of %s.%n",
                                token.id(), token.name(), token.owner().name());
            }
        }
    }
}
