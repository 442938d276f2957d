package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Exchange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What the sandbox has received: the latest requests and calls in full, and counts of all of them. */
final class Journal {
    private static final int MAX_METHODS = 100;
    private static final int MAX_METHOD_LENGTH = 100;

    private final Latest<ReceivedRequest> requests = new Latest<>();
    private final Latest<ReceivedCall> calls = new Latest<>();
    private final Map<String, Integer> methods = new HashMap<>();
    private int refreshes;

    synchronized void note(Exchange exchange) {
        requests.add(
                new ReceivedRequest(exchange.method(), exchange.path(), exchange.headers(), exchange.body()), exchange);
    }

    synchronized void note(Exchange exchange, Caller caller, String tool, JsonNode arguments) {
        calls.add(new ReceivedCall(caller.user(), caller.role().name(), tool, arguments, exchange.headers()), exchange);
    }

    synchronized void countMethod(String method) {
        if (methods.containsKey(method) || (methods.size() < MAX_METHODS && method.length() < MAX_METHOD_LENGTH)) {
            methods.merge(method, 1, Integer::sum);
        }
    }

    synchronized void countRefresh() {
        refreshes++;
    }

    synchronized List<ReceivedRequest> requests() {
        return requests.list();
    }

    synchronized List<ReceivedCall> calls() {
        return calls.list();
    }

    synchronized int count(String method) {
        return methods.getOrDefault(method, 0);
    }

    synchronized int refreshes() {
        return refreshes;
    }

    synchronized void clear() {
        requests.clear();
        calls.clear();
        methods.clear();
        refreshes = 0;
    }

    /** Drops the oldest entries once the requests behind them add up to the budget. */
    private static final class Latest<T> {
        private static final int BUDGET = 16 << 20;
        private static final int OVERHEAD = 2048;

        private record Weighed<V>(V value, int weight) {}

        private final Deque<Weighed<T>> entries = new ArrayDeque<>();
        private long total;

        void add(T value, Exchange source) {
            int weight = OVERHEAD
                    + source.path().length()
                    + source.headers().toString().length()
                    + source.body().length();
            entries.add(new Weighed<>(value, weight));
            total += weight;
            while (total > BUDGET) {
                total -= entries.remove().weight();
            }
        }

        List<T> list() {
            return entries.stream().map(Weighed::value).toList();
        }

        void clear() {
            entries.clear();
            total = 0;
        }
    }
}
