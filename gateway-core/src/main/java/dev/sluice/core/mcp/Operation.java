package dev.sluice.core.mcp;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods that take the call path. */
public enum Operation {
    TOOL("tools/call", null, "name"),
    PROMPT("prompts/get", Feature.PROMPTS, "name"),
    RESOURCE("resources/read", Feature.RESOURCES, "uri"),
    COMPLETION("completion/complete", Feature.COMPLETION, null),
    /** Decided and logged like the others. The upstream hears of it only while the client listens. */
    SUBSCRIPTION("resources/subscribe", Feature.RESOURCES, "uri");

    private static final Map<String, Operation> BY_METHOD =
            Stream.of(values()).collect(Collectors.toUnmodifiableMap(Operation::method, operation -> operation));

    private final String method;
    private final @Nullable Feature feature;
    private final @Nullable String subject;

    Operation(String method, @Nullable Feature feature, @Nullable String subject) {
        this.method = method;
        this.feature = feature;
        this.subject = subject;
    }

    public static @Nullable Operation of(String method) {
        return BY_METHOD.get(method);
    }

    public String method() {
        return method;
    }

    /** Null if every server has it. */
    public @Nullable Feature feature() {
        return feature;
    }

    /** The parameter that says what it is about, which the {@code Mcp-Name} header repeats. */
    public @Nullable String subject() {
        return subject;
    }
}
