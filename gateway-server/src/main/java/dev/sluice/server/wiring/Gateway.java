package dev.sluice.server.wiring;

import dev.sluice.admin.api.Replies;
import dev.sluice.core.call.ToolLists;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.http.Route;
import dev.sluice.core.pause.Pauses;
import dev.sluice.core.trace.Tracing;
import dev.sluice.server.config.ClientSecrets;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.config.Settings;
import dev.sluice.server.config.SetupException;
import dev.sluice.server.config.Tls;
import dev.sluice.server.http.Bounds;
import dev.sluice.server.http.Hosts;
import dev.sluice.server.http.Listener;
import dev.sluice.server.http.Router;
import dev.sluice.server.http.Site;
import dev.sluice.server.http.TrustedProxies;
import dev.sluice.server.mcp.Gate;
import dev.sluice.server.mcp.ListChanges;
import dev.sluice.server.mcp.McpEndpoint;
import dev.sluice.server.mcp.Methods;
import dev.sluice.server.mcp.Peers;
import dev.sluice.server.net.ByteBudget;
import dev.sluice.server.net.EventLoops;
import dev.sluice.server.outbound.Egress;
import dev.sluice.server.outbound.JdkOutbound;
import dev.sluice.server.outbound.NettyTransport;
import dev.sluice.server.outbound.PinnedFetcher;
import dev.sluice.server.telemetry.Health;
import dev.sluice.server.telemetry.Metrics;
import dev.sluice.server.telemetry.Otel;
import dev.sluice.snowflake.api.SqlApi;
import dev.sluice.store.Store;
import dev.sluice.store.pause.SqlPauseStore;
import dev.sluice.store.usage.RollUps;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole gateway. It serves nothing until it is told to listen. */
public final class Gateway implements AutoCloseable {

    private final EventLoops loops;
    private final Workers workers = new Workers();
    private final ByteBudget budget = new ByteBudget(Runtime.getRuntime().maxMemory() / 3);
    private final Metrics metrics = new Metrics(budget);
    private final Optional<Otel> otel;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final Drain drain = new Drain();
    private final Installation installation;
    private final Identities identities;
    private final Notifications notifications;
    private final Calls calls;
    private final Administration administration;
    private final SnowflakeAccounts snowflake;

    public Gateway(Configuration configuration, Map<String, String> environment) {
        Egress egress = egress(configuration.settings(), environment);
        this.otel = Otel.of(environment);
        this.loops = new EventLoops(Runtime.getRuntime().availableProcessors());
        try {
            this.installation = new Installation(configuration, loops::current);
        } catch (RuntimeException e) {
            loops.close();
            throw ClientSecrets.explain(configuration, e);
        }
        Store store = installation.store();
        Outbound outbound = new JdkOutbound(egress);
        Pauses pauses = new Pauses(new SqlPauseStore(store.database()), store.revisions(), workers.store);
        NettyTransport transport = new NettyTransport(loops, egress, budget, workers.heavy);
        Credentials credentials =
                new Credentials(installation, transport.outages().watching(outbound), workers);
        this.identities = new Identities(
                installation, credentials, pauses, outbound, new PinnedFetcher(egress, outbound), workers);
        this.notifications = new Notifications(installation, outbound, egress);
        SqlApi sqlApi = new SqlApi(transport, credentials.vault, outbound, workers.outbound);
        Policing policing = new Policing(installation, notifications.outbox, sqlApi, outbound, metrics, workers);
        this.calls = new Calls(
                installation,
                credentials.vault,
                pauses,
                policing,
                transport,
                metrics,
                otel.map(Tracing.class::cast).orElse(Tracing.OFF),
                workers);
        metrics.watchApprovals(policing.approvals);
        this.snowflake = new SnowflakeAccounts(installation, outbound, credentials, calls);
        this.administration = new Administration(
                installation, snowflake.service, identities, credentials, calls, policing, notifications);
    }

