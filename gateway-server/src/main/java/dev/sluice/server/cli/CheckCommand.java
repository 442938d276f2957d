package dev.sluice.server.cli;

import dev.sluice.core.registry.Registry;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.wiring.Installation;
import dev.sluice.store.database.StoreLocation;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "check", description = "Check the configuration file. It changes nothing and contacts no server.")
final class CheckCommand implements Runnable {
    @Mixin
    private Context context;

    @Override
    public void run() {
        ConfigFile file = context.configFile();
        Configuration configuration = Configuration.read(file);
        Registry registry = configuration.registry();
        if (StoreLocation.sqliteExists(configuration.settings().dataDir())
                && configuration
                        .settings()
                        .store()
                        .equals(StoreLocation.sqlite(configuration.settings().dataDir()))) {
            try (Installation installation = new Installation(configuration)) {
                warn(Warnings.of(
                        installation.configuration(), installation.store().definitions()));
            }
        } else {
            warn(Warnings.of(configuration, null));
        }
        int servers = registry.servers().size();
        context.out().printf("%s is valid: %d server%s.%n", context.file(), servers, servers == 1 ? "" : "s");
    }

    private void warn(List<String> warnings) {
        warnings.forEach(warning -> context.err().println("warning: " + warning));
    }
}
