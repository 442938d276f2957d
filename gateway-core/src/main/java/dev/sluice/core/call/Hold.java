package dev.sluice.core.call;

/**
 * A reason why a person must see a call before it runs.
 *
 * @param key the same whenever the reason is; an approval covers only the keys that its approver was shown
 * @param reason a sentence for the approver and the agent
 */
public record Hold(String key, String reason) {}