    /** Publishes the file, opens both listeners and starts the background work. Returns the port of the one for operations. */
    public int serve() throws IOException {
        Settings settings = installation.configuration().settings();
        Listener ops = bind(
                settings.opsListen(),
                null,
                Bounds.USUAL,
                new Sites.Ops(new Router(withHealth(List.of(metrics.route())), workers.ops)));
        installation.running().publishAndWatch();
        listen();
        notifications.start(workers);
        Supplier<Instant> cutoff = () -> installation.clock().instant().minus(settings.retention());
        RollUps rollUps = new RollUps(installation.store().database());
        workers.every(
                Duration.ofSeconds(5),
                "Adding up calls",
                () -> rollUps.catchUp(installation.clock().instant()));
        workers.every(Duration.ofSeconds(5), "Taking up the rotated key", installation.sealer()::catchUp);

        workers.every(
                Duration.ofHours(1),
                "Deleting old roll-ups",
                () -> rollUps.tidy(installation.clock().instant()));
        workers.every(
                Duration.ofHours(1),
                "Deleting old calls",
                () -> installation.store().history().deleteBefore(cutoff.get()));
        workers.every(Duration.ofMinutes(1), "Closing expired requests", () -> administration.queue.tidy(cutoff.get()));
        workers.every(Duration.ofHours(1), "Deleting old costs", () -> snowflake.forgetBefore(cutoff.get()));
        snowflake.start();
        return ops.port();
    }

    /** Opens the main listener alone. */
    public void listen() throws IOException {
        Settings settings = installation.configuration().settings();
        installation.running().follow(installation.store().revisions());
        Gate gate = new Gate(
                identities.bearer, installation::registry, installation.store().revisions());
        Peers peers = new Peers(installation.sealer());
        ListChanges listChanges = new ListChanges(gate, installation.store().revisions());
        Listener main = bind(
                settings.listen(),
                settings.tls(),
                settings.bounds(),
                new ApiSite(
                        new Router(administration.routes, workers.routes, Replies::problem),
                        new Sites.Main(
                                new Hosts(settings.publicUrl(), settings.allowedHosts()),
                                new McpEndpoint(
                                        gate,
                                        peers,
                                        new Methods(gate, peers, calls.path, calls.lists, listChanges),
                                        listChanges,
                                        workers.heavy,
                                        new ByteBudget(budget.capacity() / 2)),
                                new Router(
                                        withHealth(Stream.concat(
                                                        identities.routes.stream(),
                                                        Console.routes(installation, identities, administration)
                                                                .stream())
                                                .toList()),
                                        workers.routes),
                                identities.bearer,
                                () -> installation.running().lastGood().registry())));
        drain.covers(main);
    }

    public Installation installation() {
        return installation;
    }

    public Administration administration() {
        return administration;
    }

    public SnowflakeAccounts snowflake() {
        return snowflake;
    }

    public ToolLists lists() {
        return calls.lists;
    }

    /** Lets calls finish, up to the configured deadline, and then closes. */
    public void shutDown() {
        drain.run(installation.running().lastGood().settings().shutdown(), calls);
        close();
    }

    /** Calls that are still open are logged as {@code outcome_unknown}. */
    @Override
    public void close() {
        listeners.forEach(Listener::close);
        notifications.close();
        snowflake.close();
        workers.close();
        installation.close();
        loops.close();
        otel.ifPresent(Otel::close);
    }

    private Listener bind(InetSocketAddress address, @Nullable Tls tls, Bounds bounds, Site site) throws IOException {
        TrustedProxies proxies = installation.configuration().settings().trustedProxies();
        Listener listener =
                Listener.bind(address, tls == null ? null : tls.context(), site, bounds, proxies, loops, budget);
        listeners.add(listener);
        return listener;
    }

    private List<Route> withHealth(List<Route> routes) {
        return Stream.concat(
                        Health.routes(() -> installation.store().isHealthy()
                                        && installation.running().isCurrent())
                                .stream()
                                .map(drain::readyOnlyWhileAccepting),
                        routes.stream())
                .toList();
    }

    private static Egress egress(Settings settings, Map<String, String> environment) {
        try {
            return Egress.of(settings.caFile(), environment);
        } catch (IllegalArgumentException e) {
            throw new SetupException(String.valueOf(e.getMessage()));
        }
    }
}
