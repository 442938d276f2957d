package dev.sluice.snowflake.setup;

/** The types of tool in a specification, each with the grant that its object needs. */
public enum ToolType {
    SYSTEM_EXECUTE_SQL("", ""),
    CORTEX_ANALYST_MESSAGE("SELECT", "SEMANTIC VIEW"),
    CORTEX_SEARCH_SERVICE_QUERY("USAGE", "CORTEX SEARCH SERVICE"),
    CORTEX_AGENT_RUN("USAGE", "AGENT"),
    /** Its configuration says whether the object is a function or a procedure. */
    GENERIC("USAGE", ""),
    CODING_AGENT("", "");

    final String privilege;
    final String objectType;

    ToolType(String privilege, String objectType) {
        this.privilege = privilege;
        this.objectType = objectType;
    }

    boolean hasObject() {
        return !privilege.isEmpty();
    }
}
