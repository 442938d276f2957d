package dev.sluice.admin.console.servers;

import dev.sluice.admin.config.Documents;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.Words;
import dev.sluice.core.json.Json;
import java.util.stream.Stream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The merge patch that a form makes to settings. A field is named for its key, and changes nothing unless it was touched. */
public final class FormPatch {
    private final PageRequest request;
    private final JsonNode before;
    private final ObjectNode patch = Json.object();

    public FormPatch(PageRequest request, JsonNode before) {
        this.request = request;
        this.before = before;
    }

    /** A key such as {@code access.users}, as its field shows it. */
    public static String shown(JsonNode settings, String key) {
        return Words.setting(settings.at(pointer(key)));
    }

    public FormPatch text(String... keys) {
        Stream.of(keys).forEach(key -> take(key, request.field(key)));
        return this;
    }

    public FormPatch lists(String... keys) {
        Stream.of(keys).forEach(key -> take(key, request.list(key)));
        return this;
    }

    /** For choices between {@code true}, {@code false} and nothing. */
    public FormPatch flags(String... keys) {
        Stream.of(keys).forEach(key -> take(key, request.field(key).equals("true")));
        return this;
    }

    public ObjectNode patch() {
        return patch;
    }

    public ObjectNode applied() {
        return Documents.patched(before, patch);
    }

    private void take(String key, Object value) {
        String typed = request.field(key);
        if (request.form().containsKey(key) && !typed.equals(shown(before, key).strip())) {
            JsonPointer at = pointer(key);
            patch.withObject(at.head())
                    .set(at.last().getMatchingProperty(), typed.isEmpty() ? null : Json.MAPPER.valueToTree(value));
        }
    }

    private static JsonPointer pointer(String key) {
        return JsonPointer.compile("/" + key.replace('.', '/'));
    }
}
