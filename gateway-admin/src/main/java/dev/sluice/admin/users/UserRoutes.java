package dev.sluice.admin.users;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.auth.grant.ClientGrant;
import dev.sluice.auth.user.Profile;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.Json;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

public record UserRoutes(UserService users) {
    private static final Shape USER = Shape.named("User")
            .needing("name", Shape.text("An email address, or `account:NAME`."))
            .needing(
                    "state",
                    Shape.oneOf("`disowned` if their provider no longer vouches for them.", Profile.State.class))
            .needing(
                    "issuer",
                    Shape.text("Of the identity provider that they are tied to.")
                            .orNull())
            .needing("groups", Shape.texts("The provider's groups that have not lapsed."))
            .needing("teams", Shape.texts("By name or by group."))
            .needing(
                    "checked_at",
                    Shape.time("When the provider last vouched for them.").orNull())
            .needing("deactivated_at", Shape.time("When they were deactivated.").orNull());
    private static final Shape CLIENT = Shape.named("SignedInClient")
            .needing("id", Shape.text("Names this sign-in for revoking. Not a secret."))
            .needing("client_id", Shape.text("The OAuth client."))
            .needing("client_name", Shape.text("Its own claim, unless the configuration names it."))
            .needing("server", Shape.text("The one server that its tokens open."))
            .needing("created_at", Shape.time("When the user allowed it."))
            .needing("refreshed_at", Shape.time("When it last got tokens."))
            .needing("expires_at", Shape.time("When it ends, unless it refreshes."));

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute(
                                "GET /users",
                                Audience.ADMIN,
                                "List the people and accounts that Sluice has seen",
                                this::list)
                        .lists(USER),
                new ApiRoute(
                                "GET /users/{user}",
                                Audience.MEMBER,
                                "Read oneself, as `me`; for admins, anybody",
                                one(users::get))
                        .gives(USER),
                new ApiRoute(
                                "POST /users/{user}/deactivate",
                                Audience.ADMIN,
                                "End all of a user's access",
                                one(users::deactivate))
                        .gives(USER),
                new ApiRoute(
                                "POST /users/{user}/reactivate",
                                Audience.ADMIN,
                                "Let a user start afresh",
                                one(users::reactivate))
                        .gives(USER),
                new ApiRoute(
                                "GET /users/{user}/clients",
                                Audience.MEMBER,
                                "List one's own signed-in clients; for admins, anybody's",
                                this::clients)
                        .lists(CLIENT),
                new ApiRoute("DELETE /users/{user}/clients/{id}", Audience.MEMBER, "Sign a client out", this::revoke));
    }

    private Response list(ApiCall call) {
        return Replies.list(call.paging().byKey(users.list(call.member()), UserService.Listed::name), UserRoutes::json);
    }

    private static Function<ApiCall, Response> one(BiFunction<Member, String, UserService.Listed> action) {
        return call -> Response.json(200, json(action.apply(call.member(), call.path("user"))));
    }

    private Response clients(ApiCall call) {
        List<ClientGrant> all = users.clients(call.member(), call.path("user"));
        return Replies.list(
                call.paging().byKey(all, grant -> grant.createdAt().toEpochMilli() + grant.id()), UserService::json);
    }

    private Response revoke(ApiCall call) {
        users.revokeClient(call.member(), call.path("user"), call.path("id"));
        return Replies.done();
    }

    private static JsonNode json(UserService.Listed user) {
        Profile profile = user.profile();
        ObjectNode json = Json.object()
                .put("name", user.name())
                .put("state", Values.label(profile.state()))
                .put("issuer", profile.issuer())
                .put("checked_at", Replies.time(profile.checkedAt()))
                .put("deactivated_at", Replies.time(profile.deactivatedAt()));
        user.groups().stream().sorted().forEach(json.putArray("groups")::add);
        user.teams().stream().sorted().forEach(json.putArray("teams")::add);
        return json;
    }
}
