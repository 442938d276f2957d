package dev.sluice.server.config;

import dev.sluice.admin.config.Differences;
import dev.sluice.admin.config.EntryKey;
import dev.sluice.admin.config.SecretKey;
import dev.sluice.admin.config.SecretReferences;
import dev.sluice.admin.config.Sources;
import dev.sluice.admin.config.StoredSecret;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.store.Store;
import dev.sluice.store.activity.SqlActivityLog;
import dev.sluice.store.config.ConfigurationRows;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The places in the secret store that a server's {@code client_id} and {@code client_secret} refer to. It works below
 * the running configuration, which cannot be loaded until every server has its secrets.
 */
public final class ClientSecrets implements AutoCloseable {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{secret:([^}]{1,200})}");

    private final Store store;
    private final ConfigurationRows rows;
    private final ActivityLog activity;
    private final Configuration configuration;
    private final EntryKey server;

    public ClientSecrets(Configuration configuration, String server) {
        this.configuration = configuration;
        this.server = new EntryKey("servers", server);
        try {
            SecretReferences.checkPlaces(declared(Map.of()), this.server);
        } catch (ConfigException e) {
            throw new SetupException(configuration.file().where(e.path()) + ": " + e.getMessage());
        }
        this.store = Store.open(
                configuration.settings().store(), EncryptionKey.of(configuration.settings()), () -> Runnable::run);
        Sealer sealer = store.database().sealer();
        this.rows = new ConfigurationRows(store.database(), sealer);
        this.activity = new SqlActivityLog(store.database(), InstantSource.system());
    }

    /** Says who fills a secret that the store was found to lack. Other failures are returned as they are. */
    public static RuntimeException explain(Configuration configuration, RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        return configuration.snowflake().entrySet().stream()
                .filter(side -> side.getValue().blueprint() != null)
                .map(Map.Entry::getKey)
                .filter(name -> message.matches(
                        "(?s).* servers\\.%s\\.auth\\.client_\\w+: needs the secret .*".formatted(name)))
                .<RuntimeException>map(name -> new SetupException(
                        "%s: the secret store has no OAuth client for '%2$s' yet. Run: sluice snowflake apply %2$s"
                                .formatted(configuration.file().where(List.of("servers", name, "auth")), name)))
                .findFirst()
                .orElse(failure);
    }

    public boolean isReference(String field) {
        return key(field).isPresent();
    }

    /** What the field stands for now. Empty if it refers to a secret that is not set, or was set for somewhere else. */
    public Optional<Secret> value(String field) {
        if (!isReference(field)) {
            return Optional.of(new Secret(written(field)));
        }
        Sources sources = declared(SourceRows.decode(rows.read()).secrets());
        return key(field)
                .map(sources.secrets()::get)
                .filter(secret -> SecretReferences.isGivenFor(sources, server, secret))
                .map(StoredSecret::value);
    }

    /** Sets those of the fields that are references, all or none. Running gateways follow at once. */
    public void put(Map<String, Secret> values) {
        var unused = activity.atomically(() -> {
            Sources before = SourceRows.decode(rows.read());
            Map<SecretKey, Secret> given = new HashMap<>();
            values.forEach((field, value) -> key(field).ifPresent(key -> given.put(key, value)));
            Sources after = new Sources(
                    before.file(),
                    before.entries(),
                    SecretReferences.give(declared(before.secrets()), given).secrets());
            rows.replace(SourceRows.encode(before), SourceRows.encode(after));
            Differences.between(before, after).forEach(change -> activity.record(Actor.COMMAND_LINE, change));
            return after;
        });
    }

    @Override
    public void close() {
        store.close();
    }

    /** This file, which may be newer than the published one. */
    private Sources declared(Map<SecretKey, StoredSecret> secrets) {
        return new Sources(configuration.file().edition(), Map.of(), secrets);
    }

    private Optional<SecretKey> key(String field) {
        Matcher reference = REFERENCE.matcher(written(field));
        return reference.matches() ? Optional.of(new SecretKey(server, reference.group(1))) : Optional.empty();
    }

    private String written(String field) {
        return configuration
                .file()
                .edition()
                .expanded()
                .path("servers")
                .path(server.name())
                .path("auth")
                .path(field)
                .asString("")
                .strip();
    }
}
