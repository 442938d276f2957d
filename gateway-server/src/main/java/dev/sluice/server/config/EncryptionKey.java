package dev.sluice.server.config;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.store.database.PrivateFiles;
import dev.sluice.store.database.StoreLocation;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The master key that the configuration gives, or else one that is generated once and kept in the data directory. */
public final class EncryptionKey {
    private static final String KEPT = "key";
    /** Exists during a rotation, and after one that was cut short. The store may then be under either key. */
    private static final String NEXT = "key.next";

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

    /** A generated key is read each time, since a rotation replaces its file. */
    public static Supplier<MasterKeys> of(Settings settings) {
        return () -> settings.keys().isEmpty()
                ? withKeptKeys(settings.dataDir(), EncryptionKey::decode)
                : decode(settings.keys());
    }

    /** Replaces the generated key. The new one is on disk before {@code rotate} gets it, and the old one until that returns. */
    public static void replaceKept(Path dataDir, Consumer<MasterKeys> rotate) {
        var unused = withKeptKeys(dataDir, keys -> {
            Path next = dataDir.resolve(NEXT);
            if (keys.size() == 1) {
                generate(next);
            }
            rotate.accept(decode(List.of(read(next), keys.get(0))));
            return rename(next, dataDir.resolve(KEPT));
        });
    }

    private interface KeyUse<T> {
        T apply(List<Secret> keys) throws IOException;
    }

    /** Under a lock, since a gateway and a command may both be the first to start. */
    private static synchronized <T> T withKeptKeys(Path dataDir, KeyUse<T> use) {
        Path file = dataDir.resolve(KEPT);
        Path next = dataDir.resolve(NEXT);
        Path lockFile = dataDir.resolve("locks").resolve(KEPT);
        if (StoreLocation.sqliteExists(dataDir) && !Files.exists(file)) {
            throw new SetupException(
                    "%s is missing, and the store beside it cannot be read without it. Restore it, or set encryption_key."
                            .formatted(file));
        }
        try {
            PrivateFiles.create(lockFile);
            try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.WRITE);
                    FileLock lock = channel.lock()) {
                if (!Files.exists(file)) {
                    generate(file);
                }
                return use.apply(Files.exists(next) ? List.of(read(file), read(next)) : List.of(read(file)));
            }
        } catch (IOException e) {
            throw new SetupException("Cannot keep the encryption key in %s: %s".formatted(file, e));
        }
    }

    private static void generate(Path file) throws IOException {
        Path draft = file.resolveSibling("key.draft");
        PrivateFiles.create(draft);
        Files.writeString(
                draft,
                Base64.getEncoder().encodeToString(Randoms.bytes(Sealer.KEY_BYTES)) + "\n",
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.SYNC);
        var unused = rename(draft, file);
    }

    /** A new name outlasts a power cut only once its directory is synced, which POSIX systems alone allow. */
    private static Path rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        if (to.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel directory = FileChannel.open(to.toAbsolutePath().getParent())) {
                directory.force(true);
            }
        }
        return to;
    }

    private static Secret read(Path file) throws IOException {
        try {
            return parse(new String(Files.readAllBytes(file), US_ASCII));
        } catch (IllegalArgumentException e) {
            throw new SetupException(
                    "%s is damaged: it should hold 32 bytes in base64. Restore it from a backup.".formatted(file));
        }
    }

    private static MasterKeys decode(List<Secret> keys) {
        return new MasterKeys(keys.stream().map(key -> decode(key.reveal())).toList());
    }

    private static byte[] decode(String key) {
        return Base64.getDecoder().decode(key.strip());
    }
}
