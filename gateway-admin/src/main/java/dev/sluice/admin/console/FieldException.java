package dev.sluice.admin.console;

/** What is wrong with one field of a form. */
public final class FieldException extends RuntimeException {
    private final String field;

    public FieldException(String field, String complaint) {
        super(complaint, null, false, false);
        this.field = field;
    }

    String field() {
        return field;
    }
}
