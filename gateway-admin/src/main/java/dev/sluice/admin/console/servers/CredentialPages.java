package dev.sluice.admin.console.servers;

import dev.sluice.admin.config.EntryKey;
import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.config.SecretKey;
import dev.sluice.admin.config.SecretService;
import dev.sluice.admin.connections.ConnectionService;
import dev.sluice.admin.connections.OverrideService;
import dev.sluice.admin.console.FieldException;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Slice;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.core.vault.Connection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a server is reached with: users' connections, overrides and secrets. No value is ever shown. */
public record CredentialPages(ConnectionService connections, OverrideService overrides, SecretService secrets) {
    /** Only admins are shown the secrets. */
    public record View(
            String server,
            Slice<Connection> connections,
            List<OverrideService.Summary> overrides,
            List<SecretService.Listed> secrets,
            AuthForm auth) {}

    public record Revoked(String server, ConnectionService.Ended ended) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/servers/{name}/credentials", this::show),
                action("overrides", this::putOverride),
                action("overrides/delete", this::removeOverride),
                action("secrets", this::putSecret),
                action("secrets/delete", this::deleteSecret),
                action(
                        "disconnect",
                        request -> revoked(
                                request,
                                connections.disconnect(
                                        request.member(), request.path("name"), request.field("whose")))),
                action(
                        "revoke",
                        request -> revoked(request, connections.revokeAll(request.member(), request.path("name")))));
    }

    private PageRoute action(String path, Function<PageRequest, Response> action) {
        return PageRoute.post(
                "/servers/{name}/" + path, request -> request.submit(this::show, () -> action.apply(request)));
    }

    private Response show(PageRequest request) {
        String server = request.path("name");
        return request.render(
                "servers/credentials.jte",
                new View(
                        server,
                        connections.to(request.member(), server, request.paging()),
                        overrides.list(request.member(), server, Paging.ALL).items(),
                        request.may().isAdmin()
                                ? secrets.list(request.member(), owner(request), Paging.ALL)
                                        .items()
                                : List.of(),
                        AuthForm.OVERRIDE));
    }

    private Response putOverride(PageRequest request) {
        String user = request.field("user", request.registry().directory()::userName);
        try {
            overrides.put(
                    request.member(),
                    request.path("name"),
                    user,
                    AuthForm.OVERRIDE.read(request, Json.object()),
                    seen(request, user));
        } catch (ConfigException e) {
            String field =
                    e.path().isEmpty() ? "" : "auth." + e.path().get(e.path().size() - 1);
            throw request.form().containsKey(field) ? new FieldException(field, e.complaint()) : e;
        }
        return done(request, "Stored the override for %s.".formatted(user));
    }

    private Response removeOverride(PageRequest request) {
        overrides.remove(request.member(), request.path("name"), request.field("whose"));
        return done(request, "Deleted the override.");
    }

    private Response putSecret(PageRequest request) {
        String name = request.field("secret", Values::name);
        secrets.put(
                request.member(),
                new SecretKey(owner(request), name),
                seen(request, name),
                request.field("value", Secret::parse));
        return done(request, "Stored %s.".formatted(name));
    }

    private Response deleteSecret(PageRequest request) {
        secrets.delete(
                request.member(), new SecretKey(owner(request), request.field("which")), request.field("version"));
        return done(request, "Deleted the secret.");
    }

    private static Response revoked(PageRequest request, ConnectionService.Ended ended) {
        return request.render("servers/revoked.jte", new Revoked(request.path("name"), ended));
    }

    /** A form carries the version of all that its page listed, since it may replace any of them. */
    private static @Nullable String seen(PageRequest request, String name) {
        return request.form().get("version:" + name);
    }

    private static EntryKey owner(PageRequest request) {
        return new EntryKey(
                EntryKinds.SERVERS.section(),
                request.may().administeredServer(request.path("name")).name());
    }

    private static Response done(PageRequest request, String message) {
        return request.done(Link.to("servers", request.path("name"), "credentials"), message);
    }
}
