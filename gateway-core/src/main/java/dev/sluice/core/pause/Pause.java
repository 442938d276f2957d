package dev.sluice.core.pause;

import dev.sluice.core.identity.User;
import dev.sluice.core.problem.Problem;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is stopped. Each null stands for all.
 *
 * @param tool the upstream's name for it
 * @param user by name, so that somebody can be stopped before their first call
 */
public record Pause(
        @Nullable String server,
        @Nullable String tool,
        @Nullable String user) {
    public Pause {
        if (server == null && tool == null && user == null) {
            throw new IllegalArgumentException("Name a server, a tool or a user.");
        }
    }

    /** With no tool, whether all of the server's tools are stopped for the user. */
    public boolean covers(String callServer, @Nullable String callTool, User caller) {
        return (server == null || server.equals(callServer))
                && (tool == null || tool.equals(callTool))
                && (user == null || user.equals(caller.name()));
    }

    /** As in "tool 'run_sql' of server 'warehouse' for ana@example.com". */
    public String describe() {
        String what = Stream.of(
                        tool == null ? null : "tool '" + tool + "'", server == null ? null : "server '" + server + "'")
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" of "));
        return user == null ? what : what.isEmpty() ? "user " + user : what + " for " + user;
    }

    public Problem problem(Problem.Fate fate) {
        return new Problem(
                Problem.Reason.POLICY,
                fate,
                "An administrator has paused %s.".formatted(describe()),
                "Do not retry or work around it. Ask the team that runs Sluice when it will resume.");
    }
}
