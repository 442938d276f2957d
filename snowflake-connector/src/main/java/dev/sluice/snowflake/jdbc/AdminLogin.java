package dev.sluice.snowflake.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Urls;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * How an administrator signs in.
 *
 * @param account null to go by the host
 */
public record AdminLogin(@Nullable String account, @Nullable String user, String role, Proof proof) {
    public sealed interface Proof {}

    public record KeyPair(Path file, @Nullable Secret passphrase) implements Proof {}

    public record AccessToken(Secret token) implements Proof {}

    /** Single sign-on, in a browser that the driver opens. */
    public record Browser() implements Proof {}

    /** Left to itself the driver probes cloud metadata addresses and sends telemetry. */
    private static final Map<String, String> ONLY_THE_ACCOUNT = Map.of(
            "disablePlatformDetection", "true",
            "CLIENT_TELEMETRY_ENABLED", "false",
            "CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false",
            "enablePutGet", "false");

    private static final Map<String, String> BEHAVIOUR = Map.of(
            "JDBC_QUERY_RESULT_FORMAT", "JSON",
            "clientStoreTemporaryCredential", "false",
            "application", "Sluice",
            "loginTimeout", "30",
            "maxHttpRetries", "1");

    static String url(URI server) {
        return "jdbc:snowflake://%s:%d/".formatted(server.getHost(), Urls.port(server));
    }

    /** All that the driver is told. */
    public Properties settings(URI server) {
        if (!Urls.isHttps(server) && !Urls.isLoopback(server.getHost())) {
            throw new IllegalArgumentException(
                    "An administrator's credential is sent over https only; mend the server's url.");
        }
        Properties settings = new Properties();
        settings.putAll(ONLY_THE_ACCOUNT);
        settings.putAll(BEHAVIOUR);
        settings.put("ssl", Urls.isHttps(server) ? "on" : "off");
        settings.put("disableOCSPChecks", Boolean.toString(Urls.isLoopback(server.getHost())));
        settings.put("account", requireNonNullElse(account, server.getHost().replaceFirst("\\..*", "")));
        settings.put("role", role);
        Optional.ofNullable(user).ifPresent(name -> settings.put("user", name));
        if (proof instanceof AccessToken access) {
            settings.put("authenticator", "programmatic_access_token");
            settings.put("token", access.token().reveal());
        } else if (proof instanceof KeyPair key) {
            settings.put("authenticator", "snowflake_jwt");
            settings.put("private_key_file", key.file().toString());
            Optional.ofNullable(key.passphrase()).ifPresent(secret -> settings.put("private_key_pwd", secret.reveal()));
        } else {
            settings.put("authenticator", "externalbrowser");
        }
        return settings;
    }

    String blankOutOf(String text) {
        return proof instanceof AccessToken access ? text.replace(access.token().reveal(), "[secret]") : text;
    }
}
