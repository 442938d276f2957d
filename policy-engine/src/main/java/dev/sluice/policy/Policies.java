package dev.sluice.policy;

import dev.sluice.core.config.Section;
import dev.sluice.core.registry.Registry;

/** All that decides calls beyond who may use which tool. */
public record Policies() {
    public static Policies read(Section root, Registry registry) {
        return new Policies();
    }
}
