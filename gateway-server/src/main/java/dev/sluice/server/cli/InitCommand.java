package dev.sluice.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.auth.session.SignInLinks;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.wiring.Installation;
import dev.sluice.server.wiring.People;
import dev.sluice.store.database.PrivateFiles;
import java.io.Console;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "init",
        description = "Write a configuration for one Snowflake MCP server. At a terminal it asks for what is missing.")
final class InitCommand implements Callable<Integer> {
    private static final String TEMPLATE = """
            # Sluice's configuration. Check it with: sluice check
            listen: %9$s
            public_url: %s
            admins: %s

            servers:
              %s:
                url: %s
                auth:
                  type: oauth
                  client_id: %s
                  client_secret: ${file:%s}
                  %s
                access:
                  users: %s
                # Tools are off until they are named here. To see them: sluice tools list %3$s
            """;

    @Mixin
    private Context context;

    @Option(names = "--url", description = "The MCP server's URL, ending in /mcp-servers/NAME.")
    private @Nullable String url;

    @Option(names = "--client-id", paramLabel = "ID", description = "Of the OAuth security integration.")
    private @Nullable String clientId;

    @Option(
            names = "--client-secret",
            paramLabel = "SECRET",
            description =
                    "Of the same. To keep it out of the shell's history, leave it out or set SLUICE_CLIENT_SECRET.")
    private @Nullable String clientSecret;

    @Option(
            names = {"--admin", "--user"},
            paramLabel = "EMAIL",
            description = "You: the first admin, and the first user.")
    private @Nullable String admin;

    @Option(
            names = "--name",
            defaultValue = "warehouse",
            description = "The server's name in Sluice (default: warehouse).")
    private String name;

    @Option(names = "--role", description = "The Snowflake role to ask for (default: each user's default role).")
    private @Nullable String role;

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            defaultValue = "http://localhost:8080",
            description = "Where users reach Sluice (default: http://localhost:8080).")
    private String publicUrl;

    @Override
    public Integer call() throws IOException {
        Path file = context.file().toAbsolutePath();
        Path secretFile = file.resolveSibling(Context.parse("--name", name, Values::name) + ".client-secret");
        for (Path path : List.of(file, secretFile)) {
            if (Files.exists(path)) {
                throw new SetupException(
                        path + " exists already. Move it away first, or name another with --config or --name.");
            }
        }
        String yaml = yaml(secretFile);
        String secret = required(
                "--client-secret",
                clientSecret != null ? clientSecret : context.environment().get("SLUICE_CLIENT_SECRET"));
        try {
            PrivateFiles.create(secretFile);
            Files.writeString(secretFile, secret + "\n");
            Files.writeString(file, yaml);
            Configuration configuration = context.configuration();
            printNextSteps(configuration.registry(), secretFile, adminLink(configuration));
        } catch (SetupException | IOException e) {
            Files.deleteIfExists(file);
            Files.deleteIfExists(secretFile);
            throw e;
        }
        return 0;
    }

    private String yaml(Path secretFile) {
        String serverUrl = required("--url", url);
        String id = required("--client-id", clientId);
        admin = admin != null ? admin : ask("Your email address", false);
        String people = Yaml.list(admin == null ? List.of() : List.of(Context.parse("--admin", admin, User::email)));
        return TEMPLATE.formatted(
                Yaml.scalar(publicUrl),
                people,
                name,
                Yaml.scalar(serverUrl),
                Yaml.scalar(id),
                secretFile.getFileName(),
                role == null ? "# role: ANALYST   # default: each user's default role" : "role: " + Yaml.scalar(role),
                people,
                Yaml.scalar(listen()));
    }

    /** Plain http on loopback is Sluice itself. Any other URL is a proxy's, whose port says nothing of ours. */
    private String listen() {
        URI given = Context.parse("--public-url", publicUrl, Urls.web(true));
        if (Urls.isHttps(given) || !Urls.isLoopback(given.getHost())) {
            return "127.0.0.1:8080";
        }
        return (given.getHost().equalsIgnoreCase("localhost") ? "127.0.0.1" : given.getHost()) + ":" + Urls.port(given);
    }

    private String adminLink(Configuration configuration) {
        if (admin == null) {
            return "";
        }
        try (Installation installation = new Installation(configuration)) {
            URI link = People.of(installation)
                    .signInLinks()
                    .oneUse(installation.store().users().named(User.email(admin)), SignInLinks.DEFAULT_LIFETIME);
            return "5. Sign in as the admin and link your Snowflake login. This works once, within a day; keep it to yourself:\n     %s\n"
                    .formatted(link);
        }
    }

    private void printNextSteps(Registry registry, Path secretFile, String adminLink) {
        String config = context.file().toString().equals("sluice.yaml") ? "" : " --config " + context.file();
        String user = requireNonNullElse(admin, "EMAIL");
        context.out().print("""
                Wrote %s. The client secret is in %s; keep that file out of version control.

                Next:
                  1. In Snowflake, give the OAuth integration this redirect URI: %s
                  2. %s%schoose the tools:
                       sluice tools list %s%s
                  3. Run it:
                       sluice serve%7$s
                  4. Add it to a client:
                       claude mcp add --transport http %6$s %s --header "Authorization: Bearer $(sluice token create --user %s%7$s)"
                """.formatted(
                        context.file(),
                        secretFile.getFileName(),
                        registry.publicUrl().oauthCallback(),
                        admin == null ? "Put your email address under admins and access.users. " : "",
                        "Consent once, and ",
                        name,
                        config,
                        registry.publicUrl().mcp(name),
                        user));
        context.out().print(adminLink);
        context.out().flush();
    }

    private static String required(String option, @Nullable String given) {
        String value = given != null ? given : ask(option.substring(2).replace('-', ' '), option.endsWith("secret"));
        if (value == null || value.isBlank()) {
            throw new SetupException(option + " is required; see: sluice init --help");
        }
        return value.strip();
    }

    @SuppressWarnings("SystemConsoleNull") // Java 17 has no Console.isTerminal
    private static @Nullable String ask(String what, boolean hidden) {
        Console console = System.console();
        if (console == null) {
            return null;
        }
        String answer = hidden
                ? String.valueOf(requireNonNullElse(console.readPassword("%s: ", what), new char[0]))
                : console.readLine("%s: ", what);
        return answer == null || answer.isBlank() ? null : answer;
    }
}
