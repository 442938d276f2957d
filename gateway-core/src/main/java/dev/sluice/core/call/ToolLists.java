package dev.sluice.core.call;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.catalog.Catalog;
import dev.sluice.core.catalog.Tool;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.vault.NotConnectedException;
import dev.sluice.core.vault.Vault;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Answers {@code tools/list}, by the same rules that {@link CallPath} calls by. */
public final class ToolLists {
    private final Vault vault;
    private final Catalog catalog;

    public ToolLists(Vault vault, Catalog catalog) {
        this.vault = vault;
        this.catalog = catalog;
    }

    /** What the caller may call, or the {@code connect} tool until they have consented. */
    public CompletableFuture<List<JsonText>> visible(Visit visit, Set<Ability> abilities) {
        return Futures.recover(
                all(visit, abilities)
                        .thenApply(tools -> tools.stream()
                                .filter(tool -> tool.setting().isOnFor(visit.member()))
                                .map(Tool::toJson)
                                .toList()),
                NotConnectedException.class,
                notConnected -> completedFuture(List.of(ConnectTool.definition(visit))));
    }

    /** All that the upstream lists for the caller, for whoever decides what to switch on. */
    public CompletableFuture<List<Tool>> all(Visit visit) {
        return all(visit, Set.of());
    }

    private CompletableFuture<List<Tool>> all(Visit visit, Set<Ability> abilities) {
        return vault.credential(visit.member().caller(), visit.server())
                .thenCompose(credential -> catalog.list(visit.target(credential, abilities)));
    }
}
