package dev.sluice.server.config;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Spelling;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.server.http.Bounds;
import dev.sluice.server.http.TrustedProxies;
import dev.sluice.server.outbound.Egress;
import dev.sluice.store.database.StoreLocation;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the process is started with, and keeps until it stops.
 *
 * @param keys the master key and then the previous one; none to keep a generated one in the data directory
 */
public record Settings(
        InetSocketAddress listen,
        InetSocketAddress opsListen,
        @Nullable Tls tls,
        PublicUrl publicUrl,
        List<String> allowedHosts,
        TrustedProxies trustedProxies,
        Bounds bounds,
        Shutdown shutdown,
        Path dataDir,
        StoreLocation store,
        List<Secret> keys,
        @Nullable Path caFile,
        Duration retention,
        @Nullable BigDecimal creditPrice) {

    /** Each process has its own. All other keys are published, and change without a restart. */
    static final Set<String> KEYS = Set.of(
            "listen",
            "ops_listen",
            "tls",
            "public_url",
            "allow_http",
            "allowed_hosts",
            "trusted_proxies",
            "bounds",
            "shutdown",
            "data_dir",
            "database",
            "encryption_key",
            "previous_encryption_key",
            "ca_file",
            "credit_price",
            "call_log");

    private static final Pattern ADDRESS = Pattern.compile("(\\[[0-9A-Fa-f:.]+]|[A-Za-z0-9.-]*):([0-9]{1,5})");

    static Settings read(Section root, Path directory) {
        Function<String, Path> paths = written -> directory.resolve(Values.text(written));
        // Port 0 is any free one, from which no public URL could be made.
        int lowestPort = root.has("public_url") ? 0 : 1;
        InetSocketAddress listen = root.get(
                "listen",
                written -> address(written, lowestPort),
                address(usual("SLUICE_LISTEN", "127.0.0.1:8080"), 1));
        Optional<Tls> tls = root.findSection("tls", section -> Tls.read(section, paths));
        Function<String, URI> urls = Urls.web(root.get("allow_http", Values::flag, false));
        Path dataDir = root.get("data_dir", paths, directory.resolve(usual("SLUICE_DATA_DIR", "data")));
        Optional<StoreLocation> database = root.find("database", StoreLocation::postgres);
        Optional<Secret> key = root.find("encryption_key", EncryptionKey::parse);
        if (database.isPresent() && key.isEmpty()) {
            throw root.error("encryption_key", "is required with 'database'; make one with: openssl rand -base64 32");
        }
        Optional<Secret> previousKey = root.find("previous_encryption_key", EncryptionKey::parse);
        if (previousKey.isPresent() && key.isEmpty()) {
            throw root.error("encryption_key", "is required with 'previous_encryption_key'");
        }
        return new Settings(
                listen,
                root.get(
                        "ops_listen",
                        written -> address(written, 0),
                        address(usual("SLUICE_OPS_LISTEN", "127.0.0.1:9464"), 0)),
                tls.orElse(null),
                root.get(
                        "public_url",
                        urls.andThen(PublicUrl::of),
                        PublicUrl.of(URI.create(
                                "%s://localhost:%d".formatted(tls.isPresent() ? "https" : "http", listen.getPort())))),
                root.list("allowed_hosts", Values::text),
                new TrustedProxies(root.list("trusted_proxies", TrustedProxies::network)),
                root.section("bounds", Bounds::read),
                root.section("shutdown", section -> Shutdown.read(section, database.isPresent())),
                dataDir,
                database.orElseGet(() -> StoreLocation.sqlite(dataDir)),
                Stream.concat(key.stream(), previousKey.stream()).toList(),
                root.find("ca_file", paths.andThen(Settings::authorities)).orElse(null),
                root.section("call_log", log -> log.get("retention", Units::duration, Duration.ofDays(90))),
                root.find("credit_price", Settings::price).orElse(null));
    }

    /** A misspelt one counts: to pass over {@code databse} would be to open another store. */
    static boolean mayBeKey(String written) {
        return Spelling.closest(written, KEYS).isPresent();
    }

    /** Whether there can be a store to read. Opening one that is not there would make it. */
    public boolean mayHaveStore() {
        return !store.equals(StoreLocation.sqlite(dataDir)) || StoreLocation.sqliteExists(dataDir);
    }

    private static BigDecimal price(String written) {
        if (!written.matches("[0-9]{1,9}(\\.[0-9]{1,9})?")) {
            throw new IllegalArgumentException("must be a number with no currency, as in 3.00");
        }
        return new BigDecimal(written);
    }

    /** For a key that the file leaves out. The image sets these, so that one file suits a laptop and a container. */
    private static String usual(String variable, String otherwise) {
        return requireNonNullElse(System.getenv(variable), otherwise);
    }

    private static Path authorities(Path caFile) {
        var unused = Egress.of(caFile, Map.of());
        return caFile;
    }

    private static InetSocketAddress address(String written, int lowestPort) {
        Matcher address = ADDRESS.matcher(written.strip());
        int port = address.matches() ? Integer.parseInt(address.group(2)) : -1;
        if (port < lowestPort || port > 65_535) {
            throw new IllegalArgumentException("must be an address and a port, as in 127.0.0.1:8080 or 0.0.0.0:8080");
        }
        InetSocketAddress resolved = address.group(1).isEmpty()
                ? new InetSocketAddress(port)
                : new InetSocketAddress(address.group(1), port);
        if (resolved.isUnresolved()) {
            throw new IllegalArgumentException("names a host that is not known");
        }
        return resolved;
    }
}
