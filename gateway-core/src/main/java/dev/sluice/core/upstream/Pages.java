package dev.sluice.core.upstream;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ListKind;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One list, read to its end, within bounds that an upstream which loops or never ends cannot pass. */
final class Pages {
    private static final int MAX_PAGES = 100;

    private final Requests requests;
    private final Target target;
    private final ListKind kind;
    private final List<RawJson> entries = new ArrayList<>();
    private final Set<String> cursors = new HashSet<>();

    Pages(Requests requests, Target target, ListKind kind) {
        this.requests = requests;
        this.target = target;
        this.kind = kind;
    }

    /** An entry may expose more than its upstream has, and a list that is not there is empty. */
    CompletableFuture<List<RawJson>> read() {
        return Failures.preparing(
                target,
                Futures.recover(
                        from(RawJson.EMPTY_OBJECT),
                        RpcException.class,
                        error -> kind != ListKind.TOOLS && error.code() == RpcException.METHOD_NOT_FOUND
                                ? completedFuture(List.of())
                                : failedFuture(error)));
    }

    private CompletableFuture<List<RawJson>> from(JsonText params) {
        return requests.send(target, link -> link.ask(kind.method(), params).result())
                .thenCompose(page -> {
                    if (!page.get(kind.member()).isArray()) {
                        throw bad("has no %s array".formatted(kind.member()));
                    }
                    entries.addAll(
                            target.withoutCredential(page.get(kind.member())).elements());
                    if (new ArrayText(entries).length() > target.max().upstreamMessage()) {
                        throw bad("is over the size limit of %s (max.upstream_message)"
                                .formatted(Units.formatBytes(target.max().upstreamMessage())));
                    }
                    String cursor = page.get("nextCursor").string();
                    if (cursor == null || cursor.isEmpty()) {
                        return completedFuture(entries);
                    }
                    if (!cursors.add(Digests.sha256(cursor)) || cursors.size() >= MAX_PAGES) {
                        throw bad("repeats a page or has more than %d of them".formatted(MAX_PAGES));
                    }
                    return from(new ObjectText().put("cursor", cursor));
                });
    }

    private ProblemException bad(String how) {
        return new ProblemException(Problem.upstream(
                "The %s list of '%s' %s."
                        .formatted(Values.label(kind.use()), target.server().name(), how),
                "Tell the team that runs Sluice."));
    }
}
