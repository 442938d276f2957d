package dev.sluice.server.cli;

import dev.sluice.server.config.EncryptionKey;
import dev.sluice.server.config.Settings;
import dev.sluice.server.config.SetupException;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.StoreLocation;
import dev.sluice.store.maintenance.StoreCopy;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "store",
        description = "Back up the store, or move it to PostgreSQL.",
        subcommands = {StoreCommand.Backup.class, StoreCommand.Copy.class})
final class StoreCommand {
    private StoreCommand() {}

    @Command(name = "backup", description = "Write the store to a new SQLite file. Gateways may go on serving.")
    static final class Backup implements Runnable {
        @Mixin
        private Context context;

        @Parameters(paramLabel = "FILE", description = "The file to write.")
        private Path file;

        @Override
        public void run() {
            Settings settings = context.configuration().settings();
            try (Database source = openExisting(settings)) {
                report(context, StoreCopy.backUp(source, file, EncryptionKey.of(settings)), file);
            }
            context.err().println("The backup does not hold the encryption key, and cannot be restored without it.");
        }
    }

    @Command(name = "copy", description = "Copy the store into an empty PostgreSQL database. Stop the gateway first.")
    static final class Copy implements Runnable {
        @Mixin
        private Context context;

        @Option(
                names = "--to",
                required = true,
                paramLabel = "URL",
                description =
                        "As in postgresql://user:password@host:5432/name, or env:NAME for a variable that holds it.")
        private String url;

        @Override
        public void run() {
            StoreLocation target = Context.parse("--to", url, this::locate);
            Settings settings = context.configuration().settings();
            try (Database source = openExisting(settings)) {
                report(context, StoreCopy.move(source, target, EncryptionKey.of(settings)), target);
            }
            context.err()
                    .printf(
                            "Now set 'database' to that URL%s.%n",
                            settings.keys().isEmpty()
                                    ? ", and 'encryption_key' to the content of "
                                            + settings.dataDir().resolve("key")
                                    : "");
        }

        private StoreLocation locate(String written) {
            return StoreLocation.postgres(
                    written.startsWith("env:")
                            ? context.environment().getOrDefault(written.substring(4), "")
                            : written);
        }
    }

    /** Opening would make an empty store, and a backup of that would pass for a good one. */
    static Database openExisting(Settings settings) {
        if (!Database.exists(settings.store())) {
            throw new SetupException("There is no store at %s.".formatted(settings.store()));
        }
        return Database.open(settings.store(), EncryptionKey.of(settings));
    }

    private static void report(Context context, Map<String, Long> counts, Object target) {
        context.out()
                .printf(
                        "Copied %d rows of %d tables to %s, and the counts match.%n",
                        counts.values().stream().mapToLong(Long::longValue).sum(), counts.size(), target);
    }
}
