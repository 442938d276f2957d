package dev.sluice.admin.console.servers;

import dev.sluice.admin.console.PageRequest;
import dev.sluice.core.config.Values;
import dev.sluice.core.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The fields of a credential. All are on the page, and the stylesheet shows those of the chosen type. */
public record AuthForm(List<String> types, List<Key> keys) {
    public static final Map<String, String> LABELS = Map.of(
            "none", "None",
            "oauth", "OAuth: each person connects",
            "header", "A header, such as an API key",
            "client_credentials", "OAuth client credentials",
            "token_exchange", "Token exchange from an identity provider",
            "pat", "Snowflake programmatic access token",
            "key_pair", "Snowflake key pair");

    private static final String CLIENTS = "oauth client_credentials token_exchange";
    private static final List<Key> KEYS = List.of(
            new Key("name", "Header", Input.TEXT, "header", "Authorization, if left empty."),
            new Key("value", "Value", Input.SECRET, "header", "With its scheme, as in Bearer abc123."),
            new Key("identity_provider", "Identity provider", Input.TEXT, "token_exchange", ""),
            new Key("client_id", "Client id", Input.TEXT, CLIENTS, ""),
            new Key("client_secret", "Client secret", Input.SECRET, CLIENTS, ""),
            new Key("role", "Role", Input.TEXT, "oauth token_exchange", "Optional. The Snowflake role to ask for."),
            new Key("authorize_url", "Authorization URL", Input.TEXT, "oauth", "Found from the server, if left empty."),
            new Key("token_url", "Token URL", Input.TEXT, CLIENTS, "For OAuth, found from the server if left empty."),
            new Key("scopes", "Scopes", Input.LIST, CLIENTS, "Optional. Apart by commas."),
            new Key("user", "Snowflake user", Input.TEXT, "pat key_pair", ""),
            new Key("token", "Token", Input.SECRET, "pat", ""),
            new Key("private_key", "Private key", Input.SECRET_LINES, "key_pair", "RSA, in PKCS #8 PEM."),
            new Key("passphrase", "Passphrase", Input.SECRET, "key_pair", "If the key is encrypted."));

    static final AuthForm ANY = new AuthForm(
            List.of("none", "oauth", "header", "client_credentials", "token_exchange", "pat", "key_pair"), KEYS);
    static final AuthForm SNOWFLAKE = new AuthForm(
            List.of("oauth", "token_exchange", "pat", "key_pair"), without("authorize_url", "token_url", "scopes"));
    static final AuthForm OVERRIDE =
            new AuthForm(List.of("header", "client_credentials", "pat", "key_pair"), without("token_url"));

    public enum Input {
        TEXT,
        LIST,
        SECRET,
        SECRET_LINES
    }

    /** The types that have it are apart by spaces. */
    public record Key(String name, String label, Input input, String types, String hint) {
        public String field() {
            return "auth." + name;
        }

        public boolean isSecret() {
            return input == Input.SECRET || input == Input.SECRET_LINES;
        }
    }

    public static String typeOf(JsonNode auth) {
        return auth.path("type").asString("").strip().toLowerCase(Locale.ROOT);
    }

    /** While the type stays, so do a secret that is left empty and the keys that have no field. */
    JsonNode read(PageRequest request, JsonNode saved) {
        String type = request.field(
                "auth.type",
                typed -> !typed.isEmpty() && typed.equals(typeOf(saved))
                        ? typed
                        : Values.existing("type", typed, Set.copyOf(types)));
        JsonNode kept = type.equals(typeOf(saved)) ? saved : Json.object().put("type", type);
        FormPatch form = new FormPatch(request, Json.object().set("auth", kept));
        for (Key key : keys) {
            if (!List.of(key.types.split(" ", -1)).contains(type)) {
                continue;
            }
            if (key.input == Input.LIST) {
                form.lists(key.field());
            } else if (!key.isSecret()
                    || !request.field(key.field()).isEmpty()
                    || request.isChecked("remove:" + key.field())) {
                form.text(key.field());
            }
        }
        return form.applied().path("auth");
    }

    private static List<Key> without(String... names) {
        return KEYS.stream().filter(key -> !List.of(names).contains(key.name)).toList();
    }
}
