package dev.sluice.sandbox.warehouse;

import java.util.Arrays;
import java.util.Optional;

/** The account's roles, each with the regions whose rows it sees. */
public enum Role {
    ANALYST_EMEA("EMEA"),
    ANALYST_AMER("AMER"),
    ANALYST_APAC("APAC"),
    GOVERNANCE("EMEA,AMER,APAC,TEST"),
    PLATFORM("TEST"),
    /** Also the rows of every role that a statement has created: none. */
    PUBLIC("");

    final String regions;

    Role(String regions) {
        this.regions = regions;
    }

    public static Optional<Role> named(String name) {
        return Arrays.stream(values()).filter(role -> role.name().equals(name)).findFirst();
    }

    public boolean mayUseAgent() {
        return this == ANALYST_EMEA || this == GOVERNANCE;
    }

    boolean seesPersonalData() {
        return this != PLATFORM && this != PUBLIC;
    }
}
