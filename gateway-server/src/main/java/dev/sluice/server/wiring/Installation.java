package dev.sluice.server.wiring;

import dev.sluice.admin.tokens.TokenDesk;
import dev.sluice.admin.tools.Acceptance;
import dev.sluice.auth.connect.ConnectLinks;
import dev.sluice.auth.ticket.Tickets;
import dev.sluice.auth.token.AccessTokens;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.registry.Registry;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.config.EncryptionKey;
import dev.sluice.server.config.RunningConfiguration;
import dev.sluice.server.config.Settings;
import dev.sluice.store.Store;
import dev.sluice.store.activity.SqlActivityLog;
import dev.sluice.store.activity.SqlTokenIssuers;
import dev.sluice.store.config.ConfigurationRows;
import java.time.InstantSource;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** A configuration with its key and its store open: all that most commands need. */
public final class Installation implements AutoCloseable {
    private final RunningConfiguration running;
    private final Sealer sealer;
    private final Store store;

    public Installation(Configuration configuration) {
        this(configuration, () -> Runnable::run);
    }

    Installation(Configuration configuration, Supplier<Executor> callersLoop) {
        Settings settings = configuration.settings();
        this.store = Store.open(settings.store(), EncryptionKey.of(settings), callersLoop);
        this.sealer = store.database().sealer();
        try {
            this.running = new RunningConfiguration(
                    configuration, new ConfigurationRows(store.database(), sealer), activity());
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** The file, merged with what was stored through the API. */
    public Configuration configuration() {
        return running.configuration();
    }

    public Registry registry() {
        return configuration().registry();
    }

    /** To hear of each new snapshot, or to join the transaction of each change. */
    public RunningConfiguration running() {
        return running;
    }

    public Store store() {
        return store;
    }

    public AccessTokens tokens() {
        return new AccessTokens(store.tokens(), clock());
    }

    public ActivityLog activity() {
        return new SqlActivityLog(store.database(), clock());
    }

    public TokenDesk tokenDesk() {
        return new TokenDesk(tokens(), store.users(), new SqlTokenIssuers(store.database()), activity());
    }

    public Acceptance acceptance() {
        return new Acceptance(store.definitions(), activity());
    }

    public ConnectLinks connectLinks() {
        return new ConnectLinks(this::registry, tickets());
    }

    Tickets tickets() {
        return new Tickets(store.tickets(), sealer, clock());
    }

    Sealer sealer() {
        return sealer;
    }

    InstantSource clock() {
        return InstantSource.system();
    }

    @Override
    public void close() {
        running.close();
        store.close();
    }
}
