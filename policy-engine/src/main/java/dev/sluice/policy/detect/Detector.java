package dev.sluice.policy.detect;

import dev.sluice.core.config.Values;

/** The kinds of value that Sluice knows by their shape. */
public enum Detector {
    EMAIL,
    PHONE,
    CARD,
    SSN,
    IBAN,
    ES_ID,
    SECRET;

    final String kind = Values.label(this);
}
