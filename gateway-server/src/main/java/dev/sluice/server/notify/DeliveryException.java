package dev.sluice.server.notify;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** A channel did not take a message. The text holds no secret, and there is no cause attached, since one might. */
final class DeliveryException extends Exception {
    private final boolean permanent;
    private final Duration retryAfter;

    private DeliveryException(String reason, boolean permanent, Duration retryAfter) {
        super(reason);
        this.permanent = permanent;
        this.retryAfter = retryAfter;
    }

    static DeliveryException permanent(String reason) {
        return new DeliveryException(reason, true, Duration.ZERO);
    }

    static DeliveryException temporary(String reason) {
        return temporary(reason, Duration.ZERO);
    }

    static DeliveryException temporary(String reason, Duration retryAfter) {
        return new DeliveryException(reason, false, retryAfter);
    }

    String reason() {
        return requireNonNull(getMessage());
    }

    boolean isPermanent() {
        return permanent;
    }

    /** How long the service asked to be left alone. */
    Duration retryAfter() {
        return retryAfter;
    }
}
