package dev.sluice.admin.config;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** An outside checker's secret belongs to its URL. */
final class GuardrailSecrets implements SecretFields {
    @Override
    public boolean isSecret(List<String> path) {
        return path.equals(List.of("webhook", "secret"));
    }

    @Override
    public String destination(JsonNode guardrail, List<String> path) {
        return guardrail.at("/webhook/url").asString("");
    }
}
