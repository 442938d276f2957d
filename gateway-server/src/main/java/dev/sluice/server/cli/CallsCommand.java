package dev.sluice.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.admin.calls.CallJson;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.User;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.log.Outcome;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.wiring.Installation;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "calls", description = "The call log.", subcommands = CallsCommand.Export.class)
final class CallsCommand {
    @Command(name = "export", description = "Print calls as JSON Lines, oldest first.")
    static final class Export implements Runnable {
        private static final int CHECK_OUTPUT_EVERY = 1_000;

        @Mixin
        private Context context;

        @Option(
                names = "--since",
                paramLabel = "TIME",
                description = "2027-01-31, 2027-01-31T09:00:00Z, or a time ago such as 2h.")
        private @Nullable String since;

        @Option(names = "--until", paramLabel = "TIME", description = "The same forms. A date is its midnight in UTC.")
        private @Nullable String until;

        @Option(
                names = {"--user", "--caller"},
                paramLabel = "EMAIL",
                description = "A person, or account:NAME.")
        private @Nullable String caller;

        @Option(names = "--server", paramLabel = "NAME")
        private @Nullable String server;

        @Option(names = "--tool", paramLabel = "NAME", description = "The upstream's name for it, not an alias.")
        private @Nullable String tool;

        @Option(names = "--outcome", paramLabel = "OUTCOME", description = "Such as ok, tool_error or outcome_unknown.")
        private @Nullable String outcome;

        @Option(
                names = "--table",
                paramLabel = "NAME",
                description = "A table that was read, such as PAYMENTS or PROD.FINANCE.PAYMENTS.")
        private @Nullable String table;

        private long written;

        @Override
        public void run() {
            CallHistory.Filter filter = new CallHistory.Filter(
                    since == null ? null : Context.parse("--since", since, Export::time),
                    until == null ? null : Context.parse("--until", until, Export::time),
                    caller == null ? null : Context.parse("--user", caller, Export::userName),
                    server,
                    tool,
                    outcome == null ? null : Context.parse("--outcome", outcome, Values.oneOf(Outcome.class)),
                    table);
            try (Installation installation = context.open()) {
                installation.store().history().forEach(filter, this::write);
            }
            requireWritten();
        }

        private void write(LoggedCall call) {
            context.out().append(new String(CallJson.of(call).toBytes(), UTF_8)).append('\n');
            if (++written % CHECK_OUTPUT_EVERY == 0) {
                requireWritten();
            }
        }

        /** Flushes. An export that a full disk cut short must not look complete. */
        private void requireWritten() {
            if (context.out().checkError()) {
                throw new SetupException("The export stopped, because its output could not be written.");
            }
        }

        /** The account need not exist any more. */
        private static String userName(String written) {
            int nameAt = User.ACCOUNT_PREFIX.length();
            return written.regionMatches(true, 0, User.ACCOUNT_PREFIX, 0, nameAt)
                    ? User.ACCOUNT_PREFIX + written.substring(nameAt)
                    : User.email(written);
        }

        private static Instant time(String written) {
            return Units.instant(written, Instant.now());
        }
    }
}
