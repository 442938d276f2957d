package dev.sluice.core.call;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.catalog.Definition;
import dev.sluice.core.catalog.Tool;
import dev.sluice.core.connector.Login;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.CallFacts;
import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.mcp.Operation;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.core.registry.VirtualServer;
import dev.sluice.core.sql.Estimate;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.SqlStructure;
import dev.sluice.core.trace.Trace;
import dev.sluice.core.upstream.Audience;
import dev.sluice.core.upstream.Order;
import dev.sluice.core.upstream.Target;
import dev.sluice.core.vault.Credential;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One attempt at deciding a call, and what has been learnt of it so far. One step touches it at a time. */
public final class ToolCall {
    private static final int MAX_LOGGED_NAME = 128;

    private final Visit visit;
    private final ToolRequest request;
    private final Server server;
    private final ToolSetting setting;
    private final @Nullable Parent parent;
    private final boolean rehearsal;
    private final Course course = new Course();
    private final long startedAt = System.nanoTime();
    private final List<Hold> holds = new ArrayList<>();
    private final List<Claim> claims = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private RawJson arguments;
    private boolean sendsExtras = true;
    private Trace trace = Trace.NONE;
    private @Nullable Target target;
    private @Nullable Tool tool;
    private @Nullable SqlFacts sql;
    private @Nullable SqlStructure structure;
    private @Nullable Estimate estimate;
    private @Nullable String approver;
    private @Nullable CallEntry recorded;
    private Function<Outcome, @Nullable Double> credits = outcome -> null;

    private ToolCall(Visit visit, ToolRequest request, Mount.Route route, @Nullable Parent parent, boolean rehearsal) {
        this.visit = visit;
        this.request = request;
        this.server = route.source();
        this.setting = route.setting();
        this.parent = parent;
        this.rehearsal = rehearsal;
        this.arguments = request.arguments();
    }

    static ToolCall of(Visit visit, ToolRequest request) {
        Mount.Route route = request.operation() == Operation.TOOL
                ? visit.mount().route(request.name())
                : new Mount.Route(
                        visit.mount().sources().get(0),
                        new ToolSetting(request.name(), request.name(), true, null, true, null, null));
        return new ToolCall(visit, request, route, null, false);
    }

    /** Stands for what a server says outside any call, so that it can be screened under the name of its method. */
    static ToolCall about(Visit visit, Operation operation, String method) {
        ToolCall call = of(
                visit,
                new ToolRequest(
                        operation, method, RawJson.EMPTY_OBJECT, RawJson.EMPTY_OBJECT, null, null, Audience.NONE));
        call.authorize(Credential.NONE);
        call.resolveUnlisted();
        return call;
    }

    /** This call as things are now, with the client's answers in place of its arguments. */
    ToolCall answering(Visit now, RawJson answers) {
        ToolCall answering = of(now, request);
        answering.target = target;
        answering.tool = tool;
        answering.arguments = answers;
        return answering;
    }

    static ToolCall rehearsing(Visit visit, ToolRequest request) {
        return new ToolCall(visit, request, visit.mount().route(request.name()), null, true);
    }

    static ToolCall following(Visit visit, Parent parent, Sequel sequel) {
        Server source = visit.mount().route(parent.call().request.name()).source();
        return new ToolCall(
                visit,
                sequel.request(parent.call().request),
                new Mount.Route(source, source.tools().of(sequel.tool()).onForAll()),
                parent,
                false);
    }

    public Visit visit() {
        return visit;
    }

    public Member member() {
        return visit.member();
    }

    public User user() {
        return visit.user();
    }

    /** The server that has the tool, and whose policies apply. */
    public Server server() {
        return server;
    }

    /** The one that the call came through, if any. */
    public @Nullable String virtualServer() {
        return isVirtual() ? visit.mount().name() : null;
    }

    /** The upstream's name for the tool, which is the one that policies use. */
    public String toolName() {
        return setting.name();
    }

    public Tool tool() {
        return requireNonNull(tool);
    }

    /** As they will be sent. */
    public RawJson arguments() {
        return arguments;
    }

    public Target target() {
        return requireNonNull(target);
    }

    public Login login() {
        return target == null ? Login.UNKNOWN : target.credential().login();
    }

    /** Whether somebody only asks what would happen. No upstream may be contacted then. */
    public boolean isRehearsal() {
        return rehearsal;
    }

