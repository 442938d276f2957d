package dev.sluice.server.config;

import dev.sluice.auth.AuthSettings;
import dev.sluice.core.config.Section;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.Policies;
import dev.sluice.server.notify.NotificationChannels;
import dev.sluice.snowflake.SnowflakeConnector;
import dev.sluice.snowflake.setup.SnowflakeSide;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A document, checked. Each module reads its own sections. */
public record Configuration(
        ConfigFile file,
        Settings settings,
        Registry registry,
        AuthSettings auth,
        NotificationChannels channels,
        Policies policies,
        Map<String, SnowflakeSide> snowflake) {
    private static final List<Connector> CONNECTORS = List.of(new SnowflakeConnector());

    /** The file alone, which must be valid without what is stored through the API. */
    public static Configuration read(ConfigFile file) {
        return file.read(root -> {
            Configuration configuration =
                    read(root, file.edition().expanded(), file, Settings.read(root, file.directory()));
            if (!root.has("servers")) {
                throw root.missing("servers");
            }
            return configuration;
        });
    }

    /** A file's process settings alone. What was last published stands in for the rest once the store is open. */
    public static Configuration readProcessSettings(Path path, Map<String, String> environment) {
        ConfigFile file = ConfigFile.processSettingsOf(path, environment);
        return file.read(root -> read(root, file.processSettings(), file, Settings.read(root, file.directory())));
    }

    /** This process's settings, with other shared sections. */
    Configuration with(ObjectNode shared) {
        return Section.read(shared.setAll(file.processSettings()), root -> {
            Settings.KEYS.forEach(root::has);
            return read(root, shared, file, settings);
        });
    }

    private static Configuration read(Section root, JsonNode document, ConfigFile file, Settings settings) {
        Registry registry = Registry.read(root, settings.publicUrl(), CONNECTORS);
        return new Configuration(
                file,
                settings,
                registry,
                AuthSettings.read(root, registry),
                NotificationChannels.read(root),
                Policies.read(root, registry),
                SnowflakeSide.readAll(root, document, registry));
    }
}
