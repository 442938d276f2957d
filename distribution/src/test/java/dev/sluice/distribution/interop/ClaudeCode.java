package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/** The real program, with no account. Its one MCP server is called {@code warehouse}. */
public final class ClaudeCode {
    private final Path program = Workstation.fromNpm("claude");
    private final Workstation workstation;

    public ClaudeCode(Workstation workstation) {
        this.workstation = workstation
                .set("CLAUDE_CONFIG_DIR", workstation.home().resolve(".claude"))
                .set("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", 1)
                .set("ENABLE_TOOL_SEARCH", false);
    }

    public String run(Object... arguments) throws IOException, InterruptedException {
        return workstation.run(program, arguments);
    }

    public void add(URI url, String token) throws IOException, InterruptedException {
        run("mcp", "add", "--transport", "http", "warehouse", url, "--header", "Authorization: Bearer " + token);
    }

    /** Holds one conversation with the model, to its end. */
    public void converse(StubModel model) throws IOException, InterruptedException {
        workstation.set("ANTHROPIC_BASE_URL", model.url()).set("ANTHROPIC_API_KEY", "unused");
        assertThat(run("--print", "Go.", "--allowedTools", "mcp__warehouse")).contains(StubModel.LAST_WORD);
    }
}
