package dev.sluice.store.approval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.async.Futures;
import dev.sluice.core.change.Change;
import dev.sluice.core.identity.User;
import dev.sluice.core.log.Claim;
import dev.sluice.policy.approval.ApprovalStore;
import dev.sluice.policy.approval.StoredRequest;
import dev.sluice.policy.approval.StoredRequest.State;
import dev.sluice.store.StoreFixture;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ApprovalStoreTest extends StoreFixture {
    private static final Instant NOW = Instant.ofEpochMilli(1_800_000_000_000L);
    private static final byte[] SEALED = {0, -1, 39};
    private ApprovalStore approvals;
    private User ana;

    private record Spend(String key, Duration keepFor) implements Claim {
        @Override
        public long[] take(long[] tally, Admission admission) {
            return new long[] {admission.callId()};
        }
    }

    @BeforeEach
    void openApprovals() {
        approvals = new SqlApprovalStore(store().database());
        ana = store().users().named("ana@example.com");
    }

    @Test
    void aRequestAndItsRulingAreReadBackByAnotherReplica() {
        StoredRequest request = request("a", 60);
        approvals.add(request, SEALED);
        ApprovalStore replica = new SqlApprovalStore(open().database());

        assertThat(replica.find("a").orElseThrow()).usingRecursiveComparison().isEqualTo(request);
        assertThat(replica.sealedArguments("a").orElseThrow()).isEqualTo(SEALED);
        assertThat(changesBy(() -> rule("a", State.DENIED)))
                .anyMatch(change -> change.affects(Change.Kind.APPROVAL, "a"));
        assertThat(replica.find("a").orElseThrow().ruling()).isEqualTo(new StoredRequest.Ruling("gwen", NOW, "Né."));
    }

    @Test
    void whatIsSpentExpiredOrWithdrawnIsNotOpenAndIsDeletedInTime() {
        List.of("a", "b", "c", "d", "e").forEach(id -> approvals.add(request(id, 60), SEALED));
        approvals.add(request("f", 0), SEALED);
        rule("b", State.APPROVED);
        rule("c", State.DENIED);
        rule("d", State.WITHDRAWN);
        rule("e", State.APPROVED);
        flush(store());
        Futures.await(store().ledger()
                .admit(
                        entry("run_sql"),
                        store().revisions().known(),
                        List.of(new Spend(ApprovalStore.TALLY_PREFIX + "e", Duration.ofHours(1)))));

        assertThat(approvals.open(ana.id(), NOW)).map(StoredRequest::id).containsExactly("c", "b", "a");
        assertThat(approvals.page(NOW, null, 9)).map(StoredRequest::id).containsExactly("b", "a");
        assertThat(approvals.page(NOW, "b", 9)).map(StoredRequest::id).containsExactly("a");
        assertThat(approvals.page(null, "f", 2))
                .map(request -> request.stateAt(NOW))
                .containsExactly(State.USED, State.WITHDRAWN);
        assertThat(approvals.lapsed(NOW)).map(StoredRequest::id).containsExactly("f");
        assertThat(approvals.deleteExpiredBefore(NOW.plusSeconds(1))).isEqualTo(1);
        assertThat(approvals.deleteExpiredBefore(NOW.plusSeconds(61))).isEqualTo(5);
    }

    @Test
    void ofReplicasThatRaceToFileOneDoes() {
        List<ApprovalStore> replicas = List.of(approvals, new SqlApprovalStore(open().database()));

        List<Boolean> filed = race(i -> {
            ApprovalStore replica = replicas.get(i % 2);
            return replica.atomically(() -> {
                boolean first = replica.open(ana.id(), NOW).isEmpty();
                if (first) {
                    replica.add(request("r" + i, 60), SEALED);
                }
                return first;
            });
        });

        assertThat(filed).containsOnlyOnce(true);
    }

    private StoredRequest request(String id, int seconds) {
        return new StoredRequest(
                id, ana, "warehouse", "run_sql", State.PENDING, NOW, NOW.plusSeconds(seconds), null, false, SEALED);
    }

    private void rule(String id, State state) {
        approvals.rule(id, state, new StoredRequest.Ruling("gwen", NOW, "Né."), NOW.plusSeconds(60));
    }
}
