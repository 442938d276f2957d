package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Bounded;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The codes and tokens of the OAuth integration. A method gives null where the answer is {@code invalid_grant}. */
final class Grants {
    private static final Duration CODE_VALIDITY = Duration.ofMinutes(10);
    private static final long REFRESH_VALIDITY_SECONDS = Duration.ofDays(90).toSeconds();

    /** One consent, and all that was issued under it. */
    private static final class Grant {
        final Caller caller;
        final Scope scope;
        boolean singleUse;
        boolean ended;
        String refreshToken = "";

        Grant(Caller caller, Scope scope) {
            this.caller = caller;
            this.scope = scope;
        }
    }

    private record Code(Grant grant, Map<String, String> request, Instant expiry) {}

    /** An access token lasts only as long as the refresh token that was current when it was issued. */
    private record Access(Grant grant, String refreshToken, Instant expiry) {}

    private final Map<String, Code> codes = Bounded.map();
    private final Map<String, Access> accessTokens = Bounded.map();
    private final Map<String, Grant> refreshTokens = Bounded.map();

    volatile Duration accessValidity = Duration.ofMinutes(10);
    volatile boolean singleUseRequired;

    /** Always holds {@code + / =}, which catch a client that forgets to encode. */
    static String opaque(String prefix) {
        return prefix + Secrets.random() + "+/" + Secrets.random() + "==";
    }

    synchronized String issueCode(Caller caller, Scope scope, Map<String, String> request) {
        String code = Secrets.random();
        codes.put(
                code, new Code(new Grant(caller, scope), request, Instant.now().plus(CODE_VALIDITY)));
        return code;
    }

    synchronized String issueAccessToken(Caller caller) {
        return issueAccessToken(new Grant(caller, Scope.parse("")));
    }

    private String issueAccessToken(Grant grant) {
        String token = opaque("ver:1-hint:");
        accessTokens.put(
                token, new Access(grant, grant.refreshToken, Instant.now().plus(accessValidity)));
        return token;
    }

    synchronized @Nullable ObjectNode exchange(Map<String, String> form) {
        Code code = codes.remove(form.getOrDefault("code", ""));
        if (code == null || Instant.now().isAfter(code.expiry()) || !Secrets.redeems(form, code.request())) {
            return null;
        }
        Grant grant = code.grant();
        grant.singleUse = Boolean.parseBoolean(form.get("enable_single_use_refresh_tokens"));
        return reply(grant, grant.scope.refreshToken())
                .put("username", grant.caller.user())
                .put("scope", grant.scope.granted(grant.caller))
                .put("idpInitiated", false);
    }

    synchronized @Nullable ObjectNode refresh(String token) {
        Grant grant = refreshTokens.get(token);
        if (grant == null) {
            return null;
        }
        grant.ended |= !token.equals(grant.refreshToken);
        return grant.ended ? null : reply(grant, grant.singleUse || singleUseRequired);
    }

    private ObjectNode reply(Grant grant, boolean newRefreshToken) {
        ObjectNode reply = Json.object("token_type", "Bearer", "expires_in", accessValidity.toSeconds());
        if (newRefreshToken) {
            grant.refreshToken = opaque("ver:2-hint:");
            refreshTokens.put(grant.refreshToken, grant);
            reply.put("refresh_token", grant.refreshToken).put("refresh_token_expires_in", REFRESH_VALIDITY_SECONDS);
        }
        return reply.put("access_token", issueAccessToken(grant));
    }

    synchronized Caller authenticate(String token, Set<Quirk> quirks) {
        Access access = accessTokens.get(token);
        if (access == null || access.grant().ended || !access.refreshToken().equals(access.grant().refreshToken)) {
            throw McpFault.INVALID_TOKEN.refusal(quirks);
        }
        if (!Instant.now().isBefore(access.expiry())) {
            throw McpFault.EXPIRED_TOKEN.refusal(quirks);
        }
        return access.grant().caller;
    }

    synchronized void expireAccessTokens() {
        accessTokens.replaceAll((token, access) -> new Access(access.grant(), access.refreshToken(), Instant.EPOCH));
    }

    synchronized void revoke(String user) {
        codes.values().removeIf(code -> code.grant().caller.user().equals(user));
        accessTokens.values().removeIf(access -> access.grant().caller.user().equals(user));
        refreshTokens.values().removeIf(grant -> grant.caller.user().equals(user));
    }
}
