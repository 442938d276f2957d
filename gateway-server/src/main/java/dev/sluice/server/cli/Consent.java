package dev.sluice.server.cli;

import dev.sluice.core.async.Futures;
import dev.sluice.core.call.Visit;
import dev.sluice.core.config.Units;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.NotConnectedException;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.wiring.Gateway;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;

/** Has somebody consent in their browser while a command waits. */
final class Consent {
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final Duration POLL = Duration.ofMillis(300);

    private Consent() {}

    /** Returns at once if they are connected already. */
    static void await(Gateway gateway, Visit visit, Server server, PrintWriter terminal) throws InterruptedException {
        if (isConnected(gateway, visit)) {
            return;
        }
        try {
            gateway.listen();
        } catch (IOException taken) {
            terminal.println("The gateway's port is in use, so the Sluice that runs there will take the consent.");
        }
        terminal.printf(
                "%s has not connected to '%s'. Open this link and consent:%n%n  %s%n%n",
                visit.user().name(),
                server.name(),
                gateway.installation().connectLinks().oneUse(visit.user(), server, PATIENCE));
        for (Instant end = Instant.now().plus(PATIENCE); !isConnected(gateway, visit); Thread.sleep(POLL.toMillis())) {
            if (Instant.now().isAfter(end)) {
                throw new SetupException("Nobody consented within %s.".formatted(Units.format(PATIENCE)));
            }
        }
    }

    /** Any other failure is for the command to name. */
    private static boolean isConnected(Gateway gateway, Visit visit) {
        return Futures.await(gateway.installation()
                .store()
                .revisions()
                .catchUp()
                .thenCompose(current -> gateway.lists().all(visit))
                .handle((tools, failure) ->
                        failure == null || !(Futures.cause(failure) instanceof NotConnectedException)));
    }
}
