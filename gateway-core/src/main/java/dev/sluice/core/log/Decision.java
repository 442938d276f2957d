package dev.sluice.core.log;

public enum Decision {
    ALLOWED,
    HELD,
    REFUSED
}
