package dev.sluice.policy.sql;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.call.ToolCall;
import dev.sluice.core.call.UndecidedCalls;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.config.Section;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.sql.Estimator;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.UnknownCostException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class EstimatesTest {
    private static final SqlFacts QUERY = new SqlFacts("select 1", SqlFacts.Kind.QUERY, null, false);

    private final Registry registry = Section.read(
            Json.MAPPER.readTree("{\"servers\":{\"s\":{\"url\":\"https://example.com/mcp\"}}}"),
            root -> Registry.read(root, new PublicUrl("http://localhost"), List.of()));

    @Test
    void aRequestThatIsDecidedAgainDoesNotAskAgainButTheNextOneDoes() {
        AtomicInteger asked = new AtomicInteger();
        Estimator failing = (target, query) -> failedFuture(new UnknownCostException("try " + asked.incrementAndGet()));
        Estimates estimates = new Estimates(null, failing, new Unchanging(), InstantSource.fixed(Instant.EPOCH));
        ToolCall request = request();

        for (ToolCall attempt : List.of(request, request, request())) {
            assertThat(estimates.of(attempt, QUERY)).isCompletedExceptionally();
        }

        assertThat(asked).hasValue(2);
    }

    private ToolCall request() {
        return UndecidedCalls.authorized(UndecidedCalls.to(registry, "s", "run_sql", "{}"));
    }

    private static final class Unchanging implements Revisions {
        @Override
        public long known() {
            return 0;
        }

        @Override
        public CompletableFuture<Void> confirm(long revision) {
            return completedFuture(null);
        }

        @Override
        public void onChange(Consumer<Change> listener) {}
    }
}
