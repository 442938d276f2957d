package dev.sluice.server.notify;

import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.urlEqualTo;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import dev.sluice.core.json.Json;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import tools.jackson.databind.JsonNode;

/** Adds a service on which each channel has a URL of its own. */
abstract class HookFixture extends NotifierFixture {
    static final String URL_SECRET = "T0PSECRET";

    final WireMockServer service = new WireMockServer(
            WireMockConfiguration.options().bindAddress("127.0.0.1").dynamicPort());

    @BeforeAll
    void startService() {
        service.start();
    }

    @AfterAll
    void stopService() {
        service.stop();
    }

    String entry(String channel, String keys) {
        return "'%s':{'url':'http://127.0.0.1:%d%s',%s}".formatted(channel, service.port(), path(channel), keys);
    }

    void configure(String channel, String keys, ResponseDefinitionBuilder answer) {
        answer(channel, answer);
        configure("{" + entry(channel, keys) + "}");
    }

    void answer(String channel, ResponseDefinitionBuilder answer) {
        service.stubFor(post(path(channel)).willReturn(answer));
    }

    List<LoggedRequest> received(String channel) {
        return service.findAll(postRequestedFor(urlEqualTo(path(channel))));
    }

    static JsonNode body(LoggedRequest request) {
        return Json.MAPPER.readTree(request.getBody());
    }

    static String path(String channel) {
        return "/" + channel + "/" + URL_SECRET;
    }
}
