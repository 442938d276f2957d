package dev.sluice.benchmarks;

import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Times the console's pages on the demo's gateway, with five million calls in its log. See docs/usage.md. */
final class Pages {
    private static final int CALLS = 5_000_000;
    private static final int BURST = 500_000;
    private static final int WARM_UP = 5;
    private static final int SAMPLES = 11;
    private static final Pattern CONFIGURATION = Pattern.compile("--config (\\S+)");
    private static final List<String> PATHS = List.of(
            "/metrics-overview?range=1h",
            "/metrics-overview?range=24h",
            "/metrics-overview?range=7d",
            "/metrics-overview?range=30d",
            "/metrics-overview?range=90d",
            "/metrics-overview?range=13mo",
            "/metrics-overview?range=90d&user=user7@example.com",
            "/metrics-overview?range=90d&team=team3&tool=run_sql",
            "/metrics-overview/report",
            "/calls",
            "/calls?user=user7@example.com",
            "/calls?outcome=upstream",
            "/calls?table=rare",
            "/calls?user=user7@example.com&table=t1&outcome=tool_error",
            "/calls?server=warehouse&tool=tool3",
            "/activity",
            "/policies");

    private final HttpClient browser = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();
    private final Proxy gateway;
    private final SeededLog log;

    private Pages(Proxy gateway, SeededLog log) {
        this.gateway = gateway;
        this.log = log;
    }

    static void run() throws Exception {
        int port = Loopback.freePort();
        Path output = Files.createTempFile("sluice-pages-", ".log");
        try (Proxy gateway = new Proxy(
                        URI.create("http://localhost:" + port),
                        output,
                        () -> CONFIGURATION.matcher(Files.readString(output)).find(),
                        "bin/sluice",
                        "demo",
                        "--port",
                        Integer.toString(port));
                SeededLog log = new SeededLog(storeOf(Files.readString(output)))) {
            new Pages(gateway, log).measure();
        } finally {
            Files.delete(output);
        }
    }

    private void measure() throws Exception {
        Instant end = Instant.now().minus(Duration.ofMinutes(5));
        rollUp(CALLS, 200, end.minus(Duration.ofDays(89)), Duration.ofDays(89));
        URI provider = send(HttpRequest.newBuilder(gateway.endpoint().resolve("/calls")))
                .uri();
        send(HttpRequest.newBuilder(provider)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString("user=pat")));
        System.out.println("\n| Page | First, ms | Median, ms | Slowest, ms |\n|---|--:|--:|--:|");
        for (String path : PATHS) {
            time(path);
        }
        time("/calls/" + log.number("SELECT min(id) FROM calls"));
        System.out.println();
        rollUp(BURST, 200, end, Duration.ofSeconds(50));
        rollUp(BURST, 1, end.plus(Duration.ofMinutes(1)), Duration.ofSeconds(50));
    }

    private void rollUp(int calls, int users, Instant start, Duration length) throws Exception {
        Duration before = gateway.cpu().minus(gateway.compiling());
        log.add(calls, users, start, length);
        log.awaitRollUps();
        double micros = gateway.cpu().minus(gateway.compiling()).minus(before).toNanos() / 1e3;
        System.out.printf(
                "Adding up %,d calls of %d users over %s: %.1f µs of CPU each%n", calls, users, length, micros / calls);
    }

    private void time(String path) throws Exception {
        URI url = gateway.endpoint().resolve(path);
        long[] millis = new long[WARM_UP + SAMPLES];
        for (int i = 0; i < millis.length; i++) {
            long start = System.nanoTime();
            if (!send(HttpRequest.newBuilder(url)).uri().equals(url)) {
                throw new IllegalStateException("Not signed in");
            }
            millis[i] = (System.nanoTime() - start) / 1_000_000;
        }
        Arrays.sort(millis, WARM_UP, millis.length);
        System.out.printf(
                "| `%s` | %d | %d | %d |%n", path, millis[0], millis[WARM_UP + SAMPLES / 2], millis[millis.length - 1]);
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> response =
                browser.send(request.header("Accept", "text/html").build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IllegalStateException("%s answered %d".formatted(response.uri(), response.statusCode()));
        }
        return response;
    }

    private static Path storeOf(String instructions) {
        MatchResult file =
                CONFIGURATION.matcher(instructions).results().findFirst().orElseThrow();
        return Path.of(file.group(1)).resolveSibling("data/sluice.db");
    }
}