    /** Null for a call that the client made itself. */
    public @Nullable Parent parent() {
        return parent;
    }

    public Course course() {
        return course;
    }

    /** Null for a call that carries no SQL. */
    public @Nullable SqlFacts sql() {
        return sql;
    }

    /** Null unless a rule needed it. */
    public @Nullable SqlStructure structure() {
        return structure;
    }

    public @Nullable Estimate estimate() {
        return estimate;
    }

    /** The tables that the text names and those that the plan scans. */
    public List<String> tables() {
        Set<String> names = new TreeSet<>();
        if (structure != null) {
            structure.tables().forEach(table -> names.add(table.toString()));
        }
        if (estimate != null) {
            estimate.tables().forEach(table -> names.add(table.toString()));
        }
        return List.copyOf(names);
    }

    public List<Hold> holds() {
        return holds;
    }

    public void learn(SqlFacts facts) {
        sql = facts;
    }

    public void learn(SqlStructure found) {
        structure = found;
    }

    public void learn(Estimate plan) {
        estimate = plan;
    }

    /** Later stages, the approver and the upstream all get these instead. */
    public void replaceArguments(RawJson masked) {
        arguments = masked;
    }

    /** For a stage that vouches for what goes upstream: the client's other parameters, which it has not seen, stay here. */
    public void sendArgumentsOnly() {
        sendsExtras = false;
    }

    public void hold(Hold hold) {
        holds.add(hold);
    }

    public void claim(Claim claim) {
        claims.add(claim);
    }

    public void approvedBy(String name) {
        approver = name;
    }

    /** Asked when the call ends. Null stands for no estimate. */
    public void estimateCredits(Function<Outcome, @Nullable Double> byOutcome) {
        credits = byOutcome;
    }

    /** A line for the call log. Claims and screens may add one from their own threads, and more than once. */
    public synchronized void note(String line) {
        if (!notes.contains(line)) {
            notes.add(line);
        }
    }

    boolean isVirtual() {
        return visit.mount() instanceof VirtualServer;
    }

    Trace trace() {
        return trace;
    }

    ToolCall under(Trace span) {
        trace = span;
        return this;
    }

    ToolRequest request() {
        return request;
    }

    ToolSetting setting() {
        return setting;
    }

    public List<Claim> claims() {
        return course.isAnsweredElsewhere() ? List.of() : claims;
    }

    synchronized List<String> notes() {
        return List.copyOf(notes);
    }

    Target authorize(Credential credential) {
        target =
                visit.target(server, credential, request.audience().abilities()).under(trace);
        return target;
    }

    void resolve(Tool found) {
        tool = found;
    }

    /** For an operation that has no tool behind it. */
    void resolveUnlisted() {
        tool = new Tool(setting, Definition.unseen(toolName()));
    }

    Order order(Audience audience) {
        return new Order(
                request.operation(),
                id -> sendsExtras
                        ? request.upstreamParams(toolName(), arguments, id, trace.context())
                        : request.bareUpstreamParams(toolName(), arguments, id, trace.context()),
                tool().definition().mirroredUpstream(),
                audience,
                request.headers() != null);
    }

    /** Null while the name is only the caller's word. */
    @Nullable
    String knownToolName() {
        return tool != null || server().tools().isNamed(toolName()) ? toolName() : null;
    }

    /** What the log was last given. */
    CallEntry recorded() {
        return requireNonNull(recorded);
    }

    CallEntry entry(String loggedArguments) {
        recorded = new CallEntry(
                user(),
                member().teams(),
                member().caller().via(),
                request.client(),
                server().name(),
                tool != null ? toolName() : Excerpt.of(toolName(), MAX_LOGGED_NAME),
                loggedArguments,
                login(),
                new CallFacts(
                        approver,
                        tables(),
                        estimate == null ? null : estimate.bytes(),
                        virtualServer(),
                        parent == null ? course.earlierCallId() : (Long) parent.id()));
        return recorded;
    }

    CallEnding ending(Outcome outcome, @Nullable String detail, @Nullable String queryId) {
        return new CallEnding(
                outcome,
                detail,
                Duration.ofNanos(System.nanoTime() - startedAt),
                queryId,
                notes(),
                credits.apply(outcome));
    }
}
