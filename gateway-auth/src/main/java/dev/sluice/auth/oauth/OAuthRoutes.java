package dev.sluice.auth.oauth;

import dev.sluice.auth.browser.PageHandlers;
import dev.sluice.auth.client.Clients;
import dev.sluice.auth.client.OAuthException;
import dev.sluice.auth.client.OAuthServerSettings;
import dev.sluice.core.async.Futures;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import dev.sluice.core.json.Json;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The authorization server's routes. Its issuer is the bare public origin, where every revision of MCP looks. */
public record OAuthRoutes(
        PageHandlers pages, Supplier<OAuthServerSettings> settings, AuthorizeEndpoint authorize, TokenEndpoint tokens) {
    static final String AUTHORIZE = "/oauth/authorize";

    private static final String METADATA = "/.well-known/oauth-authorization-server";
    private static final String TOKEN = "/oauth/token";
    private static final String REGISTER = "/oauth/register";
    private static final String REVOKE = "/oauth/revoke";

    /** These read no cookie, so another site's page gains nothing by calling them that a program would not. */
    public static boolean isOpenToAnyOrigin(String path) {
        return path.startsWith("/.well-known/") || path.equals(TOKEN) || path.equals(REGISTER) || path.equals(REVOKE);
    }

    public List<Route> routes() {
        List<Route> open = List.of(
                Route.get(METADATA, request -> serverMetadata()),
                Route.get(Resources.METADATA + "{server}", this::resourceMetadata),
                Route.post(
                        REGISTER,
                        current(request -> Response.json(201, tokens.clients().register(request.body())))),
                Route.post(
                        TOKEN,
                        current(request ->
                                tokens.token(request, pages.registry().get()))),
                Route.post(REVOKE, current(tokens::revoke)));
        return Stream.concat(
                        Stream.of(
                                Route.get(AUTHORIZE, pages.of(authorize::handle)),
                                Route.post(AUTHORIZE, pages.of(authorize::handle))),
                        open.stream().flatMap(OAuthRoutes::withCors))
                .toList();
    }

    /** RFC 8414 §2. */
    private Response serverMetadata() {
        String issuer = pages.registry().get().publicUrl().origin();
        OAuthServerSettings current = settings.get();
        ObjectNode metadata = Json.object()
                .put("issuer", issuer)
                .put("authorization_endpoint", issuer + AUTHORIZE)
                .put("token_endpoint", issuer + TOKEN)
                .put("revocation_endpoint", issuer + REVOKE)
                .putPOJO("scopes_supported", List.of(Resources.SCOPE))
                .putPOJO("response_types_supported", List.of("code"))
                .putPOJO("response_modes_supported", List.of("query"))
                .putPOJO("grant_types_supported", Clients.GRANT_TYPES)
                .putPOJO("code_challenge_methods_supported", List.of("S256"))
                .putPOJO("token_endpoint_auth_methods_supported", Clients.AUTH_METHODS)
                .putPOJO("revocation_endpoint_auth_methods_supported", Clients.AUTH_METHODS)
                .put("authorization_response_iss_parameter_supported", true)
                .put("client_id_metadata_document_supported", current.metadataDocuments());
        return Response.json(
                200,
                current.dynamicRegistration() ? metadata.put("registration_endpoint", issuer + REGISTER) : metadata);
    }

    /** RFC 9728 §2. Any name is answered, so that strangers cannot learn which exist. */
    private Response resourceMetadata(Request request) {
        PublicUrl publicUrl = pages.registry().get().publicUrl();
        String server = request.path("server");
        if (!Resources.isName(server)) {
            return Response.text(404, "That is not a server's name.");
        }
        return Response.json(
                200,
                Json.object()
                        .put("resource", publicUrl.mcp(server).toString())
                        .putPOJO("authorization_servers", List.of(publicUrl.origin()))
                        .putPOJO("scopes_supported", List.of(Resources.SCOPE))
                        .putPOJO("bearer_methods_supported", List.of("header")));
    }

    /** Sees every change so far, and answers an error as RFC 6749 §5.2 does. */
    private Function<Request, Response> current(Function<Request, Response> handler) {
        return request -> {
            Futures.await(pages.revisions().catchUp());
            try {
                return handler.apply(request);
            } catch (OAuthException e) {
                int status = Math.max(400, e.error().getHTTPStatusCode());
                Response response =
                        Response.json(status, Json.MAPPER.valueToTree(e.error().toJSONObject()));
                return status == 401 ? response.header("WWW-Authenticate", "Basic realm=\"sluice\"") : response;
            }
        };
    }

    private static Stream<Route> withCors(Route route) {
        Function<Request, Response> preflight = request -> Response.empty(204)
                .header("Access-Control-Allow-Methods", route.method())
                .header("Access-Control-Allow-Headers", "Authorization, *")
                .header("Access-Control-Max-Age", "3600");
        UnaryOperator<Response> anyOrigin = response -> response.header("Access-Control-Allow-Origin", "*");
        return Stream.of(
                new Route(route.method(), route.path(), route.handler().andThen(anyOrigin)),
                new Route("OPTIONS", route.path(), preflight.andThen(anyOrigin)));
    }
}
