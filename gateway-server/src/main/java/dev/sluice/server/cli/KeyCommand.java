package dev.sluice.server.cli;

import dev.sluice.server.config.EncryptionKey;
import dev.sluice.server.config.Settings;
import dev.sluice.server.config.SetupException;
import dev.sluice.store.database.Database;
import dev.sluice.store.maintenance.KeyRotation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "key", description = "Manage the encryption key.", subcommands = KeyCommand.Rotate.class)
final class KeyCommand {
    private KeyCommand() {}

    @Command(
            name = "rotate",
            description =
                    "Replace the generated key, or move from previous_encryption_key to encryption_key, and encrypt every secret anew. Gateways may go on serving.")
    static final class Rotate implements Callable<Integer> {
        @Mixin
        private Context context;

        @Override
        public Integer call() throws InterruptedException {
            Settings settings = context.configuration().settings();
            if (settings.keys().size() == 1) {
                throw new SetupException(
                        "To rotate, set encryption_key to a new key and previous_encryption_key to the one in use.");
            }
            try (Database database = StoreCommand.openExisting(settings)) {
                if (settings.keys().isEmpty()) {
                    EncryptionKey.replaceKept(settings.dataDir(), keys -> KeyRotation.replaceKeys(database, keys));
                } else {
                    KeyRotation.replaceKeys(database, EncryptionKey.of(settings).get());
                }
                context.out()
                        .printf(
                                "Encrypted %d stored secrets anew. The store now opens only with %s.%n",
                                KeyRotation.reseal(database),
                                settings.keys().isEmpty()
                                        ? "the new key in " + settings.dataDir().resolve("key")
                                        : "encryption_key, so remove previous_encryption_key");
            }
            context.err().println("Backups made before now still need the old key.");
            return 0;
        }
    }
}
