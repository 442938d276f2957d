package dev.sluice.distribution.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicInteger;

public final class Ports {
    /** Browsers and Node.js refuse 10080. */
    private static final AtomicInteger NEXT = new AtomicInteger(10_100 + new SecureRandom().nextInt(18_000));

    private Ports() {}

    /** From below the range that outgoing connections use, so that none takes it before it is bound or during a restart. */
    public static int free() {
        while (true) {
            try (ServerSocket probe = new ServerSocket(NEXT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return probe.getLocalPort();
            } catch (IOException taken) {
                // Try the next.
            }
        }
    }
}
