package dev.sluice.server.wiring;

import dev.sluice.admin.activity.ActivityRoutes;
import dev.sluice.admin.activity.ActivityService;
import dev.sluice.admin.api.Api;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.approvals.ApprovalRoutes;
import dev.sluice.admin.approvals.ApprovalService;
import dev.sluice.admin.budgets.BudgetRoutes;
import dev.sluice.admin.budgets.BudgetService;
import dev.sluice.admin.calls.CallRoutes;
import dev.sluice.admin.calls.CallService;
import dev.sluice.admin.channels.ChannelRoutes;
import dev.sluice.admin.channels.ChannelService;
import dev.sluice.admin.config.AccessRoutes;
import dev.sluice.admin.config.EntryRoutes;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.config.SecretRoutes;
import dev.sluice.admin.config.SecretService;
import dev.sluice.admin.config.StatusRoutes;
import dev.sluice.admin.connections.ConnectionService;
import dev.sluice.admin.connections.OverrideService;
import dev.sluice.admin.console.playground.Playground;
import dev.sluice.admin.explain.ExplainRoutes;
import dev.sluice.admin.explain.ExplainService;
import dev.sluice.admin.me.MeRoutes;
import dev.sluice.admin.pauses.PauseRoutes;
import dev.sluice.admin.pauses.PauseService;
import dev.sluice.admin.snowflake.SnowflakeRoutes;
import dev.sluice.admin.snowflake.SnowflakeService;
import dev.sluice.admin.tokens.TokenRoutes;
import dev.sluice.admin.tokens.TokenService;
import dev.sluice.admin.tools.ToolRoutes;
import dev.sluice.admin.tools.ToolService;
import dev.sluice.admin.usage.UsageRoutes;
import dev.sluice.admin.usage.UsageService;
import dev.sluice.admin.users.Belongings;
import dev.sluice.admin.users.UserRoutes;
import dev.sluice.admin.users.UserService;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.http.Route;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.approval.ApprovalQueue;
import dev.sluice.server.config.RunningConfiguration;
import dev.sluice.store.Store;
import dev.sluice.store.pause.SqlPauseStore;
import dev.sluice.store.usage.SqlUsage;
import dev.sluice.store.vault.SqlOverrideStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The administrative services, and the API's route table on them. */
public final class Administration {
    public final ApprovalQueue queue;
    public final ApprovalService approvals;
    public final BudgetService budgets;
    public final PauseService pauses;
    public final UserService users;
    public final ExplainService explanations;

    public final UsageService usage;
    public final SnowflakeService snowflake;
    final TokenService tokens;
    final CallService history;
    final ActivityService activity;
    final ChannelService channels;
    final EntryService entries;
    final ToolService tools;
    final SecretService secrets;
    final Playground playground;
    final ConnectionService connections;
    final OverrideService overrides;
    final List<Route> routes;

    private final UserStore names;
    private final People people;

    Administration(
            Installation installation,
            SnowflakeService snowflake,
            Identities identities,
            Credentials credentials,
            Calls calls,
            Policing policing,
            Notifications notifications) {
        Supplier<Registry> registry = installation::registry;
        Store store = installation.store();
        RunningConfiguration running = installation.running();
        this.entries = new EntryService(running);
        running.duringChange(installation.tokenDesk()::revokeForRemovedAccounts);

        this.tokens = new TokenService(registry, installation.tokenDesk());
        this.names = store.users();
        this.people = People.of(installation);
        this.snowflake = snowflake;
        this.queue = policing.approvals;
        this.approvals = new ApprovalService(
                registry,
                queue,
                installation.activity(),
                installation.tokenDesk().issuers());
        this.pauses = new PauseService(
                registry,
                new SqlPauseStore(store.database()),
                store.definitions(),
                queue,
                installation.activity(),
                installation.clock());
        this.budgets = new BudgetService(registry, policing.balances, installation.activity());
        this.users = new UserService(
                registry,
                names,
                people.users(),
                people.clients(),
                people.signInLinks(),
                new Belongings(new SqlOverrideStore(store.database()), queue),
                installation.activity());
        this.explanations = new ExplainService(registry, this::caller, calls.rehearsal);

        this.tools = new ToolService(registry, entries, installation.acceptance(), calls.lists, store.revisions());
        this.secrets = new SecretService(running);
        this.playground = new Playground(registry, store.revisions(), calls.lists, calls.path);
        this.connections = credentials.connections;
        this.overrides = credentials.overriding;
        this.history = new CallService(registry, store.history());
        this.activity = new ActivityService(registry, installation.activity());
        this.channels = new ChannelService(registry, notifications.checks);
        this.usage = new UsageService(
                registry,
                new SqlUsage(store.database()),
                store.history(),
                installation.clock(),
                installation.configuration().settings().creditPrice());
        List<ApiRoute> table = new ArrayList<>();
        table.addAll(new MeRoutes(registry).routes());
        table.addAll(credentials.api);
        table.addAll(new EntryRoutes(entries).routes());
        table.addAll(new AccessRoutes(running, entries).routes());
        table.addAll(new SecretRoutes(secrets).routes());
        table.addAll(new ToolRoutes(tools).routes());
        table.addAll(new TokenRoutes(tokens).routes());
        table.addAll(new UserRoutes(users).routes());
        table.addAll(new CallRoutes(history).routes());
        table.addAll(new ChannelRoutes(channels).routes());
        table.addAll(new ApprovalRoutes(approvals, registry.get().publicUrl()).routes());
        table.addAll(new BudgetRoutes(budgets).routes());
        table.addAll(new UsageRoutes(usage).routes());
        table.addAll(new PauseRoutes(pauses).routes());
        table.addAll(new ExplainRoutes(explanations).routes());
        table.addAll(new SnowflakeRoutes(snowflake, budgets).routes());
        table.addAll(new StatusRoutes(running).routes());
        table.addAll(new ActivityRoutes(activity).routes());
        this.routes = new Api(identities.bearer, store.revisions(), registry).routes(table);
    }

    /** A user who is not here to speak for themselves. One who has never been seen is not created. */
    public Caller caller(String name) {
        User user = names.findByName(name).orElseGet(() -> new User("", name));
        Set<String> groups =
                people.users().find(user).map(people.users()::groups).orElse(Set.of());
        return new Caller(user, groups, Scope.MCP, Actor.COMMAND_LINE.via());
    }
}
