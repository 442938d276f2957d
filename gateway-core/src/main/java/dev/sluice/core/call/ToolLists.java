package dev.sluice.core.call;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.catalog.Catalog;
import dev.sluice.core.catalog.Tool;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.core.vault.NotConnectedException;
import dev.sluice.core.vault.Vault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Answers {@code tools/list}, by the same rules that {@link CallPath} calls by. */
public final class ToolLists {
    /** How long one of several sources may keep the others' tools waiting. */
    private static final Duration SOURCE_PATIENCE = Duration.ofSeconds(5);

    private final Vault vault;
    private final Catalog catalog;

    private record Listing(
            Server source, List<Tool> tools, @Nullable Throwable failure) {
        boolean isUnconnected() {
            return failure instanceof NotConnectedException;
        }
    }

    public ToolLists(Vault vault, Catalog catalog) {
        this.vault = vault;
        this.catalog = catalog;
    }

    /** What the caller may call, and the {@code connect} tool until they have consented. It fails only if every source does. */
    public CompletableFuture<List<JsonText>> visible(Visit visit, Set<Ability> abilities) {
        return Futures.all(visit.mount().sources().stream()
                        .map(source -> listing(visit, source, abilities))
                        .toList())
                .thenCompose(listings -> {
                    if (listings.stream().allMatch(listing -> listing.failure != null && !listing.isUnconnected())) {
                        return failedFuture(requireNonNull(listings.get(0).failure));
                    }
                    List<JsonText> tools = new ArrayList<>();
                    listings.forEach(listing -> offer(visit, listing, tools));
                    List<Server> unconnected = listings.stream()
                            .filter(Listing::isUnconnected)
                            .map(Listing::source)
                            .toList();
                    if (!unconnected.isEmpty()) {
                        tools.add(ConnectTool.definition(visit, unconnected));
                    }
                    return completedFuture(tools);
                });
    }

    /** All that a real server lists for the caller, for whoever decides what to switch on. */
    public CompletableFuture<List<Tool>> all(Visit visit) {
        return all(visit, visit.realServer().orElseThrow(), Set.of());
    }

    private CompletableFuture<List<Tool>> all(Visit visit, Server source, Set<Ability> abilities) {
        return vault.credential(visit.member().caller(), source)
                .thenCompose(credential -> catalog.list(visit.target(source, credential, abilities)));
    }

    private CompletableFuture<Listing> listing(Visit visit, Server source, Set<Ability> abilities) {
        CompletableFuture<Listing> listing = all(visit, source, abilities)
                .handle((tools, failure) -> failure == null
                        ? new Listing(source, tools, null)
                        : new Listing(source, List.of(), Futures.cause(failure)));
        if (visit.mount().sources().size() == 1) {
            return listing;
        }
        Problem late =
                Problem.upstream("'%s' did not list its tools in time.".formatted(source.name()), "Try again shortly.");
        return listing.completeOnTimeout(
                new Listing(source, List.of(), new ProblemException(late)),
                SOURCE_PATIENCE.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    private static void offer(Visit visit, Listing listing, List<JsonText> entries) {
        for (Tool tool : listing.tools) {
            for (ToolSetting setting :
                    visit.mount().offers(listing.source, tool.setting().name())) {
                if (setting.isOnFor(visit.member())) {
                    entries.add(new Tool(setting, tool.definition()).toJson());
                }
            }
        }
    }
}
