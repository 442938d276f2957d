package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** The real program, with no account. Its one MCP server is called {@code warehouse}. */
public final class Codex {
    private final Path program = Workstation.fromNpm("codex");
    private final Workstation workstation;

    public Codex(Workstation workstation) throws IOException {
        Path home = Files.createDirectory(workstation.home().resolve(".codex"));
        Files.writeString(home.resolve("config.toml"), """
                check_for_update_on_startup = false
                analytics.enabled = false
                features.plugins = false
                """);
        this.workstation = workstation.set("CODEX_HOME", home);
    }

    public String run(Object... arguments) throws IOException, InterruptedException {
        return workstation.run(program, arguments);
    }

    public void add(URI url, String token) throws IOException, InterruptedException {
        workstation.set("SLUICE_TOKEN", token);
        run("mcp", "add", "warehouse", "--url", url, "--bearer-token-env-var", "SLUICE_TOKEN");
    }

    /** Holds one conversation with the model, to its end. */
    public void converse(StubModel model) throws IOException, InterruptedException {
        assertThat(run(
                        "exec",
                        "--skip-git-repo-check",
                        "--model=stub",
                        "--config=model_provider=stub",
                        "--config=model_providers.stub={name='stub', base_url='%s'}".formatted(model.url()),
                        "--config=mcp_servers.warehouse.required=true",
                        "--config=mcp_servers.warehouse.startup_timeout_sec=60",
                        "--config=mcp_servers.warehouse.default_tools_approval_mode=approve",
                        "Go."))
                .contains(StubModel.LAST_WORD);
    }
}
