package dev.sluice.admin.tokens;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Permissions;
import dev.sluice.admin.service.Slice;
import dev.sluice.auth.token.AccessToken;
import dev.sluice.auth.token.AccessTokens;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everybody looks after their own tokens, and admins after anybody's. */
public final class TokenService {
    private final Supplier<Registry> registry;
    private final TokenDesk desk;

    public record Listed(AccessToken token, @Nullable String issuedBy) {}

    public TokenService(Supplier<Registry> registry, TokenDesk desk) {
        this.registry = registry;
        this.desk = desk;
    }

    /** With no owner, all that the member may see. Oldest first. */
    public Slice<Listed> list(Member member, @Nullable String owner, Paging paging) {
        Slice<AccessToken> slice = paging.byKey(
                owner == null ? visible(member) : desk.of(owner(member, owner)),
                token -> token.createdAt().toEpochMilli() + token.id());
        Map<String, String> issuers = desk.issuers().byToken();
        return new Slice<>(
                slice.items().stream()
                        .map(token -> new Listed(token, issuers.get(token.id())))
                        .toList(),
                slice.next());
    }

    /** For the member, or for an account. */
    public AccessTokens.Created create(
            Member member, @Nullable String owner, String name, Scope scope, Duration lifetime) {
        String user = owner == null ? member.user().name() : owner(member, owner);
        if (!user.equals(member.user().name()) && !user.startsWith(User.ACCOUNT_PREFIX)) {
            throw AdminException.forbidden(
                    "A token for another person would run calls under their own upstream login. They can make one in the console, or use: sluice token create");
        }
        try {
            return desk.issue(Actor.of(member), member.caller().tokenId(), user, name, scope, lifetime);
        } catch (IllegalArgumentException e) {
            throw AdminException.invalid(String.valueOf(e.getMessage()));
        }
    }

    public void revoke(Member member, String id) {
        desk.revoke(
                Actor.of(member),
                visible(member).stream()
                        .filter(token -> token.id().equals(id))
                        .findFirst()
                        // What was sent may be a token itself, so it is not repeated.
                        .orElseThrow(() -> new AdminException(404, "There is no token with that id.")));
    }

    private List<AccessToken> visible(Member member) {
        return desk.of(
                new Permissions(registry.get(), member).isAdmin()
                        ? null
                        : member.user().name());
    }

    private String owner(Member member, String written) {
        if (written.equals(member.user().name())) {
            return written;
        }
        Registry snapshot = registry.get();
        new Permissions(snapshot, member).requireAdmin();
        try {
            return snapshot.directory().userName(written);
        } catch (IllegalArgumentException e) {
            throw new ConfigException(List.of("owner"), String.valueOf(e.getMessage()));
        }
    }
}
