package dev.sluice.server.outbound;

import static dev.sluice.server.outbound.RawServer.STREAM;
import static dev.sluice.server.outbound.RawServer.always;
import static dev.sluice.server.outbound.RawServer.chunk;
import static dev.sluice.server.outbound.RawServer.ok;
import static dev.sluice.server.outbound.RawServer.reply;
import static dev.sluice.server.outbound.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.http.Outbound;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdkOutboundTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final Outbound outbound = new JdkOutbound(Egress.of(null, Map.of()));

    @ParameterizedTest
    @ValueSource(ints = {302, 401})
    void aRedirectOrChallengeIsReturnedAsItCame(int status) throws IOException {
        RawServer server = rig.serve(always(reply(status + " No", "", "Location: /elsewhere")));

        assertThat(get(server).statusCode()).isEqualTo(status);
        assertThat(server.requests).singleElement().asString().doesNotContain("Upgrade");
    }

    @Test
    void aReplyIsBounded() throws IOException {
        String full = "x".repeat(Outbound.MAX_REPLY_BYTES);
        RawServer endless = rig.serve(always(STREAM + chunk(full + "x")));

        assertThat(get(rig.serve(always(ok(full)))).body()).hasSize(full.length());
        assertThatThrownBy(() -> get(endless)).hasMessage("the reply was larger than 1 MiB");
        eventually(() -> assertThat(endless.hangUps).hasValue(1));
    }

    @Test
    void theTimeoutCoversTheBodyAndHangsUp() throws IOException {
        RawServer server = rig.serve(peer -> {
            peer.answer(ok(""));
            peer.answer(STREAM + chunk("x"));
            peer.awaitHangUp();
        });
        get(server);
        HttpRequest request = HttpRequest.newBuilder(URI.create(server.url()))
                .timeout(Duration.ofSeconds(2))
                .build();

        assertThatThrownBy(() -> outbound.send(request)).hasMessage("no complete reply came within 2s");
        eventually(() -> assertThat(server.hangUps).hasValue(1));
    }

    @Test
    void aBrokenReplyIsNamed() {
        assertThatThrownBy(() -> get(rig.serve(peer -> peer.answer(STREAM + "9\r\nx"))))
                .hasMessage(Causes.CLOSED);
        assertThatThrownBy(() -> get(rig.serve(always("SSH-2.0-OpenSSH_9\r\n\r\n"))))
                .hasMessage(Causes.NOT_HTTP);
    }

    private HttpResponse<byte[]> get(RawServer server) throws IOException {
        return outbound.send(HttpRequest.newBuilder(URI.create(server.url())).build());
    }
}
