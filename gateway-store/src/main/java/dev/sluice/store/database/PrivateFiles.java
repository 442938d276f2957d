package dev.sluice.store.database;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Files that only their owner may read, and locks on them. POSIX drops all of a process's locks on a file when any of
 * its descriptors is closed, so nothing here opens a file that this process may have locked.
 */
public final class PrivateFiles {
    private static final Set<Path> LOCKED = new HashSet<>();

    private PrivateFiles() {}

    public static synchronized void create(Path file) throws IOException {
        Path directory = requireNonNull(file.getParent());
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory, mode(file, "rwx------"));
        }
        try {
            Files.createFile(file, mode(file, "rw-------"));
        } catch (FileAlreadyExistsException expected) {
            // Only the first process has anything to do.
        }
    }

    static synchronized Optional<Dialect.Lock> tryLock(Path file) throws IOException {
        create(file);
        Path real = file.toRealPath();
        if (LOCKED.contains(real)) {
            return Optional.empty();
        }
        FileChannel channel = FileChannel.open(real, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() == null) {
                return Optional.empty();
            }
            LOCKED.add(real);
            return Optional.of(() -> unlock(real, channel));
        } finally {
            if (!LOCKED.contains(real)) {
                channel.close();
            }
        }
    }

    private static synchronized void unlock(Path file, FileChannel channel) throws IOException {
        LOCKED.remove(file);
        channel.close();
    }

    private static FileAttribute<?>[] mode(Path file, String permissions) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }
}
