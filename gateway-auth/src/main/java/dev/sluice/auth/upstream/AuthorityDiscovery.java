package dev.sluice.auth.upstream;

import dev.sluice.auth.client.PublicAddresses;
import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Urls;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.json.Json;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Authority;
import dev.sluice.core.registry.OAuthClient;
import dev.sluice.core.registry.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Follows an MCP server's metadata (RFC 9728) to its authorization server's (RFC 8414), and registers there (RFC 7591). */
record AuthorityDiscovery(Outbound outbound, Server server, Authority.Discovered settings) {
    private static final Pattern METADATA_IN_CHALLENGE = Pattern.compile("resource_metadata=\"([^\"]+)\"");
    private static final Pattern SCOPE_IN_CHALLENGE = Pattern.compile("\\bscope=\"([^\"]*)\"");
    private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"ping\"}";

    Registration discover(List<String> configuredScopes, URI callback) {
        String challenge = post(server.url(), PING)
                .headers()
                .firstValue("WWW-Authenticate")
                .orElse("");
        JsonNode resource = firstOf(Stream.concat(
                        METADATA_IN_CHALLENGE.matcher(challenge).results().map(found -> checked(found.group(1))),
                        Stream.of(
                                wellKnown(server.url(), "oauth-protected-resource"),
                                server.url().resolve("/.well-known/oauth-protected-resource"))))
                .orElseGet(Json.MAPPER::missingNode);
        // Servers of the first revision have no such document, and are their own authorization server.
        String issuer = resource.path("authorization_servers").path(0).asString(Urls.origin(server.url()));
        JsonNode metadata = metadataOf(issuer);
        List<String> scopes = !configuredScopes.isEmpty()
                ? configuredScopes
                : SCOPE_IN_CHALLENGE
                        .matcher(challenge)
                        .results()
                        .findFirst()
                        .map(found -> Stream.of(found.group(1).split(" "))
                                .filter(scope -> !scope.isEmpty())
                                .toList())
                        .orElseGet(() -> texts(resource.path("scopes_supported")));
        URI tokenUrl = checked(metadata.path("token_endpoint").asString(""));
        String clientId = settings.clientId();
        return new Registration(
                checked(metadata.path("authorization_endpoint").asString("")),
                clientId == null
                        ? register(metadata, tokenUrl, callback)
                        : new OAuthClient(tokenUrl, clientId, null, settings.authentication()),
                withOfflineAccess(scopes, metadata),
                metadata.path("issuer").asString(""),
                metadata.path("authorization_response_iss_parameter_supported").booleanValue(false),
                ownResource(resource),
                clientId == null);
    }

    private JsonNode metadataOf(String issuer) {
        URI url = checked(issuer);
        String bare = issuer.replaceFirst("/$", "");
        JsonNode metadata = firstOf(Stream.of(
                        wellKnown(url, "oauth-authorization-server"),
                        wellKnown(url, "openid-configuration"),
                        URI.create(bare + "/.well-known/openid-configuration")))
                .orElseThrow(() -> failure("its authorization server publishes no metadata"));
        if (!metadata.path("issuer").asString("").replaceFirst("/$", "").equals(bare)) {
            throw failure("its authorization server's metadata is for another issuer");
        }
        if (!texts(metadata.path("code_challenge_methods_supported")).contains("S256")) {
            throw failure("its authorization server does not offer PKCE with S256");
        }
        return metadata;
    }

    /** A server that named another's URL would be handed tokens that are good there. */
    private String ownResource(JsonNode metadata) {
        String url = server.url().toString();
        // The resource is shown to each user's browser, and a query may hold a key.
        String bare = url.replaceFirst("\\?.*", "");
        String resource = metadata.path("resource").asString(bare);
        if (!(bare + "/").startsWith(resource.replaceFirst("/?$", "/")) && !resource.equals(url)) {
            throw failure("its metadata is for another resource");
        }
        return resource;
    }

