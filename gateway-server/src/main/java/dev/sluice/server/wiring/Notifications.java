package dev.sluice.server.wiring;

import dev.sluice.core.http.Outbound;
import dev.sluice.core.notice.ChannelChecks;
import dev.sluice.core.notice.Outbox;
import dev.sluice.server.notify.Network;
import dev.sluice.server.notify.Notifier;
import dev.sluice.server.outbound.Egress;
import dev.sluice.store.notice.SqlDeliveryStore;
import java.util.concurrent.TimeUnit;

/** The outbox, on the channels of the live configuration. */
final class Notifications implements AutoCloseable {
    final Outbox outbox;
    final ChannelChecks checks;

    private final Notifier notifier;

    Notifications(Installation installation, Outbound outbound, Egress egress) {
        this.notifier = new Notifier(
                new SqlDeliveryStore(installation.store().database()),
                installation.sealer(),
                () -> installation.configuration().channels(),
                () -> installation.configuration().settings().publicUrl(),
                new Network(outbound, () -> egress.tls().join()));
        this.outbox = notifier;
        this.checks = notifier;
    }

    void start(Workers workers) {
        notifier.start();
        var unused = workers.chores.scheduleWithFixedDelay(notifier::forgetOld, 1, 60, TimeUnit.MINUTES);
    }

    @Override
    public void close() {
        notifier.close();
    }
}
