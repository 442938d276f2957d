package dev.sluice.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.admin.explain.ExplainService;
import dev.sluice.core.call.Rehearsal;
import dev.sluice.core.config.Maximums;
import dev.sluice.core.config.Values;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.MalformedJsonException;
import dev.sluice.core.json.RawJson;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.wiring.Gateway;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "explain", description = "Print what each stage would decide about a call, without running it.")
final class ExplainCommand implements Runnable {
    @Mixin
    private Context context;

    @Option(names = "--user", required = true, paramLabel = "EMAIL", description = "A person, or account:NAME.")
    private String user;

    @Option(names = "--server", required = true, paramLabel = "NAME")
    private String server;

    @Option(names = "--tool", required = true, paramLabel = "NAME")
    private String tool;

    @Option(names = "--args", paramLabel = "JSON", defaultValue = "{}", description = "The arguments, as an object.")
    private String arguments;

    @Override
    public void run() {
        try (Gateway gateway = context.gateway()) {
            Rehearsal.Report report = gateway.administration()
                    .explanations
                    .explain(new ExplainService.Question(
                            user,
                            server,
                            tool,
                            parse(gateway.installation().registry().max())));
            Table table = new Table("STAGE", "DECISION", "WHY");
            report.steps()
                    .forEach(step ->
                            table.add(step.stage(), Values.label(step.verdict()), String.join(" ", step.findings())));
            table.print(context.out());
            context.out()
                    .printf(
                            "%nThe call would %s.%n",
                            switch (report.verdict()) {
                                case PROCEED -> "run";
                                case HOLD -> "be held for approval";
                                case REFUSE -> "be refused";
                            });
        }
    }

    private RawJson parse(Maximums max) {
        try {
            return JsonReader.strict(max.jsonDepth()).read(arguments.getBytes(UTF_8), 1);
        } catch (MalformedJsonException e) {
            throw new SetupException("--args is not valid JSON: " + e.getMessage());
        }
    }
}
