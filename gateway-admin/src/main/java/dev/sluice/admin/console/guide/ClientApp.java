package dev.sluice.admin.console.guide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.config.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;

/** The clients that the guide covers. Each has two files beside this class: a line of advice, then the snippet. */
public enum ClientApp {
    CLAUDE_CODE("Claude Code"),
    VS_CODE("VS Code"),
    CLAUDE_DESKTOP("Claude Desktop"),
    CURSOR("Cursor"),
    WINDSURF("Windsurf"),
    CODEX("Codex"),
    PYTHON("Python"),
    TYPESCRIPT("TypeScript");

    private final String title;

    public record Recipe(String advice, String snippet) {
        Recipe about(String server, URI url) {
            return new Recipe(advice, snippet.replace("{{name}}", server).replace("{{url}}", url.toString()));
        }
    }

    ClientApp(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    Recipe recipe(boolean byToken) {
        String file = "%s-%s.txt".formatted(Values.label(this), byToken ? "token" : "sign-in");
        try (InputStream text = requireNonNull(ClientApp.class.getResourceAsStream(file))) {
            String[] parts = new String(text.readAllBytes(), UTF_8).split("\\R", 2);
            return new Recipe(parts[0], parts[1].strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
