package dev.sluice.server.cli;

import dev.sluice.server.config.Configuration;
import dev.sluice.server.config.SetupException;
import dev.sluice.snowflake.account.AccountException;
import dev.sluice.snowflake.setup.Blueprint;
import dev.sluice.snowflake.setup.Comparison;
import dev.sluice.snowflake.setup.SnowflakeSide;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "snowflake",
        description = "A server's Snowflake side.",
        subcommands = {SnowflakeCommand.Plan.class, ApplyCommand.class, DoctorCommand.class})
final class SnowflakeCommand {
    private SnowflakeCommand() {}

    @Command(
            name = "plan",
            description = "Print the SQL that creates what the server's entry declares. It connects to nothing.")
    static final class Plan implements Runnable {
        @Mixin
        private Context context;

        @Parameters(paramLabel = "SERVER")
        private String name;

        @Override
        public void run() {
            Configuration configuration = context.configuration();
            context.out()
                    .print(Comparison.plan(
                            blueprint(configuration, name),
                            configuration.registry().publicUrl()));
            context.out().flush();
        }
    }

    static SnowflakeSide side(Configuration configuration, String name) {
        return Optional.ofNullable(configuration
                        .snowflake()
                        .get(Context.server(configuration.registry(), name).name()))
                .orElseThrow(() -> new SetupException("'%s' is not a Snowflake server, whose URL has the form %s"
                        .formatted(name, SnowflakeSide.URL_FORM)));
    }

    static Blueprint blueprint(Configuration configuration, String name) {
        return Optional.ofNullable(side(configuration, name).blueprint())
                .orElseThrow(() -> new SetupException(
                        "%s: '%s' declares nothing to create; add snowflake.warehouse and snowflake.tools"
                                .formatted(configuration.file().where(List.of("servers", name)), name)));
    }

    /** Turns what an account refuses into one line. */
    static <T> T reporting(Callable<T> work) throws Exception {
        try {
            return work.call();
        } catch (AccountException e) {
            throw new SetupException(String.valueOf(e.getMessage()));
        }
    }
}
