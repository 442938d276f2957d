package dev.sluice.server.wiring;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.snowflake.AccountProbe;
import dev.sluice.admin.snowflake.SnowflakeService;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.log.Actuals;
import dev.sluice.core.registry.Server;
import dev.sluice.server.config.Configuration;
import dev.sluice.snowflake.account.AccountException;
import dev.sluice.snowflake.account.Inventory;
import dev.sluice.snowflake.account.ObjectName;
import dev.sluice.snowflake.account.SqlSession;
import dev.sluice.snowflake.doctor.Check;
import dev.sluice.snowflake.doctor.Doctor;
import dev.sluice.snowflake.setup.DeclaredTool;
import dev.sluice.snowflake.setup.SnowflakeSide;
import dev.sluice.snowflake.usage.Reconciler;
import dev.sluice.store.Store;
import dev.sluice.store.actual.SqlActuals;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The doctor and reconciliation, on the live configuration. */
public final class SnowflakeAccounts implements AccountProbe, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SnowflakeAccounts.class);

    final SnowflakeService service;

    /** Its own, since a warehouse may take minutes to answer. */
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("sluice-reconcile", true));

    private final Installation installation;
    private final Doctor doctor;
    private final Actuals actuals;

    SnowflakeAccounts(Installation installation, Outbound outbound, Credentials credentials, Calls calls) {
        Store store = installation.store();
        this.installation = installation;
        this.doctor =
                new Doctor(outbound, credentials.oauth, credentials.vault, calls.lists, calls.path, store.revisions());
        this.actuals = new SqlActuals(store.database());
        this.service = new SnowflakeService(installation::registry, this, actuals);
    }

    void start() {
        var unused = thread.scheduleWithFixedDelay(
                () -> reconcile(installation.clock().instant()), 10, 10, TimeUnit.MINUTES);
    }

    /** Does nothing for a server whose turn is not due, or was taken by another replica. */
    public void reconcile(Instant now) {
        Configuration configuration = installation.running().lastGood();
        Reconciler reconciler = new Reconciler(installation.store().history(), actuals);
        for (Server server : configuration.registry().servers().values()) {
            try {
                reporting(server).ifPresent(session -> reconciler.settle(server.name(), session, now));
            } catch (RuntimeException e) {
                LOG.warn(
                        "The calls to '{}' were not settled; its next turn tries again: {}",
                        server.name(),
                        e.getMessage());
            }
        }
    }

    long forgetBefore(Instant cutoff) {
        return actuals.deleteBefore(cutoff);
    }

    @Override
    public List<Check> examine(Member member, Server server) {
        return examine(member, server, null, false);
    }

    public List<Check> examine(Member member, Server server, @Nullable SqlSession admin, boolean live) {
        return doctor
                .examine(
                        installation.registry(),
                        server,
                        side(server).orElseThrow(),
                        member,
                        admin,
                        reporting(server).orElse(null),
                        live)
                .stream()
                .map(check ->
                        new Check(check.name(), Status.valueOf(check.status().name()), check.cause(), check.sql()))
                .toList();
    }

    @Override
    public Optional<Map<String, String>> toolTypes(Server server) {
        try {
            return reporting(server).map(session -> {
                ObjectName name = side(server)
                        .map(SnowflakeSide::name)
                        .orElseThrow(() -> new AccountException("The URL names no MCP server."));
                Map<String, String> types = new LinkedHashMap<>();
                DeclaredTool.of(new Inventory(session)
                                .specification(name)
                                .orElseThrow(() -> new AccountException(
                                        "The reporting role needs USAGE on MCP server %s.".formatted(name))))
                        .forEach(tool -> types.put(tool.name(), tool.type()));
                return types;
            });
        } catch (AccountException e) {
            throw new AdminException(502, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private Optional<SqlSession> reporting(Server server) {
        return side(server)
                .map(SnowflakeSide::reporting)
                .map(account -> doctor.sessionOf(
                        new Caller(installation.store().users().named(account), Set.of(), Scope.MCP, "reporting"),
                        server));
    }

    private Optional<SnowflakeSide> side(Server server) {
        return Optional.ofNullable(installation.configuration().snowflake().get(server.name()));
    }
}
