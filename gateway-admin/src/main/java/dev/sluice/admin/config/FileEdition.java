package dev.sluice.admin.config;

import dev.sluice.core.json.Json;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The sections of a file that all replicas share.
 *
 * @param written before {@code ${env:}} and {@code ${file:}} were expanded
 */
public record FileEdition(JsonNode written, JsonNode expanded) {
    public static final FileEdition NONE = new FileEdition(Json.object(), Json.object());

    private static final Pattern REFERENCE_ALONE = Pattern.compile("(Bearer |Basic )?\\$\\{(env|file|secret):[^}]*}");
    private static final Set<String> PUBLIC_SECTIONS = Set.of("admins", "max");

    /** Names in a section, whether it is a mapping, a list or a single name. */
    Set<String> names(String section) {
        JsonNode entries = expanded.path(section);
        return new LinkedHashSet<>(
                entries.isObject()
                        ? entries.propertyNames()
                        : entries.isString()
                                ? List.of(entries.asString())
                                : entries.valueStream().map(JsonNode::asString).toList());
    }

    /** A part of the file that is fit to show: nothing is expanded, and whatever may be a secret is masked. */
    JsonNode shown(String section, @Nullable String name) {
        JsonNode part = name == null
                ? written.get(section)
                : Json.object().set(name, written.path(section).get(name));
        JsonNode masked = Documents.mapScalars(Json.object().set(section, part), FileEdition::masked)
                .path(section);
        return name == null ? masked : masked.path(name);
    }

    private static JsonNode masked(List<String> path, JsonNode value) {
        Optional<EntryKind> kind = EntryKinds.of(path.get(0));
        if (kind.isEmpty()) {
            return PUBLIC_SECTIONS.contains(path.get(0)) ? value : Documents.text(masked(value.asString()));
        }
        List<String> field = path.stream().skip(2).toList();
        return kind.get()
                .secrets()
                .filter(fields -> !field.isEmpty() && fields.isSecret(field))
                .map(fields -> Documents.text(
                        fields.replaceSecrets(field, value.asString(), (name, secret) -> masked(secret))))
                .orElse(value);
    }

    private static String masked(String secret) {
        return REFERENCE_ALONE.matcher(secret).matches() ? secret : "[secret]";
    }

    @Override
    public String toString() {
        return "FileEdition" + written.propertyNames();
    }
}
