package dev.sluice.snowflake.doctor;

import dev.sluice.core.async.Futures;
import dev.sluice.core.call.CallPath;
import dev.sluice.core.call.ToolLists;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Member;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.Refresher;
import dev.sluice.core.vault.Vault;
import dev.sluice.snowflake.account.RestSession;
import dev.sluice.snowflake.account.SqlSession;
import dev.sluice.snowflake.setup.SnowflakeSide;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocks. It changes nothing in the account, and its tool calls take the call path like any other. */
public record Doctor(
        Outbound outbound, Refresher refresher, Vault vault, ToolLists lists, CallPath path, Revisions revisions) {
    /**
     * Runs every check, in a fixed order.
     *
     * @param admin sees the whole account; without it, the checks see what the member's own credential does, or else the
     *     reporting one
     * @param live whether to also try each behaviour that Sluice relies on, as the member
     */
    public List<Check> examine(
            Registry registry,
            Server server,
            SnowflakeSide side,
            Member member,
            @Nullable SqlSession admin,
            @Nullable SqlSession reporting,
            boolean live) {
        Patient patient = new Patient(this, registry, server, member);
        Viewpoint view = Viewpoint.of(side, patient, admin, reporting);
        AddressChecks address = new AddressChecks(outbound, server, side);
        OAuthChecks oauth = new OAuthChecks(outbound, refresher, patient, view, admin);
        PeopleChecks people = new PeopleChecks(view, server);
        ServerChecks objects = new ServerChecks(view, people, registry.publicUrl());
        LiveChecks behaviour = new LiveChecks(patient, view);
        List<Check> checks = new ArrayList<>(List.of(
                Findings.check("url", address::form),
                Findings.check("host", address::host),
                Findings.check("reachability", address::reachability),
                Findings.check("client credentials", oauth::clientCredentials),
                Findings.check("redirect uri", oauth::redirectUri),
                Findings.check("network policy", oauth::networkPolicy),
                Findings.check("blocked role", people::blockedRole),
                Findings.check("user defaults", people::defaults),
                Findings.check("warehouse", objects::warehouse),
                Findings.check("grants", objects::grants),
                Findings.check("trial account", behaviour::trialAccount),
                Findings.check("read-only sql", objects::readOnly),
                Findings.check("timeout", objects::timeout),
                Findings.check("resource monitor", objects::resourceMonitor),
                Findings.check("drift", objects::drift)));
        if (live) {
            checks.addAll(List.of(
                    Findings.trial("list", behaviour::list),
                    Findings.trial("read", behaviour::read),
                    Findings.trial("refresh", behaviour::refresh),
                    Findings.trial("estimate", behaviour::estimate),
                    Findings.trial("cancel", behaviour::cancel)));
        }
        return checks;
    }

    /** Runs as the caller, on the credential that their calls to this server would carry. */
    public RestSession sessionOf(Caller caller, Server server) {
        return new RestSession(outbound, server.url(), () -> Futures.await(vault.credential(caller, server)));
    }
}
