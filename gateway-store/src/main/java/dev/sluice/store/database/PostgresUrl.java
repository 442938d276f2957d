package dev.sluice.store.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.config.Secret;
import dev.sluice.core.problem.Excerpt;
import java.net.URLDecoder;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.PGProperty;

/** A connection URL as libpq and hosting providers write it. {@link URI} would refuse a host such as {@code my_db}. */
record PostgresUrl(String hosts, String database, Map<PGProperty, Secret> properties) {
    private static final Pattern URL = Pattern.compile(
            "postgres(?:ql)?://(?:(?<user>[^:/]*)(?::(?<password>.*))?@)?(?<hosts>[\\w.,:\\[\\]-]+)"
                    + "/(?<database>[^/?@]+)(?:\\?(?<query>[^@]*))?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern HOST =
            Pattern.compile("(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>[1-9][0-9]{0,4}))?");
    private static final Map<String, PGProperty> LIBPQ_NAMES = Map.of(
            "application_name", PGProperty.APPLICATION_NAME,
            "channel_binding", PGProperty.CHANNEL_BINDING,
            "connect_timeout", PGProperty.CONNECT_TIMEOUT);

    static PostgresUrl parse(String written) {
        Matcher url = URL.matcher(written.strip());
        if (!url.matches() || !Stream.of(url.group("hosts").split(",", -1)).allMatch(PostgresUrl::isHost)) {
            throw new IllegalArgumentException("must be a URL such as postgresql://user:password@host:5432/name");
        }
        Map<PGProperty, Secret> properties = new EnumMap<>(PGProperty.class);
        for (PGProperty part : List.of(PGProperty.USER, PGProperty.PASSWORD)) {
            Optional.ofNullable(url.group(part.getName()))
                    .ifPresent(value -> properties.put(part, new Secret(decode(value))));
        }
        for (String parameter : requireNonNullElse(url.group("query"), "").split("&", -1)) {
            if (!parameter.isEmpty()) {
                String[] pair = parameter.split("=", 2);
                properties.put(property(pair), new Secret(decode(pair[1])));
            }
        }
        return new PostgresUrl(url.group("hosts"), decode(url.group("database")), properties);
    }

    String jdbc() {
        return "jdbc:postgresql://" + hosts + "/";
    }

    /** The driver's own check logs a bad port, which is the password if the host was left out. */
    private static boolean isHost(String written) {
        Matcher host = HOST.matcher(written);
        return host.matches() && (host.group("port") == null || Integer.parseInt(host.group("port")) <= 65535);
    }

    private static PGProperty property(String[] pair) {
        if (pair.length < 2) {
            throw new IllegalArgumentException("has a parameter without a value; write them as in ?sslmode=require");
        }
        PGProperty property = LIBPQ_NAMES.getOrDefault(pair[0], PGProperty.forName(pair[0]));
        if (property == null) {
            throw new IllegalArgumentException("has an unknown parameter '%s'".formatted(Excerpt.of(pair[0], 40)));
        }
        return property;
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException quotesTheText) {
            throw new IllegalArgumentException("has a % that starts no escape; write it as %25");
        }
    }

    @Override
    public String toString() {
        return "postgresql://" + hosts + "/" + database;
    }
}
