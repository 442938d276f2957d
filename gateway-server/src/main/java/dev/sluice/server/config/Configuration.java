package dev.sluice.server.config;

import dev.sluice.auth.AuthSettings;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.registry.Registry;
import dev.sluice.snowflake.SnowflakeConnector;
import java.util.List;

/** All that the file says, checked. Each module reads its own sections. */
public record Configuration(Settings settings, Registry registry, AuthSettings auth) {
    private static final List<Connector> CONNECTORS = List.of(new SnowflakeConnector());

    public static Configuration read(ConfigFile file) {
        return file.read(root -> {
            Settings settings = Settings.read(root, file.directory());
            Registry registry = Registry.read(root, settings.publicUrl(), CONNECTORS);
            Configuration configuration = new Configuration(settings, registry, AuthSettings.read(root, registry));
            if (!root.has("servers")) {
                throw root.missing("servers");
            }
            return configuration;
        });
    }
}
