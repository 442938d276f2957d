package dev.sluice.auth.browser;

import dev.sluice.auth.upstream.Form;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import java.net.URI;
import java.util.Map;
import java.util.Optional;

/** Cookies belong to a host name, and a gateway may be reached under more than one. */
public record HostNames(PublicUrl publicUrl) {
    private static final String MOVED = "moved";
    private static final Map<String, String> TWINS = Map.of("localhost", "127.0.0.1", "127.0.0.1", "localhost");

    public boolean isAtPublicUrl(Request request) {
        return isAt(request, publicUrl.resolve(""));
    }

    /**
     * Sends a browser that came under another name to the public URL, with those parameters. Once only, since a proxy
     * that rewrites {@code Host} would make it seem so for ever.
     */
    public Optional<Response> move(Request request, String path, String... parameters) {
        boolean isElsewhere = request.header("Accept").orElse("").contains("text/html")
                && !isAtPublicUrl(request)
                && !request.query().containsKey(MOVED);
        return isElsewhere
                ? Optional.of(Response.redirect(Form.copyOf(request.query(), parameters)
                        .with(MOVED, "1")
                        .appendTo(publicUrl.resolve(path))))
                : Optional.empty();
    }

    /** The public URL under loopback's other name, if it is on loopback. */
    public Optional<PublicUrl> twin() {
        String host = publicUrl.resolve("").getHost();
        return Optional.ofNullable(TWINS.get(host))
                .map(other -> new PublicUrl(publicUrl.origin().replace(host, other)));
    }

    public boolean isAtTwin(Request request) {
        return twin().filter(twin -> isAt(request, twin.resolve(""))).isPresent();
    }

    private static boolean isAt(Request request, URI origin) {
        return request.header("Host")
                .filter(origin.getRawAuthority()::equalsIgnoreCase)
                .isPresent();
    }
}
