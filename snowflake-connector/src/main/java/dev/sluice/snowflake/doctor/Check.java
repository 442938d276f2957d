package dev.sluice.snowflake.doctor;

import java.util.List;

/** One finding. Nothing in it is a secret. */
public record Check(String name, Status status, String cause, List<String> sql) {
    public enum Status {
        PASS,
        FAIL,
        COULD_NOT_RUN
    }
}
