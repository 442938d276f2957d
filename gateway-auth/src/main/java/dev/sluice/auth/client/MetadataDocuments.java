package dev.sluice.auth.client;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.sluice.core.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Client ID Metadata Documents: a client's id is the URL that describes it. Blocks.
 *
 * <p>The request chooses that URL, so every address of its host must be public, and no redirect is followed. It is
 * fetched from the very addresses that were checked, since a name server may answer differently a moment later. A proxy
 * looks the name up itself, so the name is checked again before anything of the reply, or of a failure, is used.
 */
public final class MetadataDocuments {
    private static final Pattern ID = Pattern.compile("https://[a-z0-9][a-z0-9.-]{0,252}/[A-Za-z0-9._~/-]{1,200}");
    private static final Pattern DOT_SEGMENT = Pattern.compile("/\\.{1,2}(/|$)");
    private static final Pattern MAX_AGE = Pattern.compile("\\bmax-age=([0-9]{1,9})");
    private static final Duration USUAL_AGE = Duration.ofMinutes(5);
    private static final Duration LONGEST_AGE = Duration.ofDays(1);

    private final Cache<String, Fetched> cache =
            Caffeine.newBuilder().maximumSize(1_000).build();
    private final Fetcher fetcher;
    private final Resolver resolver;
    private final InstantSource clock;

    @FunctionalInterface
    public interface Resolver {
        InetAddress[] addresses(String host) throws UnknownHostException;
    }

    private record Fetched(Client client, Instant until) {}

    public MetadataDocuments(Fetcher fetcher, Resolver resolver, InstantSource clock) {
        this.fetcher = fetcher;
        this.resolver = resolver;
        this.clock = clock;
    }

    Client get(String id) {
        Fetched fetched = cache.getIfPresent(id);
        if (fetched == null || !clock.instant().isBefore(fetched.until())) {
            Fetcher.Reply reply = fetch(url(id));
            fetched = new Fetched(client(id, reply), clock.instant().plus(age(reply)));
            cache.put(id, fetched);
        }
        return fetched.client();
    }

    private static URI url(String id) {
        if (!ID.matcher(id).matches()
                || DOT_SEGMENT.matcher(id).find()
                || URI.create(id).getHost() == null) {
            throw unusable("its URL must have a host name and a plain path, and no port or query");
        }
        return URI.create(id);
    }

    private Fetcher.Reply fetch(URI url) {
        List<InetAddress> addresses = requirePublic(url.getHost());
        try {
            Fetcher.Reply reply = fetcher.get(url, addresses, Duration.ofSeconds(5));
            requirePublic(url.getHost());
            return reply;
        } catch (IOException e) {
            requirePublic(url.getHost());
            throw unusable(String.valueOf(e.getMessage()));
        }
    }

    /** A name that does not exist reads the same, so that internal names cannot be told from it. */
    private List<InetAddress> requirePublic(String host) {
        List<InetAddress> addresses;
        try {
            addresses = List.of(resolver.addresses(host));
        } catch (UnknownHostException e) {
            addresses = List.of();
        }
        if (addresses.isEmpty() || !addresses.stream().allMatch(PublicAddresses::include)) {
            throw unusable("its host is not on the public internet");
        }
        return addresses;
    }

    private static Client client(String id, Fetcher.Reply reply) {
        if (reply.status() != 200) {
            throw unusable("it answered HTTP " + reply.status());
        }
        Description description = Description.parse(reply.body());
        JsonNode document = Json.readOrMissing(reply.body());
        if (!document.path("client_id").stringValueOpt().equals(Optional.of(id))
                || !document.hasNonNull("client_name")) {
            throw unusable("it must have a client_name, and its own URL as client_id");
        }
        if (!description.authMethod().equals(Description.PUBLIC)) {
            throw unusable("its token_endpoint_auth_method must be none");
        }
        return new Client(id, description.name(), description.redirectUris(), null);
    }

    private static Duration age(Fetcher.Reply reply) {
        String control = String.join(",", reply.cacheControl()).toLowerCase(Locale.ROOT);
        if (control.contains("no-store") || control.contains("no-cache")) {
            return Duration.ZERO;
        }
        Matcher maxAge = MAX_AGE.matcher(control);
        return maxAge.find()
                ? Collections.min(List.of(Duration.ofSeconds(Long.parseLong(maxAge.group(1))), LONGEST_AGE))
                : USUAL_AGE;
    }

    private static OAuthException unusable(String why) {
        return new OAuthException(
                OAuth2Error.INVALID_CLIENT, "The client's metadata document cannot be used: %s.".formatted(why));
    }
}
