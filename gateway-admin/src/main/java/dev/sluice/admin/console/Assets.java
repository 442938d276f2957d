package dev.sluice.admin.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.crypto.Digests;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stylesheets, scripts and images: the files in {@code assets/} beside this class, and the libraries' from their jars.
 * An address holds a digest of its file, so a browser keeps it for good.
 */
public final class Assets {
    private static final String PREFIX = "/assets/console/";
    private static final String WEBJARS = "/META-INF/resources/webjars/";
    private static final Map<String, String> LIBRARIES = Map.of(
            "htmx.js", WEBJARS + "htmx.org/2.0.10/dist/htmx.min.js",
            "uplot.js", WEBJARS + "uplot/1.6.30/dist/uPlot.iife.min.js",
            "uplot.css", WEBJARS + "uplot/1.6.30/dist/uPlot.min.css");
    private static final Map<String, String> TYPES =
            Map.of("css", "text/css; charset=utf-8", "js", "text/javascript; charset=utf-8", "svg", "image/svg+xml");
    private static final Pattern NAME = Pattern.compile("[a-z-]+\\.(css|js|svg)");
    private static final Map<String, Asset> LOADED = new ConcurrentHashMap<>();

    private record Asset(String type, String text, String digest) {}

    private Assets() {}

    public static String url(String name) {
        return PREFIX + name + "?v=" + find(name).orElseThrow().digest;
    }

    static Route route() {
        return Route.get(
                PREFIX + "{name}",
                request -> find(request.path("name"))
                        .map(asset -> Response.of(200, asset.type, asset.text.getBytes(UTF_8))
                                // During an upgrade, a page of one version may ask a replica of another.
                                .header(
                                        "Cache-Control",
                                        asset.digest.equals(request.query().get("v"))
                                                ? "public, max-age=31536000, immutable"
                                                : "no-store"))
                        .orElseGet(() -> Response.text(404, "There is no such file.")));
    }

    private static Optional<Asset> find(String name) {
        return Optional.of(name)
                .filter(NAME.asMatchPredicate())
                .map(valid -> LOADED.computeIfAbsent(valid, Assets::load));
    }

    private static @Nullable Asset load(String name) {
        try (InputStream file = Assets.class.getResourceAsStream(LIBRARIES.getOrDefault(name, "assets/" + name))) {
            if (file == null) {
                return null;
            }
            String text = new String(file.readAllBytes(), UTF_8);
            String type = requireNonNull(TYPES.get(name.substring(name.indexOf('.') + 1)));
            return new Asset(type, text, Digests.sha256(text).substring(0, 12));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
