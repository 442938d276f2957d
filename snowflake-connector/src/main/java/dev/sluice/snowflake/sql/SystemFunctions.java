package dev.sluice.snowflake.sql;

import java.util.Set;

/** The {@code SYSTEM$} functions that only report. The others cancel queries, change settings or show secrets. */
final class SystemFunctions {
    static final String PREFIX = "SYSTEM$";

    /** Their first argument names a table or a stream. */
    static final Set<String> ABOUT_A_TABLE = Set.of(
            "SYSTEM$CLUSTERING_DEPTH",
            "SYSTEM$CLUSTERING_INFORMATION",
            "SYSTEM$CLUSTERING_RATIO",
            "SYSTEM$LAST_CHANGE_COMMIT_TIME",
            "SYSTEM$STREAM_GET_TABLE_TIMESTAMP",
            "SYSTEM$STREAM_HAS_DATA",
            "SYSTEM$EXTERNAL_TABLE_PIPE_STATUS");

    /** They name no table. */
    static final Set<String> GENERAL = Set.of(
            "SYSTEM$TYPEOF",
            "SYSTEM$CURRENT_USER_TASK_NAME",
            "SYSTEM$EXPLAIN_JSON_TO_TEXT",
            "SYSTEM$PIPE_STATUS",
            "SYSTEM$GET_TAG_ALLOWED_VALUES",
            "SYSTEM$BEHAVIOR_CHANGE_BUNDLE_STATUS",
            "SYSTEM$SHOW_ACTIVE_BEHAVIOR_CHANGE_BUNDLES");

    private SystemFunctions() {}

    static boolean isHarmless(String name) {
        return GENERAL.contains(name) || ABOUT_A_TABLE.contains(name) || name.equals("SYSTEM$GET_TAG");
    }
}
