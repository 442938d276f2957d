package dev.sluice.distribution.signin;

import dev.sluice.auth.session.SignInLinks;
import dev.sluice.distribution.admin.RouteRows;
import dev.sluice.distribution.admin.World;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.server.wiring.Installation;
import dev.sluice.server.wiring.People;
import java.util.List;

public final class UserRows implements RouteRows {
    private static final String USER = "/users/user@example.com";

    @Override
    public List<Row> rows() {
        return List.of(
                new Row("GET /users", "200 403 403 403 403", world -> Attempt.at("/users")),
                new Row("GET /users/{user}", "200 200 200 200 200", world -> Attempt.at("/users/me")),
                new Row("GET /users/{user}", "200 403 403 200 403", world -> Attempt.at(signedIn(world))),
                new Row(
                        "POST /users/{user}/deactivate",
                        "200 403 403 403 403",
                        world -> Attempt.at(newcomer(world) + "/deactivate")),
                new Row(
                        "POST /users/{user}/reactivate",
                        "200 403 403 403 403",
                        world -> Attempt.at(newcomer(world) + "/reactivate")),
                new Row(
                        "GET /users/{user}/clients",
                        "200 403 403 200 403",
                        world -> Attempt.at(signedIn(world) + "/clients")),
                new Row(
                        "DELETE /users/{user}/clients/{id}",
                        "204 403 403 204 403",
                        world -> Attempt.at(signedIn(world) + "/clients/"
                                + world.admin.get(USER + "/clients").each("id").get(0))));
    }

    private static String newcomer(World world) {
        String name = world.name() + "@example.com";
        world.gateway.token(name);
        return "/users/" + name;
    }

    /** Signs the user in to one more client, and returns their path in the API. */
    private static String signedIn(World world) {
        Installation installation = world.gateway.installation();
        Browser browser = App.browser();
        browser.open(People.of(installation)
                .signInLinks()
                .oneUse(installation.store().users().named(World.Role.USER.email()), SignInLinks.DEFAULT_LIFETIME));
        App.register(world.gateway, "filed").tokens(browser);
        return USER;
    }
}
