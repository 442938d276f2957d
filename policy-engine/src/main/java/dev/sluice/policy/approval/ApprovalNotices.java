package dev.sluice.policy.approval;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Login;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.notice.Notice;
import dev.sluice.core.notice.Outbox;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What approvers and requesters are told. */
record ApprovalNotices(Outbox outbox, PublicUrl publicUrl) {
    private static final int MOST_TABLES = 10;

    void requested(ApprovalRequest request) {
        StoredRequest stored = request.stored();
        Case details = request.details();
        List<Notice.Fact> facts = facts(request);
        // Before the reasons, of which there may be more than a channel has room for.
        facts.add(new Notice.Fact("Approving allows", details.terms().describe()));
        details.holds().forEach(hold -> facts.add(new Notice.Fact("Held because", hold.reason())));
        if (!details.tables().isEmpty()) {
            facts.add(new Notice.Fact(
                    "Tables",
                    details.tables().stream()
                            .limit(MOST_TABLES)
                            .collect(Collectors.joining(
                                    ", ",
                                    "",
                                    details.tables().size() > MOST_TABLES
                                            ? ", and " + (details.tables().size() - MOST_TABLES) + " more"
                                            : ""))));
        }

        outbox.post(
                notice(
                        Notice.Kind.APPROVAL_REQUESTED,
                        request,
                        "%s asks to run %s on %s".formatted(stored.requester().name(), stored.tool(), stored.server()),
                        facts),
                details.channels());
    }

    void closed(ApprovalRequest request) {
        StoredRequest stored = request.stored();
        StoredRequest.Ruling ruling = requireNonNull(stored.ruling());
        List<Notice.Fact> facts = facts(request);
        facts.add(new Notice.Fact("By", ruling.by()));
        if (!ruling.reason().isEmpty()) {
            facts.add(new Notice.Fact("Reason", ruling.reason()));
        }
        Notice notice = notice(
                Notice.Kind.APPROVAL_CLOSED,
                request,
                "The request to run %s on %s is %s"
                        .formatted(stored.tool(), stored.server(), Values.label(stored.state())),
                facts);
        outbox.post(notice, request.details().channels());
        if (!stored.requester().isAccount() && !stored.requester().name().equals(ruling.by())) {
            outbox.mail(notice, stored.requester().name());
        }
    }

    private static List<Notice.Fact> facts(ApprovalRequest request) {
        StoredRequest stored = request.stored();
        Login login = request.details().login();
        List<Notice.Fact> facts = new ArrayList<>(List.of(
                new Notice.Fact("Requester", stored.requester().name()),
                new Notice.Fact("Server", stored.server()),
                new Notice.Fact("Tool", stored.tool())));
        if (login.user() != null) {
            facts.add(
                    new Notice.Fact("Runs as", login.user() + (login.role() == null ? "" : ", role " + login.role())));
        }
        return facts;
    }

    private Notice notice(Notice.Kind kind, ApprovalRequest request, String title, List<Notice.Fact> facts) {
        return new Notice(
                kind,
                request.id(),
                title,
                facts,
                request.details().summary(),
                ApprovalRequest.link(publicUrl, request.id()));
    }
}
