package dev.sluice.core.identity;

/** What a credential is good for. Neither includes the other. */
public enum Scope {
    /** Calling tools, and connecting to their servers. */
    MCP,
    /** The administrative API. */
    API
}
