package dev.sluice.core.vault;

/** The user has no grant for the server: they never consented, or it has ended. */
public final class NotConnectedException extends RuntimeException {
    NotConnectedException() {
        super("Not connected", null, false, false);
    }
}
