package dev.sluice.distribution.signin;

import static dev.sluice.distribution.signin.App.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.distribution.harness.McpClient;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class NewClientTest extends Company {
    @Override
    String more() {
        return "sign_in: {recheck_every: 1s}";
    }

    @Test
    void whoeverCanNoLongerBeRecheckedMustSignInAgain() throws IOException {
        App app = App.register(gateway, "chat");
        McpClient gwen = app.client(app.tokens(signedIn("gwen")));
        assertThat(status(gwen)).isEqualTo(200);

        Files.writeString(
                gateway.file(),
                Files.readString(gateway.file())
                        .replace(
                                "client_id: '" + provider.clientId() + "', client_secret: '" + provider.clientSecret(),
                                "client_id: 'other', client_secret: 'other"));

        await().atMost(Duration.ofMinutes(1)).until(() -> status(gwen) == 401);
    }
}
