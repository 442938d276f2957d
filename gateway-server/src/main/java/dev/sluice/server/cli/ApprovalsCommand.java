package dev.sluice.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.admin.approvals.ApprovalService;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Visible;
import dev.sluice.policy.approval.ApprovalQueue;
import dev.sluice.policy.approval.ApprovalRequest;
import dev.sluice.policy.approval.StoredRequest;
import dev.sluice.server.wiring.Administration;
import dev.sluice.server.wiring.Gateway;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "approvals",
        description = "Calls that wait for a person.",
        subcommands = {
            ApprovalsCommand.ListAll.class,
            ApprovalsCommand.Approve.class,
            ApprovalsCommand.Deny.class,
            ApprovalsCommand.Revoke.class
        })
final class ApprovalsCommand {
    @Command(name = "list", description = "Print the open requests and unused grants, each with its whole arguments.")
    static final class ListAll implements Runnable {
        @Mixin
        private Context context;

        @Override
        public void run() {
            try (Gateway gateway = context.gatewayInAnIncident()) {
                ApprovalQueue queue = gateway.administration().queue;
                List<ApprovalRequest> open = queue.page(true, null, Integer.MAX_VALUE);
                open.forEach(request -> print(request, queue.arguments(request)));
                if (open.isEmpty()) {
                    context.err().println("Nothing is waiting.");
                }
            }
        }

        private void print(ApprovalRequest request, RawJson arguments) {
            StoredRequest stored = request.stored();
            context.out()
                    .printf(
                            "%s  %s  %s  %s/%s  until %s%n",
                            request.id(),
                            Values.label(request.state()),
                            stored.requester().name(),
                            stored.server(),
                            stored.tool(),
                            Table.time(stored.expiresAt()));
            request.details().holds().forEach(hold -> field("held because", hold.reason()));
            field("allows", request.details().terms().describe());
            arguments
                    .members()
                    .forEach((name, value) ->
                            field("args." + name, requireNonNullElse(value.string(), value.toString())));
            context.out().println();
        }

        /** A terminal obeys control characters, and every line is marked so that none can pass for another field. */
        private void field(String name, String value) {
            context.out()
                    .printf(
                            "  %s: %s%n",
                            Visible.of(name).replace('\n', ' '),
                            Visible.of(value).replace("\n", "\n    | "));
        }
    }

    private abstract static class Decide implements Runnable {
        private final ApprovalService.Action action;

        @Mixin
        private Context context;

        @Parameters(paramLabel = "ID")
        private String id;

        @Option(names = "--reason", defaultValue = "", description = "The requester's agent reads it.")
        private String reason;

        @Option(
                names = {"--as", "--user"},
                paramLabel = "EMAIL",
                description = "Decide as this approver, not as the operator.")
        private @Nullable String approver;

        Decide(ApprovalService.Action action) {
            this.action = action;
        }

        @Override
        public void run() {
            try (Gateway gateway = context.gatewayInAnIncident()) {
                Administration services = gateway.administration();
                ApprovalRequest request = approver == null
                        ? services.approvals.actAsOperator(id, action, reason)
                        : services.approvals.act(
                                gateway.installation()
                                        .registry()
                                        .directory()
                                        .member(services.caller(Context.parse("--as", approver, User::email))),
                                id,
                                action,
                                reason);
                context.out().printf("Request %s is %s.%n", request.id(), Values.label(request.state()));
            }
        }
    }

    @Command(name = "approve", description = "Let a held call run.")
    static final class Approve extends Decide {
        Approve() {
            super(ApprovalService.Action.APPROVE);
        }
    }

    @Command(name = "deny", description = "Refuse a held call.")
    static final class Deny extends Decide {
        Deny() {
            super(ApprovalService.Action.DENY);
        }
    }

    @Command(name = "revoke", description = "End a grant.")
    static final class Revoke extends Decide {
        Revoke() {
            super(ApprovalService.Action.REVOKE);
        }
    }
}
