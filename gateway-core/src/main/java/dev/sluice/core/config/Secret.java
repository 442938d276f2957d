package dev.sluice.core.config;

/** Text that must not reach a log by accident: records that hold one can be printed. */
public record Secret(String reveal) {
    public static Secret parse(String value) {
        return new Secret(Values.text(value));
    }

    @Override
    public String toString() {
        return "[secret]";
    }
}
