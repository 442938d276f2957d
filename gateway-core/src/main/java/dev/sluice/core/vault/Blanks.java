package dev.sluice.core.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.json.Json;
import dev.sluice.core.registry.HeaderAuth;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes the secrets that a request carried out of what comes back: upstreams do quote the key that they refuse. */
public final class Blanks {
    private static final String BLANK = "[secret]";

    /** From this length on, a value does not turn up by chance. */
    private static final int DISTINCTIVE = 16;

    private static final int SHORTEST = 4;
    private static final Set<String> PROSE = Set.of("message", "text", "code", "data", "structuredContent");
    private static final Pattern SECRET_PARAMETER = Pattern.compile("(?i)key|token|secret|sig|pass|auth|code");

    private final List<String> anywhere = new ArrayList<>();

    /** These may also be a name or part of one, so they are taken only from prose, and only where they stand alone. */
    private final List<String> words = new ArrayList<>();

    public Blanks(Credential credential) {
        HeaderAuth header = credential.header();
        if (header != null) {
            String value = header.value().reveal();
            String token = value.substring(value.lastIndexOf(' ') + 1);
            (token.length() < DISTINCTIVE ? words : anywhere).add(token.length() < SHORTEST ? value : token);
        }
    }

    public Blanks(Credential credential, URI url) {
        this(credential);
        if (url.getRawQuery() != null) {
            Stream.of(url.getRawQuery().split("&")).forEach(this::addParameter);
        }
    }

    private void addParameter(String parameter) {
        int valueAt = parameter.indexOf('=') + 1;
        String value = parameter.substring(valueAt);
        if (value.length() >= DISTINCTIVE
                || SECRET_PARAMETER.matcher(parameter.substring(0, valueAt)).find()) {
            words.add(value);
            words.add(URLDecoder.decode(value.replace("+", "%2B"), UTF_8));
        }
        words.add(parameter);
    }

    public boolean isEmpty() {
        return anywhere.isEmpty() && words.isEmpty();
    }

    public String outOf(String prose) {
        return outOf(prose, true);
    }

    /** Looks at decoded strings, since JSON may escape the characters of a token. The structure stays as it is. */
    public JsonNode outOf(JsonNode message) {
        return outOf(message, false, false);
    }

    private JsonNode outOf(JsonNode node, boolean isProse, boolean isSchema) {
        if (node.isObject()) {
            ObjectNode copy = Json.object();
            node.forEachEntry((key, value) -> copy.set(
                    outOf(key, false),
                    outOf(value, isProse || PROSE.contains(key), isSchema || key.endsWith("Schema"))));
            return copy;
        }
        if (node.isArray()) {
            ArrayNode copy = Json.array();
            node.forEach(element -> copy.add(outOf(element, isProse, isSchema)));
            return copy;
        }
        String text = node.isString() ? node.stringValue() : node.toString();
        String blanked = outOf(text, isProse && !isSchema && node.isString());
        return blanked.equals(text) ? node : Json.MAPPER.stringNode(blanked);
    }

    private String outOf(String text, boolean isProse) {
        String blanked = text;
        for (String secret : anywhere) {
            blanked = blanked.replace(secret, BLANK);
        }
        for (String word : words) {
            if (isProse && word.length() >= SHORTEST && blanked.contains(word)) {
                blanked = blanked.replaceAll("(?<!\\w)" + Pattern.quote(word) + "(?!\\w)", BLANK);
            }
        }
        return blanked;
    }
}
