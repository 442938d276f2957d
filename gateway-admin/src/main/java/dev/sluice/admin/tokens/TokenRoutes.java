package dev.sluice.admin.tokens;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.auth.token.AccessTokens;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Scope;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record TokenRoutes(TokenService tokens) {
    private static final Shape OWNER =
            Shape.text("An email address or `account:NAME`. Only admins may name somebody else.");
    private static final Shape SCOPE =
            Shape.oneOf("`mcp` calls tools, and is the default; `api` opens this API.", Scope.class);
    private static final Shape TOKEN = Shape.named("Token")
            .needing("id", Shape.text("Names it for revoking. Not a secret."))
            .needing("owner", OWNER)
            .needing("name", Shape.text("What it is for."))
            .needing("scope", SCOPE)
            .needing("issued_by", Shape.text("Who made it.").orNull())
            .needing("created_at", Shape.time("When it was made."))
            .needing("expires_at", Shape.time("When it ends."))
            .needing("last_used_at", Shape.time("To the minute.").orNull())
            .needing("revoked_at", Shape.time("When it was revoked.").orNull())
            .with("token", Shape.text("The token itself, in the reply that creates it and never again."));
    private static final Shape REQUEST = Shape.named("TokenRequest")
            .with("owner", OWNER)
            .with("name", Shape.text("What it is for, as in `laptop`."))
            .with("scope", SCOPE)
            .with("expires", Shape.text("How long it lasts; `90d` by default."));

    private record Wanted(@Nullable String owner, String name, Scope scope, Duration lifetime) {
        static Wanted read(Section body) {
            return new Wanted(
                    body.find("owner", Values::text).orElse(null),
                    body.get("name", Values::text, "default"),
                    body.get("scope", Values.oneOf(Scope.class), Scope.MCP),
                    body.get("expires", Units::duration, AccessTokens.DEFAULT_LIFETIME));
        }
    }

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute(
                                "GET /tokens",
                                Audience.MEMBER,
                                "List one's own tokens; for admins, everybody's",
                                this::list)
                        .query("owner", OWNER)
                        .lists(TOKEN),
                new ApiRoute("POST /tokens", Audience.MEMBER, "Create a token", this::create)
                        .takes(REQUEST)
                        .gives(201, TOKEN),
                new ApiRoute("DELETE /tokens/{id}", Audience.MEMBER, "Revoke a token", this::revoke));
    }

    private Response list(ApiCall call) {
        return Replies.list(
                tokens.list(call.member(), call.query("owner"), call.paging()),
                listed -> TokenDesk.json(listed.token()).put("issued_by", listed.issuedBy()));
    }

    private Response create(ApiCall call) {
        Wanted wanted = call.body(Wanted::read);
        AccessTokens.Created created =
                tokens.create(call.member(), wanted.owner(), wanted.name(), wanted.scope(), wanted.lifetime());
        return Response.json(
                201,
                TokenDesk.json(created.token())
                        .put("issued_by", call.member().user().name())
                        .put("token", created.secret().reveal()));
    }

    private Response revoke(ApiCall call) {
        tokens.revoke(call.member(), call.path("id"));
        return Replies.done();
    }
}
