package dev.sluice.core.vault;

import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.StandingAuth;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Callers' own credentials, which win over a server's {@code auth}. The server's entry declares some, and its managers
 * store others. Everything here blocks.
 */
public final class Overrides {
    private final OverrideStore store;
    private final Sealer sealer;
    private final InstantSource clock;

    /** An entry that its server can use. */
    public record Checked(Server server, StandingAuth auth, Secret entry) {
        /** Fails with {@link ConfigException} if it cannot. */
        public static Checked of(Server server, JsonNode entry) {
            return new Checked(server, server.readOverride(entry), new Secret(entry.toString()));
        }
    }

    public Overrides(OverrideStore store, Sealer sealer, InstantSource clock) {
        this.store = store;
        this.sealer = sealer;
        this.clock = clock;
    }

    /** One that cannot be used is a {@link ProblemException}: the caller must not fall back on another credential. */
    public Optional<StandingAuth> find(User user, Server server) {
        StandingAuth declared = server.overrides().get(user.name());
        if (declared == null) {
            return stored(user, server).map(stored -> open(stored, server));
        }
        if (revokedOn(server).test(declared)) {
            throw Refusals.revoked(user, server);
        }
        return Optional.of(declared);
    }

    public Optional<StoredOverride> stored(User user, Server server) {
        return store.find(new GrantKey(user.id(), server.name())).filter(stored -> isFor(stored, server));
    }

    public List<StoredOverride> stored(Server server) {
        return store.on(server.name()).stream()
                .filter(stored -> isFor(stored, server))
                .toList();
    }

    public StoredOverride put(User user, Checked override) {
        Server server = override.server();
        StandingAuth auth = override.auth();
        StoredOverride stored = new StoredOverride(
                user,
                server.name(),
                Randoms.id(),
                server.binding(),
                auth.type(),
                auth.login(),
                sealer.seal(override.entry().reveal(), context(user, server)),
                clock.instant());
        store.put(stored);
        return stored;
    }

    public void remove(User user, Server server) {
        store.remove(new GrantKey(user.id(), server.name()));
    }

    /**
     * Declared ones cannot be deleted, so digests of their secrets are kept: sealed, since a weak secret could be
     * guessed from its digest.
     *
     * @return the names of the users who had one
     */
    public List<String> revokeAll(Server server) {
        Map<String, StandingAuth> declared = new HashMap<>(server.overrides());
        declared.values().removeIf(revokedOn(server));
        Set<String> users = new TreeSet<>(declared.keySet());
        stored(server).forEach(stored -> users.add(stored.user().name()));
        store.revoke(
                server.name(),
                declared.values().stream()
                        .map(auth -> sealer.seal(digest(auth), revocationContext(server)))
                        .toList());
        return List.copyOf(users);
    }

    /** Tells the declared overrides that were revoked. */
    public Predicate<StandingAuth> revokedOn(Server server) {
        Set<String> digests = store.revokedSecrets(server.name()).stream()
                .flatMap(digest -> sealer.open(digest, revocationContext(server)).stream())
                .collect(Collectors.toSet());
        return auth -> digests.contains(digest(auth));
    }

    /** Deletes those whose server leads elsewhere, and those of accounts that are gone. */
    void keepOnlyFor(Registry registry) {
        for (StoredOverride stored : store.all()) {
            User user = stored.user();
            boolean orphaned = user.isAccount()
                    && !registry.directory().accounts().contains(user.name().substring(User.ACCOUNT_PREFIX.length()));
            if (orphaned
                    || registry.server(stored.server())
                            .filter(server -> !isFor(stored, server))
                            .isPresent()) {
                store.remove(new GrantKey(user.id(), stored.server()));
            }
        }
    }

    private StandingAuth open(StoredOverride stored, Server server) {
        return sealer.open(stored.sealed(), context(stored.user(), server))
                .map(entry -> server.readOverride(Json.MAPPER.readTree(entry)))
                .orElseThrow(() -> Refusals.unreadable(stored.user(), server));
    }

    private static boolean isFor(StoredOverride stored, Server server) {
        return stored.binding().equals(server.binding());
    }

    private static String digest(StandingAuth auth) {
        return Digests.sha256(auth.secret().reveal());
    }

    private static String context(User user, Server server) {
        return String.join("\n", "override", user.id(), server.name(), server.binding());
    }

    private static String revocationContext(Server server) {
        return "revoked secret\n" + server.name();
    }
}
