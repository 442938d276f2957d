package dev.sluice.core.mcp;

import dev.sluice.core.config.Values;
import dev.sluice.core.json.RawJson;
import java.util.Optional;
import java.util.stream.Stream;

/** The severities of {@code notifications/message}, from the least. */
public enum LogLevel {
    DEBUG,
    INFO,
    NOTICE,
    WARNING,
    ERROR,
    CRITICAL,
    ALERT,
    EMERGENCY;

    public static LogLevel askedFor(RawJson level) {
        return find(level)
                .orElseThrow(() -> RpcException.invalidParams("The log level must be one from debug to emergency."));
    }

    /** Whether somebody who asked for this level wants the message that has these parameters. */
    public boolean admits(RawJson message) {
        return find(message.get("level"))
                .filter(level -> level.compareTo(this) >= 0)
                .isPresent();
    }

    private static Optional<LogLevel> find(RawJson name) {
        return Stream.of(values())
                .filter(level -> Values.label(level).equals(name.string()))
                .findFirst();
    }
}
