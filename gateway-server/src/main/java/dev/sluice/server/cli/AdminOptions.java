package dev.sluice.server.cli;

import dev.sluice.core.config.Secret;
import dev.sluice.core.registry.Server;
import dev.sluice.server.config.SetupException;
import dev.sluice.snowflake.jdbc.AdminLogin;
import dev.sluice.snowflake.jdbc.JdbcSession;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A Snowflake administrator's credential. Secrets come from the environment or a file, never from an argument. */
final class AdminOptions {
    private static final String TOKEN = "SNOWFLAKE_TOKEN";
    private static final String PASSPHRASE = "SNOWFLAKE_PRIVATE_KEY_PASSPHRASE";

    static final String WAYS = "--private-key FILE, --browser, or a programmatic access token in " + TOKEN;

    @Option(
            names = "--admin",
            paramLabel = "USER",
            description = "The Snowflake user to sign in as (default: SNOWFLAKE_USER).")
    private @Nullable String user;

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            defaultValue = "ACCOUNTADMIN",
            description = "Their role (default: ACCOUNTADMIN).")
    private String role;

    @Option(names = "--account", paramLabel = "ORG-ACCOUNT", description = "If the URL's host does not start with it.")
    private @Nullable String account;

    @Option(
            names = "--private-key",
            paramLabel = "FILE",
            description = "Sign in with a key pair. A passphrase comes from " + PASSPHRASE + ".")
    private @Nullable Path key;

    @Option(
            names = "--browser",
            description = "Sign in through single sign-on. With neither option, the token in " + TOKEN + " is used.")
    private boolean browser;

    /** Empty if no way to sign in was given. */
    Optional<JdbcSession> signIn(Server server, Map<String, String> environment) {
        String name = user == null ? environment.get("SNOWFLAKE_USER") : user;
        return proof(environment).map(proof -> {
            if (name == null && !(proof instanceof AdminLogin.AccessToken)) {
                throw new SetupException("Name the Snowflake user with --admin.");
            }
            return JdbcSession.open(server.url(), new AdminLogin(account, name, role, proof));
        });
    }

    private Optional<AdminLogin.Proof> proof(Map<String, String> environment) {
        if (key != null && browser) {
            throw new SetupException("Give --private-key or --browser, not both.");
        }
        if (key != null) {
            return Optional.of(new AdminLogin.KeyPair(
                    key,
                    Optional.ofNullable(environment.get(PASSPHRASE))
                            .map(Secret::new)
                            .orElse(null)));
        }
        return browser
                ? Optional.of(new AdminLogin.Browser())
                : Optional.ofNullable(environment.get(TOKEN))
                        .filter(token -> !token.isBlank())
                        .map(Secret::parse)
                        .map(AdminLogin.AccessToken::new);
    }
}
