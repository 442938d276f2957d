package dev.sluice.server.cli;

import dev.sluice.core.activity.Actor;
import dev.sluice.core.pause.Pause;
import dev.sluice.server.wiring.Gateway;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The stop button in an incident. Both commands work on the store, with the gateway up or down. */
final class PauseCommands {
    private PauseCommands() {}

    static final class What {
        @Option(names = "--server", paramLabel = "NAME")
        private @Nullable String server;

        @Option(
                names = "--tool",
                paramLabel = "NAME",
                description = "On every server, unless --server or SERVER/TOOL names one.")
        private @Nullable String tool;

        @Option(names = "--user", paramLabel = "EMAIL", description = "A person, or account:NAME.")
        private @Nullable String user;

        Pause pause() {
            return new Pause(server, tool, user);
        }
    }

    @Command(
            name = "pause",
            description =
                    "Refuse the calls that match all that is named, stop those that are running, and void unused grants.")
    static final class Stop implements Runnable {
        @Mixin
        private Context context;

        @Mixin
        private What what;

        @Option(names = "--reason", defaultValue = "", description = "For the activity log.")
        private String reason;

        @Override
        public void run() {
            Pause wanted = what.pause();
            try (Gateway gateway = context.gatewayInAnIncident()) {
                context.out()
                        .printf(
                                "Paused %s.%n",
                                gateway.administration()
                                        .pauses
                                        .pause(Actor.COMMAND_LINE, wanted, reason)
                                        .pause()
                                        .describe());
            }
        }
    }

    @Command(name = "resume", description = "End a pause, named as it was made.")
    static final class Resume implements Runnable {
        @Mixin
        private Context context;

        @Mixin
        private What what;

        @Override
        public void run() {
            Pause wanted = what.pause();
            try (Gateway gateway = context.gatewayInAnIncident()) {
                context.out()
                        .printf(
                                "Resumed %s.%n",
                                gateway.administration()
                                        .pauses
                                        .resume(Actor.COMMAND_LINE, wanted)
                                        .describe());
            }
        }
    }
}
