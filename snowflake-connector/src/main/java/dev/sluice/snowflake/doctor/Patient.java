package dev.sluice.snowflake.doctor;

import dev.sluice.core.async.Futures;
import dev.sluice.core.call.ToolRequest;
import dev.sluice.core.call.Visit;
import dev.sluice.core.call.Visitor;
import dev.sluice.core.catalog.Tool;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.upstream.Execution;
import dev.sluice.core.vault.Credential;
import dev.sluice.core.vault.NotConnectedException;
import dev.sluice.snowflake.account.RestSession;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** One member at one server. */
record Patient(Doctor doctor, Registry registry, Server server, Member member) {
    Credential credential() {
        try {
            return Futures.await(doctor.vault().credential(member.caller(), server));
        } catch (NotConnectedException e) {
            throw new Findings.CannotTell(
                    "%s has not connected to '%s'.".formatted(member.user().name(), server.name()));
        }
    }

    Credential renew(Credential old) {
        return Futures.await(doctor.vault().renew(member.caller(), server, old));
    }

    RestSession session() {
        return doctor.sessionOf(member.caller(), server);
    }

    List<Tool> tools() {
        return Futures.await(doctor.lists().all(visit(0)));
    }

    RawJson call(String tool, String sql) {
        ObjectNode params = Json.object().put("name", tool);
        params.putObject("arguments").put("sql", sql);
        Visitor visitor = attempt -> doctor.revisions().consistently(revision -> attempt.apply(visit(revision)));
        return Futures.await(doctor.path()
                .call(visitor, ToolRequest.of(RawJson.of(params), "sluice doctor", null), new Execution(null)));
    }

    private Visit visit(long revision) {
        return new Visit(registry, server, member, revision);
    }
}
