package dev.sluice.core.mcp;

/** What a server's entry may {@code expose} besides its tools. */
public enum Feature {
    PROMPTS,
    RESOURCES,
    COMPLETION,
    LOGGING,
    ELICITATION,
    SAMPLING,
    ROOTS
}
