package dev.sluice.auth.session;

import dev.sluice.auth.idp.IdentityProvider;
import dev.sluice.auth.idp.IdentityProviders;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.core.registry.Authority;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The {@code sign_in} section, with the ways to sign in that follow from it.
 *
 * @param providers those that have a client for browsers
 * @param snowflakeServers all of one account; empty if nobody signs in with Snowflake
 * @param emailDomain makes an email address of a Snowflake user name that is none
 * @param isAccountUndecided whether Snowflake would sign people in, had the file said which of its accounts
 */
public record SignInSettings(
        List<IdentityProvider> providers,
        List<Server> snowflakeServers,
        @Nullable String emailDomain,
        Duration recheckEvery,
        boolean isAccountUndecided) {
    private static final String SNOWFLAKE = "snowflake";

    public static SignInSettings read(Section signIn, IdentityProviders all, Registry registry) {
        List<IdentityProvider> providers = all.byIssuer().values().stream()
                .filter(provider -> provider.client() != null)
                .toList();
        List<Server> candidates = registry.servers().values().stream()
                .filter(server ->
                        server.isPerUser() && server.connector().kind().equals(SNOWFLAKE))
                .toList();
        Optional<Server> named = signIn.find(
                "snowflake_server",
                Values.reference(
                        "Snowflake server with OAuth",
                        candidates.stream().collect(Collectors.toMap(Server::name, server -> server))));
        boolean isOn = signIn.get(SNOWFLAKE, Values::flag, providers.isEmpty() || named.isPresent());
        // One account only: the administrators of a second could otherwise name their users after the first's.
        List<String> accounts = named.map(List::of).orElse(candidates).stream()
                .filter(any -> isOn)
                .map(SignInSettings::account)
                .distinct()
                .toList();
        return new SignInSettings(
                providers,
                candidates.stream()
                        .filter(server -> accounts.equals(List.of(account(server))))
                        .toList(),
                signIn.find("email_domain", SignInSettings::domain).orElse(null),
                signIn.get("recheck_every", Units.durationUpTo(Duration.ofHours(12)), Duration.ofMinutes(15)),
                accounts.size() > 1);
    }

    /** The origin that says who a per-user server's users are. */
    public static String account(Server server) {
        return Urls.origin(((Authority.Known) ((OAuthSettings) server.auth()).authority())
                .client()
                .tokenUrl());
    }

    public Optional<IdentityProvider> provider(String name) {
        return providers.stream()
                .filter(provider -> provider.name().equals(name))
                .findAny();
    }

    public Optional<Server> snowflakeServer(String name) {
        return snowflakeServers.stream()
                .filter(server -> server.name().equals(name))
                .findAny();
    }

    /** Whether this issuer or account still signs people in. */
    boolean trusts(String authority) {
        return providers.stream().anyMatch(provider -> provider.issuer().equals(authority))
                || snowflakeServers.stream().anyMatch(server -> account(server).equals(authority));
    }

    private static String domain(String written) {
        if (!written.strip().matches("[A-Za-z0-9][A-Za-z0-9.-]{0,252}")) {
            throw new IllegalArgumentException("must be a domain, as in example.com");
        }
        return written.strip();
    }
}
