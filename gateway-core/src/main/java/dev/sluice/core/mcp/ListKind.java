package dev.sluice.core.mcp;

import java.util.Optional;
import java.util.stream.Stream;

/** The lists that a server has. */
public enum ListKind {
    TOOLS("tools/list", "tools", "name", Operation.TOOL),
    PROMPTS("prompts/list", "prompts", "name", Operation.PROMPT),
    RESOURCES("resources/list", "resources", "uri", Operation.RESOURCE),
    TEMPLATES("resources/templates/list", "resourceTemplates", "uriTemplate", Operation.RESOURCE);

    private final String method;
    private final String member;
    private final String key;
    private final Operation use;

    ListKind(String method, String member, String key, Operation use) {
        this.method = method;
        this.member = member;
        this.key = key;
        this.use = use;
    }

    public static Optional<ListKind> of(String method) {
        return Stream.of(values()).filter(kind -> kind.method.equals(method)).findFirst();
    }

    public String method() {
        return method;
    }

    /** The member of the result that holds the entries. */
    public String member() {
        return member;
    }

    /** The member of an entry that tells it from the others. */
    public String key() {
        return key;
    }

    /** How an entry is used. */
    public Operation use() {
        return use;
    }
}
