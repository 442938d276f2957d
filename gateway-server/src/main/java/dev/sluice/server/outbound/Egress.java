package dev.sluice.server.outbound;

import dev.sluice.core.config.Urls;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How Sluice reaches other hosts: whom it trusts, and through which proxy.
 *
 * <p>{@code https_proxy} serves https and {@code http_proxy} plain http, except for the hosts in {@code no_proxy}. Each
 * may be in upper case; lower case wins. Loopback is reached directly, unless the request is https and the proxy is on
 * loopback too: a proxy elsewhere would call its own machine, and plain http would show it the credentials.
 */
public final class Egress {
    private final Authorities authorities;
    private final @Nullable HttpProxy httpsProxy;
    private final @Nullable HttpProxy httpProxy;
    private final NoProxy noProxy;

    private Egress(Authorities authorities, Map<String, String> env) {
        this.authorities = authorities;
        httpsProxy = proxy(env, "https_proxy");
        httpProxy = proxy(env, "http_proxy");
        noProxy = new NoProxy(env.getOrDefault(spelling(env, "no_proxy"), ""));
    }

    /**
     * Call this before any use of {@code java.net.http}, which reads once whether it may send a password to a proxy.
     *
     * @param caFile authorities in PEM form, trusted besides the JVM's
     * @throws IllegalArgumentException if the file or a proxy variable cannot be used
     */
    public static Egress of(@Nullable Path caFile, Map<String, String> env) {
        Egress egress = new Egress(caFile == null ? new Authorities(List.of()) : Authorities.read(caFile), env);
        if (egress.httpsProxy != null && egress.httpsProxy.authorization() != null) {
            System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
        }
        return egress;
    }

    /** Built in the background at first use. */
    public CompletableFuture<SSLContext> tls() {
        return authorities.context();
    }

    @Nullable
    HttpProxy proxyFor(URI url) {
        boolean https = Urls.isHttps(url);
        HttpProxy proxy = https ? httpsProxy : httpProxy;
        if (proxy == null || noProxy.covers(Hosts.of(url), Urls.port(url))) {
            return null;
        }
        return !Urls.isLoopback(url.getHost()) || (https && Urls.isLoopback(proxy.host())) ? proxy : null;
    }

    private static @Nullable HttpProxy proxy(Map<String, String> env, String name) {
        String variable = spelling(env, name);
        String value = env.getOrDefault(variable, "").strip();
        return value.isEmpty() ? null : HttpProxy.parse(variable, value);
    }

    private static String spelling(Map<String, String> env, String name) {
        return env.getOrDefault(name, "").isBlank() ? name.toUpperCase(Locale.ROOT) : name;
    }
}
