package dev.sluice.distribution.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.TestGateway;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExampleConfigurationTest {
    @Test
    void theShippedExampleIsValidAndRaisesNoWarning() {
        Map<String, String> environment = new HashMap<>(Map.of(
                "DATABASE_URL", "postgresql://sluice@localhost/sluice",
                "SLUICE_KEY", Base64.getEncoder().encodeToString(new byte[32]),
                "SLACK_WEBHOOK", "https://hooks.example.com/a"));
        Stream.of("OKTA_SECRET", "SF_ID", "SF_SECRET", "CHAT_TOKEN").forEach(name -> environment.put(name, "value"));

        TestGateway.Output checked = TestGateway.cli(environment, "check", "--config", "../config/example.yaml");

        assertThat(checked.err()).isEmpty();
        assertThat(checked.out()).contains("is valid: 2 servers");
    }
}
