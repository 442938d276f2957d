package dev.sluice.distribution.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.TestGateway;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Calls the API with one token, or with none. Bodies may use single quotes. */
public record ApiClient(TestGateway gateway, String token) {
    public record Reply(HttpResponse<String> response) {
        public int status() {
            return response.statusCode();
        }

        public String body() {
            return response.body();
        }

        public JsonNode json() {
            return Json.MAPPER.readTree(body());
        }

        public String text(String pointer) {
            return json().at(pointer).asString("");
        }

        /** One field of each item of a list. */
        public List<String> each(String field) {
            return expect(200)
                    .json()
                    .get("items")
                    .valueStream()
                    .map(item -> item.path(field).asString(""))
                    .toList();
        }

        public String header(String name) {
            return response.headers().firstValue(name).orElse(null);
        }

        public Reply expect(int status) {
            assertThat(status()).as("%s: %s", response.request(), body()).isEqualTo(status);
            return this;
        }
    }

    public static ApiClient of(TestGateway gateway, String user) {
        return new ApiClient(gateway, gateway.token(user, Scope.API));
    }

    public Reply get(String path) {
        return send("GET", path, null, null);
    }

    public Reply post(String path, String body) {
        return send("POST", path, body, null);
    }

    public Reply create(String path, String body) {
        return send("PUT", path, body, null).expect(201);
    }

    public String version(String path) {
        return get(path).header("ETag");
    }

    public Reply patch(String path, String body) {
        return send("PATCH", path, body, version(path));
    }

    public Reply delete(String path) {
        return send("DELETE", path, null, version(path));
    }

    /** The body and the version may be null. */
    public Reply send(String method, String path, String body, String version) {
        HttpRequest.Builder request = Http.request(gateway.url("/api/v1" + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body == null ? "" : body.replace('\'', '"')));
        Optional.ofNullable(token).ifPresent(bearer -> request.header("Authorization", "Bearer " + bearer));
        Optional.ofNullable(version).ifPresent(tag -> request.header("If-Match", tag));
        return new Reply(Http.send(request).join());
    }
}
