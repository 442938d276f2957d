package dev.sluice.policy.scope;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;

/** Whether a rule or a limit acts, or only has the call log note what it would have done. */
public enum Mode {
    ENFORCE,
    REPORT;

    public static Mode read(Section policy) {
        return policy.get("mode", Values.oneOf(Mode.class), ENFORCE);
    }
}
