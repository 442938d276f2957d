package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;

/** The real server, on loopback and in memory, with the realm of realm.json. It ends with its workstation. */
final class Keycloak {
    /** Of every user, and the secret of the client. */
    final String password = Randoms.secret();

    private final URI url = URI.create("http://127.0.0.1:" + Ports.free());

    URI issuer() {
        return url.resolve("/realms/acme");
    }

    void start(Workstation workstation, URI redirectUri) throws IOException {
        Path home = Path.of(System.getProperty("keycloak.home"));
        try (InputStream realm = Keycloak.class.getResourceAsStream("realm.json")) {
            Path imports = Files.createDirectories(home.resolve("data/import"));
            Files.copy(realm, imports.resolve("acme-realm.json"), StandardCopyOption.REPLACE_EXISTING);
        }
        workstation
                .set("PASSWORD", password)
                .set("REDIRECT_URI", redirectUri)
                .set("KC_BOOTSTRAP_ADMIN_USERNAME", "admin")
                .set("KC_BOOTSTRAP_ADMIN_PASSWORD", password)
                .set("JAVA_OPTS_APPEND", "-XX:TieredStopAtLevel=1")
                .start(
                        home.resolve("bin/kc.sh"),
                        "start-dev",
                        "--db=dev-mem",
                        "--import-realm",
                        "--http-host=" + url.getHost(),
                        "--http-port=" + url.getPort())
                .awaitOutput("Listening on");
        await().atMost(Duration.ofMinutes(3)).until(() -> adminToken().statusCode() == 200);
    }

    void signIn(Chromium browser, String user) {
        browser.find("#username").sendKeys(user);
        browser.find("#password").sendKeys(password);
        browser.find("#kc-login").click();
    }

    /** Makes a change to the realm through the admin API. */
    void change(String method, String path, String json) {
        String token =
                Json.MAPPER.readTree(adminToken().body()).get("access_token").stringValue();
        HttpResponse<String> reply = Http.send(Http.request(
                                url.resolve("/admin/realms/acme" + path),
                                "Authorization",
                                "Bearer " + token,
                                "Content-Type",
                                "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(json)))
                .join();
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(204);
    }

    private HttpResponse<String> adminToken() {
        return Http.send(Http.form(
                        url.resolve("/realms/master/protocol/openid-connect/token"),
                        Map.of(
                                "grant_type",
                                "password",
                                "client_id",
                                "admin-cli",
                                "username",
                                "admin",
                                "password",
                                password)))
                .join();
    }
}
