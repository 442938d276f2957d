package dev.sluice.admin.service;

import dev.sluice.core.problem.Excerpt;

/** A service's refusal, in a sentence that is safe to show to whoever asked. */
public final class AdminException extends RuntimeException {
    private final int status;

    /** The status is HTTP's, which the API and the console both speak. */
    public AdminException(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    /** Also for what exists and may not be seen. */
    public static AdminException notFound(String noun, String name) {
        return new AdminException(404, "There is no %s '%s'.".formatted(noun, Excerpt.of(name, 80)));
    }

    public static AdminException forbidden(String message) {
        return new AdminException(403, message);
    }

    public static AdminException conflict(String message) {
        return new AdminException(409, message);
    }

    public static AdminException invalid(String message) {
        return new AdminException(422, message);
    }

    public int status() {
        return status;
    }
}
