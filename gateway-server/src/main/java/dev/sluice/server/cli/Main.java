package dev.sluice.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.admin.service.AdminException;
import dev.sluice.core.mcp.Product;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.server.config.SetupException;
import dev.sluice.store.database.StoreException;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "sluice",
        description = "An MCP gateway for Snowflake. To try it without an account: sluice demo",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = CommandLine.ScopeType.INHERIT)
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            InitCommand.class,
            CheckCommand.class,
            ExportCommand.class,
            ServeCommand.class,
            TokenCommand.class,
            UserCommand.class,
            ToolsCommand.class,
            SnowflakeCommand.class,
            CallsCommand.class,
            ApprovalsCommand.class,
            ExplainCommand.class,
            StoreCommand.class,
            KeyCommand.class,
            PauseCommands.Stop.class,
            PauseCommands.Resume.class);

    private static final char UNDECODABLE = 0xFFFD;

    private final Map<String, String> environment;

    private Main(Map<String, String> environment) {
        this.environment = environment;
    }

    public static void main(String[] arguments) {
        System.exit(run(commandLine(System.getenv(), arguments), arguments));
    }

    /** Neither a name that arrives garbled nor output that is lost may look like success. */
    static int run(CommandLine command, String... arguments) {
        if (String.join("", arguments).indexOf(UNDECODABLE) >= 0) {
            return fail(command, "an argument has characters that this locale cannot carry; set LC_ALL=C.UTF-8");
        }
        int exitCode = command.execute(arguments);
        return exitCode == 0 && command.getOut().checkError()
                ? fail(command, "the output could not be written")
                : exitCode;
    }

    /** If the arguments name a command, the others are left out: reading all their options takes a tenth of a start. */
    public static CommandLine commandLine(Map<String, String> environment, String... arguments) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        CommandLine main = new CommandLine(new Main(environment));
        (named.isEmpty() ? COMMANDS : named).forEach(main::addSubcommand);
        return reportingMistakes(main)
                .setOut(new PrintWriter(
                        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)),
                        true))
                .setErr(new PrintWriter(System.err, true, UTF_8))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    public static CommandLine reportingMistakes(CommandLine command) {
        return command.setExecutionExceptionHandler(Main::report);
    }

    Map<String, String> environment() {
        return environment;
    }

    /** What a user can mend is one line. Anything else is a fault, and keeps its stack trace. */
    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        if (failure instanceof SetupException
                || failure instanceof AdminException
                || failure instanceof StoreException
                || failure instanceof ProblemException
                || failure instanceof IOException
                || failure instanceof IllegalArgumentException) {
            return fail(command, String.valueOf(failure.getMessage()));
        }
        throw failure;
    }

    private static int fail(CommandLine command, String why) {
        command.getErr().println("sluice: " + why);
        return CommandLine.ExitCode.SOFTWARE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"sluice " + Product.VERSION};
        }
    }
}
