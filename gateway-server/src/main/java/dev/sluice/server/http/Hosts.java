package dev.sluice.server.http;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.http.PublicUrl;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.util.NetUtil;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names under which Sluice answers. A web page can point its own domain at Sluice's address (DNS rebinding) or post
 * to it from elsewhere, but it cannot forge {@code Host} or {@code Origin}.
 */
public final class Hosts {
    private final PublicUrl publicUrl;
    private final Set<String> names = new HashSet<>();

    /** {@code others} are further host names, such as one that a load balancer writes. */
    public Hosts(PublicUrl publicUrl, Collection<String> others) {
        this.publicUrl = publicUrl;
        names.add("localhost");
        names.add(publicUrl.resolve("").getHost());
        others.forEach(name -> names.add(name.toLowerCase(Locale.ROOT)));
    }

    public @Nullable String objection(Exchange exchange, boolean takesAnyOrigin) {
        String host =
                requireNonNullElse(exchange.header(HttpHeaderNames.HOST), "").toLowerCase(Locale.ROOT);
        if (!isOurs(withoutPort(host))) {
            return "Sluice does not answer under this Host. Use %s, or add the name to allowed_hosts."
                    .formatted(publicUrl.origin());
        }
        String origin = exchange.header(HttpHeaderNames.ORIGIN);
        boolean sameOrigin = origin == null
                || origin.equalsIgnoreCase(publicUrl.origin())
                || origin.equalsIgnoreCase("http://" + host)
                || origin.equalsIgnoreCase("https://" + host);
        return sameOrigin || takesAnyOrigin
                ? null
                : "Requests from another site's pages are refused: the Origin is not Sluice's own.";
    }

    /** An address needs no listing: nobody can rebind one. */
    private boolean isOurs(String name) {
        return names.contains(name) || NetUtil.isValidIpV4Address(name) || NetUtil.isValidIpV6Address(name);
    }

    private static String withoutPort(String host) {
        int end = host.length();
        while (end > 0 && Character.isDigit(host.charAt(end - 1))) {
            end--;
        }
        return end > 0 && host.charAt(end - 1) == ':' ? host.substring(0, end - 1) : host;
    }
}
