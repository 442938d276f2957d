package dev.sluice.admin.tokens;

import dev.sluice.admin.api.Replies;
import dev.sluice.auth.token.AccessToken;
import dev.sluice.auth.token.AccessTokens;
import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.activity.TokenIssuers;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Registry;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Issues and revokes tokens on the record, for the command line and for {@link TokenService}. It checks no permission. */
public record TokenDesk(AccessTokens tokens, UserStore users, TokenIssuers issuers, ActivityLog activity) {
    /** The owner is a user's name, as the directory writes it. */
    public AccessTokens.Created issue(
            Actor actor, @Nullable String actorsTokenId, String owner, String name, Scope scope, Duration lifetime) {
        return activity.logged(
                actor,
                () -> {
                    AccessTokens.Created created = tokens.create(users.named(owner), name, scope, lifetime);
                    issuers.record(created.token().id(), created.token().owner(), actor, actorsTokenId);
                    return created;
                },
                created -> new Activity("token.create", created.token().id(), null, null, json(created.token())));
    }

    /** Revoking again changes nothing. */
    public AccessToken revoke(Actor actor, AccessToken token) {
        return token.revokedAt() != null
                ? token
                : activity.logged(
                        actor,
                        () -> tokens.revoke(token.id()).orElseThrow(),
                        revoked -> new Activity("token.revoke", token.id(), null, json(token), json(revoked)));
    }

    /** Otherwise a new account of the same name would bring the old one's tokens back to life. */
    public void revokeForRemovedAccounts(Actor actor, Registry before, Registry after) {
        before.directory().accounts().stream()
                .filter(account -> !after.directory().accounts().contains(account))
                .flatMap(account -> of(User.ACCOUNT_PREFIX + account).stream())
                .forEach(token -> revoke(actor, token));
    }

    /** One owner's tokens, or everybody's. */
    public List<AccessToken> of(@Nullable String owner) {
        return owner == null
                ? tokens.list(null)
                : users.findByName(owner).map(tokens::list).orElse(List.of());
    }

    static ObjectNode json(AccessToken token) {
        return Json.object()
                .put("id", token.id())
                .put("owner", token.owner().name())
                .put("name", token.name())
                .put("scope", Values.label(token.scope()))
                .put("created_at", Replies.time(token.createdAt()))
                .put("expires_at", Replies.time(token.expiresAt()))
                .put("last_used_at", Replies.time(token.lastUsedAt()))
                .put("revoked_at", Replies.time(token.revokedAt()));
    }
}
