package dev.sluice.server.config;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.store.database.PrivateFiles;
import dev.sluice.store.database.StoreLocation;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;

/** The key that the configuration gives, or else one that is generated once and kept in the data directory. */
public final class EncryptionKey {
    private EncryptionKey() {}

    static Secret parse(String written) {
        try {
            if (decode(written).length == Sealer.KEY_BYTES) {
                return new Secret(written);
            }
        } catch (IllegalArgumentException notBase64) {
            // The decoder's message would give away a character of the key.
        }
        throw new IllegalArgumentException("must be 32 bytes in base64; make one with: openssl rand -base64 32");
    }

    public static Sealer sealer(Settings settings) {
        Secret key = settings.key() != null ? settings.key() : kept(settings.dataDir());
        return new Sealer(decode(key.reveal()));
    }

    /** Under a lock, since a gateway and a command may both be the first to start. */
    private static synchronized Secret kept(Path dataDir) {
        Path file = dataDir.resolve("key");
        if (StoreLocation.sqliteExists(dataDir) && !Files.exists(file)) {
            throw new SetupException(
                    "%s is missing, and the store beside it cannot be read without it. Restore it, or set encryption_key."
                            .formatted(file));
        }
        try {
            PrivateFiles.create(file);
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
                    FileLock lock = channel.lock()) {
                if (channel.size() == 0) {
                    channel.write(
                            US_ASCII.encode(Base64.getEncoder().encodeToString(Randoms.bytes(Sealer.KEY_BYTES)) + "\n"),
                            0);
                    channel.force(true);
                }
                return parse(new String(Channels.newInputStream(channel).readAllBytes(), US_ASCII));
            }
        } catch (IOException e) {
            throw new SetupException("Cannot keep the encryption key in %s: %s".formatted(file, e));
        } catch (IllegalArgumentException e) {
            throw new SetupException(
                    "%s is damaged: it should hold 32 bytes in base64. Restore it from a backup.".formatted(file));
        }
    }

    private static byte[] decode(String key) {
        return Base64.getDecoder().decode(key.strip());
    }
}
