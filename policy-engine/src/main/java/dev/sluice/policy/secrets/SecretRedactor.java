package dev.sluice.policy.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.Redactor;
import java.io.ByteArrayOutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Replaces the value of each key that is named as a secret, and whatever has a secret's shape inside other text. */
public final class SecretRedactor implements Redactor {
    private static final String REDACTED = "[redacted]";

    @Override
    public String redact(RawJson arguments) {
        return holdsSecret(arguments) ? rewrite(arguments) : arguments.toString();
    }

    private static boolean holdsSecret(RawJson arguments) {
        try (JsonParser parser = arguments.parser()) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                boolean isText = token == JsonToken.PROPERTY_NAME || token == JsonToken.VALUE_STRING;
                if (isSecretName(parser) || (isText && SecretScanner.find(parser.getString(), 0) != null)) {
                    return true;
                }
            }
            return false;
        }
    }

    private static String rewrite(RawJson arguments) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        try (JsonParser parser = arguments.parser();
                JsonGenerator out = Json.MAPPER.createGenerator(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                switch (token) {
                    case PROPERTY_NAME -> out.writeName(redactText(parser.getString()));
                    case VALUE_STRING -> out.writeString(redactText(parser.getString()));
                    case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> out.writeNumber(parser.getString());
                    default -> out.copyCurrentEvent(parser);
                }
                if (isSecretName(parser)) {
                    parser.nextToken();
                    parser.skipChildren();
                    out.writeString(REDACTED);
                }
            }
        }
        return json.toString(UTF_8);
    }

    private static boolean isSecretName(JsonParser parser) {
        return parser.currentToken() == JsonToken.PROPERTY_NAME
                && SecretNames.endsAt(parser.currentName(), parser.currentName().length());
    }

    private static String redactText(String text) {
        StringBuilder redacted = new StringBuilder();
        int done = 0;
        for (var secret = SecretScanner.find(text, 0); secret != null; secret = SecretScanner.find(text, done)) {
            redacted.append(text, done, secret.start()).append(REDACTED);
            done = secret.end();
        }
        return redacted.append(text, done, text.length()).toString();
    }
}
