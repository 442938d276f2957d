package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Times the command line and the API beside a serving gateway, at one size and at ten times that. */
final class Commands {
    private static final int COMMAND_RUNS = 3;
    private static final int REQUEST_RUNS = 31;
    private static final int SERVERS = 20;
    private static final int CALLS = 100_000;
    private static final List<String> LISTS =
            List.of("servers", "servers/warehouse", "rules", "calls", "calls?caller=user7@example.com", "activity");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, List<Double>> millis = new LinkedHashMap<>();

    private Commands() {}

    static void run(Upstream upstream) throws Exception {
        Commands commands = new Commands();
        for (int scale : List.of(1, 10)) {
            Row row = Rows.named("1kb").configured(Rows.crowd(SERVERS * scale));
            try (Sluice sluice = new Sluice(Benchmark.emptied("sluice"), upstream, row)) {
                sluice.seed(CALLS * scale, 200, Duration.ofDays(1));
                commands.timeCommands(sluice, CALLS * scale);
                commands.timeApi(sluice);
            }
        }
        System.out.println("| | Small, ms | Ten times that, ms |\n|---|--:|--:|");
        commands.millis.forEach((name, both) ->
                System.out.printf(Locale.ROOT, "| `%s` | %,.0f | %,.0f |%n", name, both.get(0), both.get(1)));
    }

    private void timeCommands(Sluice sluice, int calls) throws Exception {
        time("sluice check", COMMAND_RUNS, () -> sluice.command("check"));
        time("sluice token create", COMMAND_RUNS, () -> sluice.command("token", "create", "--user", Sluice.ADMIN));
        time("sluice pause", COMMAND_RUNS, () -> sluice.command("pause", "--server", "other1"));
        time("sluice export", COMMAND_RUNS, () -> sluice.command("export"));
        time("sluice calls export", 1, () -> {
            long lines = Program.run(
                    output -> new BufferedReader(new InputStreamReader(output, UTF_8))
                            .lines()
                            .count(),
                    sluice.commandLine("calls", "export"));
            if (lines != calls) {
                throw new IllegalStateException("%d calls were exported as %d lines".formatted(calls, lines));
            }
            return lines;
        });
        time(
                "sluice store backup",
                1,
                () -> sluice.command(
                        "store",
                        "backup",
                        Benchmark.emptied("backup").resolve("sluice.db").toString()));
    }

    private void timeApi(Sluice sluice) throws Exception {
        String bearer = "Bearer " + sluice.command("token", "create", "--user", Sluice.ADMIN, "--scope", "api");
        Function<String, HttpRequest.Builder> to =
                path -> HttpRequest.newBuilder(sluice.proxy().endpoint().resolve("/api/v1/" + path))
                        .header("Authorization", bearer);
        for (String path : LISTS) {
            time("GET /api/v1/" + path, REQUEST_RUNS, () -> send(to.apply(path)));
        }
        AtomicInteger added = new AtomicInteger();
        time(
                "PUT /api/v1/limits/NAME",
                REQUEST_RUNS,
                () -> send(to.apply("limits/added" + added.incrementAndGet())
                        .header("Content-Type", "application/json")
                        .PUT(HttpRequest.BodyPublishers.ofString("{\"calls\":60,\"every\":\"1m\"}"))));
    }

    private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) {
            throw new IllegalStateException("%s answered %s".formatted(response.uri(), response.body()));
        }
        return response.body();
    }

    private void time(String name, int runs, Callable<?> work) throws Exception {
        double[] taken = new double[runs];
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            work.call();
            taken[run] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(taken);
        millis.computeIfAbsent(name, any -> new ArrayList<>()).add(taken[runs / 2]);
    }
}
