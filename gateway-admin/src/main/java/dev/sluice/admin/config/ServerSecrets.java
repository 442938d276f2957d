package dev.sluice.admin.config;

import dev.sluice.core.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** In a server's authentication every value is a secret unless it is known not to be, so a new key cannot leak. */
final class ServerSecrets implements SecretFields {
    private static final Set<String> PUBLIC_KEYS = Set.of(
            "type",
            "name",
            "client_id",
            "client_auth",
            "authorize_url",
            "token_url",
            "scopes",
            "role",
            "user_match",
            "user",
            "account",
            "audience",
            "resource",
            "identity_provider",
            "agent",
            "session_scope");
    private static final List<String> URL = List.of("url");
    private static final Pattern ORIGIN = Pattern.compile("(?s)^((?:\\w+://)?[^/?#]*).*");

    @Override
    public boolean isSecret(List<String> path) {
        int keyAt = switch (path.get(0)) {
            case "auth" -> 1;
            case "auth_overrides" -> 2;
            default -> path.size();
        };
        return path.equals(URL) || (keyAt < path.size() && !PUBLIC_KEYS.contains(path.get(keyAt)));
    }

    @Override
    public String replaceSecrets(List<String> path, String text, BiFunction<List<String>, String, String> replacement) {
        return path.equals(URL)
                ? QuerySecrets.replace(text, (name, value) -> replacement.apply(List.of(name), value))
                : replacement.apply(path, text);
    }

    @Override
    public String destination(JsonNode server, List<String> path) {
        String origin = ORIGIN.matcher(text(server, "url")).replaceFirst("$1").toLowerCase(Locale.ROOT);
        JsonNode auth = server.path("auth");
        JsonNode own = path.size() > 2 && path.get(0).equals("auth_overrides")
                ? server.path("auth_overrides").path(path.get(1))
                : auth;
        return Json.array()
                .add(origin)
                .add(text(auth, "token_url"))
                .add(text(auth, "client_id"))
                .add(text(own, "token_url"))
                .add(text(own, "client_id"))
                .toString();
    }

    private static String text(JsonNode mapping, String key) {
        return mapping.path(key).asString("").strip();
    }
}
