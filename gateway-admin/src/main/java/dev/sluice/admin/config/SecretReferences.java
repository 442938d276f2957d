package dev.sluice.admin.config;

import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.problem.Excerpt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The rules of {@code ${secret:NAME}}: it works in the secret fields of the entry that owns it, for one destination. */
public final class SecretReferences {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{secret:([^}]{0,200})}");

    /** A client id is shown to everybody who consents, so one name is set aside for it, and holds nothing else. */
    private static final String CLIENT_ID = "${secret:client-id}";

    private static final List<String> CLIENT_ID_FIELD = List.of("auth", "client_id");

    private SecretReferences() {}

    /**
     * Completes a change: drops the secrets of each entry that is deleted or points somewhere new, moves literal secrets
     * out of stored entries, and binds each secret to where it is first sent.
     *
     * @throws ConfigException if a secret that is referred to is missing, or is bound to somewhere else
     */
    public static Sources settle(Sources before, Sources after) {
        Map<SecretKey, StoredSecret> secrets = new HashMap<>(after.secrets());
        secrets.entrySet()
                .removeIf(secret -> !isSetNow(secret.getKey(), secret.getValue(), before)
                        && hasMoved(secret.getKey().owner(), before, after)
                        && !isGivenFor(after, secret.getKey().owner(), secret.getValue()));
        Map<EntryKey, StoredEntry> entries = new TreeMap<>(after.entries());
        forEachOwner(after, (key, fields) -> {
            JsonNode entry = withValues(after, key, fields);
            JsonNode settled = Documents.mapScalars(after.value(key), (path, value) -> {
                refuseMisplaced(key, fields, path, value);
                if (!mayRefer(fields, path, value)) {
                    return value;
                }
                String written = value.asString();
                if (!namesIn(fields.replaceSecrets(path, written, (name, secret) -> ""))
                        .isEmpty()) {
                    throw key.error(path, "can refer to a secret only in a value of its query");
                }
                String text = fields.replaceSecrets(
                        path,
                        written,
                        (name, secret) ->
                                entries.containsKey(key) && namesIn(secret).isEmpty()
                                        ? store(secrets, key, name, secret)
                                        : secret);
                namesIn(text)
                        .forEach(
                                name -> bind(secrets, new SecretKey(key, name), path, fields.destination(entry, path)));
                return Documents.text(text);
            });
            entries.computeIfPresent(key, (any, stored) -> new StoredEntry(settled, stored.version()));
        });
        return new Sources(after.file(), entries, secrets);
    }

    static Set<String> namesIn(String text) {
        return REFERENCE
                .matcher(text)
                .results()
                .map(reference -> reference.group(1))
                .collect(Collectors.toSet());
    }

    /** For a writer that cannot settle, since other entries may still lack their secrets: sets these, bound together. */
    public static Sources give(Sources sources, Map<SecretKey, Secret> values) {
        Sources next = sources;
        for (Map.Entry<SecretKey, Secret> value : values.entrySet()) {
            next = next.withSecret(value.getKey(), value.getValue());
        }
        Map<SecretKey, StoredSecret> secrets = new HashMap<>(next.secrets());
        for (SecretKey key : values.keySet()) {
            StoredSecret given = find(secrets, key, List.of());
            secrets.put(
                    key,
                    new StoredSecret(
                            given.value(),
                            given.version(),
                            destination(next, key.owner()).orElse(null)));
        }
        return new Sources(sources.file(), sources.entries(), secrets);
    }

    /** Whether the secret is bound to where its entry points in these sources. */
    public static boolean isGivenFor(Sources sources, EntryKey owner, StoredSecret secret) {
        return destination(sources, owner)
                .filter(place -> place.equals(secret.destination()))
                .isPresent();
    }

    /** Refuses each reference of an entry that is in a field where it may not be. */
    public static void checkPlaces(Sources sources, EntryKey owner) {
        fieldsOf(owner)
                .ifPresent(fields -> Documents.mapScalars(sources.value(owner), (path, value) -> {
                    refuseMisplaced(owner, fields, path, value);
                    return value;
                }));
    }

    /** Puts the values in, once: what they hold is not looked at again. */
    static void resolve(ObjectNode document, Sources sources) {
        forEachOwner(
                sources,
                (key, fields) ->
                        document.withObjectProperty(key.section()).set(key.name(), withValues(sources, key, fields)));
    }

    private static JsonNode withValues(Sources sources, EntryKey owner, SecretFields fields) {
        return Documents.mapScalars(
                sources.value(owner),
                (path, value) -> mayRefer(fields, path, value)
                        ? Documents.text(REFERENCE
                                .matcher(value.asString())
                                .replaceAll(reference -> Matcher.quoteReplacement(valueOf(sources, owner, reference))))
                        : value);
    }

    /** One that is missing stays as it is written, for {@link #settle} to refuse. */
    private static String valueOf(Sources sources, EntryKey owner, MatchResult reference) {
        StoredSecret secret = sources.secrets().get(new SecretKey(owner, reference.group(1)));
        return secret == null ? reference.group() : secret.value().reveal();
    }

    private static void forEachOwner(Sources sources, BiConsumer<EntryKey, SecretFields> action) {
        for (EntryKind kind : EntryKinds.ALL) {
            kind.secrets()
                    .ifPresent(fields ->
                            sources.names(kind.section()).forEach(name -> action.accept(kind.key(name), fields)));
        }
    }

    private static boolean isSetNow(SecretKey key, StoredSecret secret, Sources before) {
        return !secret.equals(before.secrets().get(key));
    }

    private static boolean hasMoved(EntryKey owner, Sources before, Sources after) {
        if (!after.value(owner).isObject() && !before.entries().containsKey(owner)) {
            // A file may lack it by mistake. Its secrets stay bound to where they were sent.
            return false;
        }
        Optional<String> old = destination(before, owner);
        return old.isPresent() && !old.equals(destination(after, owner));
    }

    private static Optional<String> destination(Sources sources, EntryKey owner) {
        return fieldsOf(owner)
                .filter(fields -> sources.value(owner).isObject())
                .map(fields -> fields.destination(withValues(sources, owner, fields), List.of()));
    }

    private static Optional<SecretFields> fieldsOf(EntryKey owner) {
        return EntryKinds.of(owner.section()).flatMap(EntryKind::secrets);
    }

    private static boolean mayRefer(SecretFields fields, List<String> path, JsonNode value) {
        return fields.isSecret(path)
                || (path.equals(CLIENT_ID_FIELD) && value.asString().equals(CLIENT_ID));
    }

    private static void refuseMisplaced(EntryKey owner, SecretFields fields, List<String> path, JsonNode value) {
        if (fields.isSecret(path) && value.asString().contains(CLIENT_ID)) {
            throw owner.error(
                    path, "cannot refer to 'client-id', which is shown to those who consent; use another name");
        }
        if (!mayRefer(fields, path, value)
                && REFERENCE.matcher(value.asString().strip()).matches()) {
            throw owner.error(
                    path,
                    path.equals(CLIENT_ID_FIELD)
                            ? "is shown to those who consent, so it can refer only to " + CLIENT_ID
                            : "is not a secret field, so it cannot refer to a secret; write the value itself");
        }
    }

    private static String store(
            Map<SecretKey, StoredSecret> secrets, EntryKey owner, List<String> path, String literal) {
        String keys = String.join("-", path);
        String name = keys.matches("[\\w-]{1,64}")
                ? keys
                : "field-" + Digests.sha256(keys).substring(0, 16);
        secrets.put(new SecretKey(owner, name), StoredSecret.of(new Secret(literal)));
        return "${secret:" + name + "}";
    }

    private static void bind(
            Map<SecretKey, StoredSecret> secrets, SecretKey key, List<String> path, String destination) {
        StoredSecret secret = find(secrets, key, path);
        if (secret.destination() != null && !secret.destination().equals(destination)) {
            throw key.owner()
                    .error(
                            path,
                            "the secret '%s' was given for another address or client; give its value again"
                                    .formatted(key.name()));
        }
        secrets.put(key, new StoredSecret(secret.value(), secret.version(), destination));
    }

    private static StoredSecret find(Map<SecretKey, StoredSecret> secrets, SecretKey key, List<String> path) {
        StoredSecret secret = secrets.get(key);
        if (secret == null) {
            throw key.owner()
                    .error(
                            path,
                            "needs the secret '%s', which this entry would not have. Give the value itself in a new entry, and with a change of origin, token endpoint or client, which drops the entry's secrets"
                                    .formatted(Excerpt.of(key.name(), 64)));
        }
        return secret;
    }
}
