package dev.sluice.core.identity;

import java.util.Set;

/** A caller, with the teams that one snapshot of the configuration puts them in. */
public record Member(Caller caller, Set<String> teams) {
    public User user() {
        return caller.user();
    }
}
