package dev.sluice.server.cli;

import dev.sluice.core.config.Values;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.wiring.Gateway;
import dev.sluice.server.wiring.Installation;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command shares: the {@code --config} option, the environment and the two outputs. */
final class Context {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            defaultValue = "${env:SLUICE_CONFIG:-sluice.yaml}",
            description = "The configuration file (default: sluice.yaml, or SLUICE_CONFIG).")
    private Path file;

    Path file() {
        return file;
    }

    Map<String, String> environment() {
        return ((Main) command.root().userObject()).environment();
    }

    ConfigFile configFile() {
        return new ConfigFile(file, environment());
    }

    Configuration configuration() {
        return Configuration.read(configFile());
    }

    Installation open() {
        return new Installation(configuration());
    }

    /** With all its services, but not listening. */
    Gateway gateway() {
        return new Gateway(configuration(), environment());
    }

    Installation openInAnIncident() {
        return despiteABadFile(Installation::new);
    }

    Gateway gatewayInAnIncident() {
        return despiteABadFile(configuration -> new Gateway(configuration, environment()));
    }

    /** A running gateway outlives a bad edit, so the commands that stop things must too. */
    private <T> T despiteABadFile(Function<Configuration, T> opener) {
        try {
            return opener.apply(configuration());
        } catch (SetupException bad) {
            Configuration process = Configuration.readProcessSettings(file, environment());
            if (!process.settings().mayHaveStore()) {
                throw bad;
            }
            err().println("warning: " + bad.getMessage());
            T opened = opener.apply(process);
            err().println("Going on with the file's process settings and the configuration that was last published.");
            return opened;
        }
    }

    /** For the result alone, so that it can be piped. */
    PrintWriter out() {
        return command.commandLine().getOut();
    }

    PrintWriter err() {
        return command.commandLine().getErr();
    }

    /** Reads an option's value as the configuration would, and names the option if it will not do. */
    static <T> T parse(String option, String value, Function<String, T> parser) {
        try {
            return parser.apply(value);
        } catch (IllegalArgumentException e) {
            throw new SetupException(option + ": " + e.getMessage());
        }
    }

    static Server server(Registry registry, String name) {
        return Values.reference("server", registry.servers()).apply(name);
    }
}
