package dev.sluice.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Measures one row. */
final class Trial {
    static final String HEADING = """
            | Row | nginx µs | Sluice µs | Ratio | Calls/s | 1 connection: nginx µs | Sluice µs | Ratio \
            | Added p50 ms | Added p99 ms | Peak MB | Ready s |
            |---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|""";

    /** The JVM is warm once its compilers take less than this share of a run. */
    private static final double WARM_SHARE = 0.02;

    record Effort(Duration run, int rounds, int maxWarmUps) {
        /** A run of each proxy makes five seconds, so that every round pays for one turn of the roll-ups. */
        private static final Duration RUN = Duration.ofMillis(2_500);

        static final Effort FULL = new Effort(RUN, 3, 30);
        static final Effort QUICK = new Effort(RUN, 1, 20);
    }

    private final Row row;
    private final Effort effort;
    private final Proxy nginx;
    private final Sluice sluice;
    private final Clients clients;

    Trial(Row row, Effort effort, Proxy nginx, Sluice sluice) throws Exception {
        this.row = row;
        this.effort = effort;
        this.nginx = nginx;
        this.sluice = sluice;
        this.clients = new Clients(row, sluice);
    }

    /** The row's line of the table. */
    String measure() throws Exception {
        boolean warm = warmUp();
        Comparison busy = compare(Load.Shape.BUSY);
        Comparison single = compare(Load.Shape.SINGLE);
        Comparison paced = compare(Load.Shape.PACED);
        return String.format(
                Locale.ROOT,
                "| %s | %s | %,.0f | %s | %.2f | %.2f | %d | %.1f |",
                warm ? row.name() : row.name() + " (still compiling)",
                cpu(busy),
                busy.ofSluice(Sample::callsPerSecond),
                cpu(single),
                paced.addedMillis(0.5),
                paced.addedMillis(0.99),
                sluice.proxy().peakResidentBytes() / 1_000_000,
                sluice.proxy().startUp().toMillis() / 1e3);
    }

    private static String cpu(Comparison runs) {
        double bare = runs.ofNginx(Sample::cpuMicrosPerCall);
        double governed = runs.ofSluice(Sample::cpuMicrosPerCall);
        return String.format(Locale.ROOT, "%.1f | %.1f | %.2f", bare, governed, governed / bare);
    }

    private boolean warmUp() throws Exception {
        throughNginx(Load.Shape.BUSY);
        for (int run = 0; run < effort.maxWarmUps(); run++) {
            Duration before = sluice.proxy().compiling();
            Sample sample = throughSluice(Load.Shape.BUSY);
            if (sluice.proxy().compiling().minus(before).toNanos()
                    < WARM_SHARE * sample.cpu().toNanos()) {
                return true;
            }
        }
        return false;
    }

    private Comparison compare(Load.Shape shape) throws Exception {
        List<Sample> bare = new ArrayList<>();
        List<Sample> governed = new ArrayList<>();
        for (int round = 0; round < effort.rounds(); round++) {
            // What Sluice does in the background during nginx's turn is charged to the calls that it has just served.
            Duration before = sluice.proxy().cpu();
            Sample served = throughSluice(shape);
            bare.add(throughNginx(shape));
            governed.add(served.costing(sluice.proxy().cpu().minus(before)));
        }
        return new Comparison(bare, governed);
    }

    private Sample throughNginx(Load.Shape shape) throws Exception {
        return new Load(nginx, clients, row.question(), row.question().answer(), shape).run(effort.run());
    }

    private Sample throughSluice(Load.Shape shape) throws Exception {
        Question question = row.question();
        long before = sluice.lastCall();
        Sample sample = new Load(
                        sluice.proxy(), clients, question, row.rewrite().apply(question.answer()), shape)
                .run(effort.run());
        long logged = sluice.callsAfter(before);
        if (logged != (question.tool() == null ? 0 : sample.calls())) {
            throw new IllegalStateException(
                    "%d requests left %d rows in the call log".formatted(sample.calls(), logged));
        }
        return sample;
    }
}
