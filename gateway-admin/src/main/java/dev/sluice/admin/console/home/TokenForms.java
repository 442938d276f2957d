package dev.sluice.admin.console.home;

import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Slice;
import dev.sluice.admin.tokens.TokenService;
import dev.sluice.auth.token.AccessTokens;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Lists, creates and revokes the tokens of a person or an account. */
public record TokenForms(TokenService tokens) {
    /** A token that has just been made. This reply is the only one that holds it. */
    public record Made(AccessTokens.Created created, Link back) {}

    /** Those that still work. */
    public List<TokenService.Listed> live(PageRequest page, String owner) {
        Instant now = Instant.now();
        List<TokenService.Listed> all = new ArrayList<>();
        String cursor = null;
        do {
            Slice<TokenService.Listed> slice = tokens.list(page.member(), owner, new Paging(cursor, Paging.MAX_LIMIT));
            all.addAll(slice.items());
            cursor = slice.next();
        } while (cursor != null);
        all.removeIf(listed ->
                listed.token().revokedAt() != null || listed.token().expiresAt().isBefore(now));
        return all;
    }

    public Response create(PageRequest page, String owner, Link back) {
        AccessTokens.Created created = tokens.create(
                page.member(),
                owner,
                page.field("name"),
                page.field("scope", Values.oneOf(Scope.class)),
                page.field("expires", Units::duration));
        return page.render("home/token.jte", new Made(created, back));
    }

    public Response revoke(PageRequest page, Link back) {
        tokens.revoke(page.member(), page.path("id"));
        return page.done(back, "Revoked the token.");
    }
}