    private OAuthClient register(JsonNode metadata, URI tokenUrl, URI callback) {
        if (!metadata.has("registration_endpoint")) {
            throw failure("its authorization server does not register clients, so auth.client_id is needed");
        }
        List<String> methods = texts(metadata.path("token_endpoint_auth_methods_supported"));
        String method = Stream.of("client_secret_basic", "client_secret_post", "none")
                .filter(methods::contains)
                .findFirst()
                .orElse("client_secret_basic");
        HttpResponse<byte[]> reply = post(
                checked(metadata.path("registration_endpoint").asString("")),
                Json.MAPPER.writeValueAsString(Map.of(
                        "client_name",
                        "Sluice",
                        "application_type",
                        Urls.isHttps(callback) ? "web" : "native",
                        "redirect_uris",
                        List.of(callback),
                        "grant_types",
                        List.of("authorization_code", "refresh_token"),
                        "response_types",
                        List.of("code"),
                        "token_endpoint_auth_method",
                        method)));
        JsonNode client = Json.readOrMissing(reply.body());
        if (reply.statusCode() / 100 != 2 || !client.path("client_id").isString()) {
            throw failure("its authorization server would not register Sluice (HTTP %d %s)"
                    .formatted(
                            reply.statusCode(), Excerpt.of(client.path("error").asString(""), 60)));
        }
        return new OAuthClient(
                tokenUrl,
                client.get("client_id").stringValue(),
                client.path("client_secret")
                        .stringValueOpt()
                        .filter(secret -> !secret.isEmpty())
                        .map(Secret::new)
                        .orElse(null),
                client.path("token_endpoint_auth_method").asString(method).equals("client_secret_post")
                        ? OAuthClient.Authentication.BODY
                        : OAuthClient.Authentication.BASIC);
    }

    /** The upstream chooses these addresses. One that is out on the internet must not steer Sluice to an internal host. */
    private URI checked(String written) {
        URI url;
        try {
            url = settings.urls().apply(written);
        } catch (IllegalArgumentException e) {
            throw failure("its metadata lacks an endpoint, or names one that is not an https URL");
        }
        if (!url.getHost().equalsIgnoreCase(server.url().getHost()) && isInternal(url) && !isInternal(server.url())) {
            throw failure("its metadata names an internal address");
        }
        return url;
    }

    /** A name that does not resolve here is left to the proxy. */
    private static boolean isInternal(URI url) {
        try {
            return !Stream.of(InetAddress.getAllByName(url.getHost())).allMatch(PublicAddresses::include);
        } catch (UnknownHostException e) {
            return false;
        }
    }

    private Optional<JsonNode> firstOf(Stream<URI> candidates) {
        for (URI url : candidates.distinct().toList()) {
            HttpResponse<byte[]> reply = send(HttpRequest.newBuilder(url).header("Accept", "application/json"));
            JsonNode document = Json.readOrMissing(reply.body());
            if (reply.statusCode() == 200 && document.isObject()) {
                return Optional.of(document);
            }
        }
        return Optional.empty();
    }

    private HttpResponse<byte[]> post(URI url, String json) {
        return send(HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    private HttpResponse<byte[]> send(HttpRequest.Builder request) {
        try {
            return outbound.send(request.build());
        } catch (IOException e) {
            throw failure(String.valueOf(e.getMessage()));
        }
    }

    private ProblemException failure(String why) {
        return new ProblemException(Problem.upstream(
                "Sluice could not find out how to sign in to '%s': %s.".formatted(server.name(), why),
                "Ask the team that runs Sluice to set authorize_url, token_url and client_id for it."));
    }

    /** Where it is offered, there is no refresh token without it. */
    private static List<String> withOfflineAccess(List<String> scopes, JsonNode metadata) {
        return texts(metadata.path("scopes_supported")).contains("offline_access")
                ? Stream.concat(scopes.stream(), Stream.of("offline_access"))
                        .distinct()
                        .toList()
                : scopes;
    }

    private static URI wellKnown(URI url, String document) {
        return url.resolve("/.well-known/" + document + url.getRawPath().replaceFirst("/$", ""));
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream()
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .toList();
    }
}
