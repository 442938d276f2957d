package dev.sluice.core.mcp;

import dev.sluice.core.config.Values;

/** A list whose changes can be listened for. */
public enum Topic {
    TOOLS(Operation.TOOL),
    PROMPTS(Operation.PROMPT),
    RESOURCES(Operation.RESOURCE);

    private final Operation use;

    Topic(Operation use) {
        this.use = use;
    }

    public Operation use() {
        return use;
    }

    /** Its name among a server's capabilities. */
    public String capability() {
        return Values.label(this);
    }

    /** Its name in {@code subscriptions/listen}. */
    public String filter() {
        return capability() + "ListChanged";
    }

    public String notification() {
        return "notifications/" + capability() + "/list_changed";
    }
}
