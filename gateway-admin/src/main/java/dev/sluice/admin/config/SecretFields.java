package dev.sluice.admin.config;

import java.util.List;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;

/** Where the entries of one kind hold secrets, and where those are sent. Paths start inside the entry. */
interface SecretFields {
    boolean isSecret(List<String> path);

    /** Replaces each secret in the text of a secret field, given the path that names it. Most fields are one secret. */
    default String replaceSecrets(
            List<String> path, String text, BiFunction<List<String>, String, String> replacement) {
        return replacement.apply(path, text);
    }

    /**
     * Changes whenever the secret at that path would go somewhere new. The empty path stands for the whole entry.
     *
     * @param entry with the values of its secrets in place
     */
    String destination(JsonNode entry, List<String> path);
}
