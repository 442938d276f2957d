package dev.sluice.core.upstream;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.vault.Vault;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Gets a request to its server under a credential and a session that hold. */
final class Requests {
    final AskableCalls askable = new AskableCalls();

    private final Transport transport;
    private final Vault vault;
    private final Sessions sessions;

    /** What a request has been sent again for already. */
    private record Mended(Session lost, boolean token, boolean era) {
        static final Mended NOTHING = new Mended(Session.NONE, false, false);
    }

    Requests(Transport transport, Vault vault) {
        this.transport = transport;
        this.vault = vault;
        this.sessions = new Sessions(transport);
    }

    /**
     * Sends again only after a refusal that proves it did not run: once for an expired token, once for a lost session,
     * and once for a server that has changed era.
     */
    <T> CompletableFuture<T> send(Target target, Function<Link, CompletableFuture<T>> request) {
        return send(target, request, Mended.NOTHING);
    }

    private <T> CompletableFuture<T> send(Target target, Function<Link, CompletableFuture<T>> request, Mended mended) {
        return session(target, mended.lost())
                .thenCompose(session -> Futures.recover(
                        request.apply(new Link(transport, target, session)),
                        RejectedException.class,
                        rejected -> mend(target, request, mended, session, rejected)));
    }

    private <T> CompletableFuture<T> mend(
            Target target,
            Function<Link, CompletableFuture<T>> request,
            Mended mended,
            Session session,
            RejectedException rejected) {
        if (isExpiry(target, rejected) && !mended.token()) {
            return renew(target)
                    .thenCompose(fresh -> send(fresh, request, new Mended(mended.lost(), true, mended.era())));
        }
        if (session.isLost(rejected.rejection()) && mended.lost().id() == null) {
            return send(target, request, new Mended(session, mended.token(), mended.era()));
        }
        if (session.mayBeLost(rejected.rejection())) {
            var unused = session(target, session);
        }
        return (mended.era() ? completedFuture(false) : sessions.hasChangedEra(target, session, rejected.rejection()))
                .thenCompose(changed -> changed
                        ? send(target, request, new Mended(mended.lost(), mended.token(), true))
                        : failedFuture(Failures.of(target, rejected, session.modern())));
    }

    private CompletableFuture<Session> session(Target target, Session lost) {
        return sessions.get(target, lost, () -> Failures.preparing(target, open(target, true)));
    }

    private CompletableFuture<Session> open(Target target, boolean mayRenew) {
        return Futures.recover(
                sessions.open(target),
                RejectedException.class,
                rejected -> mayRenew && isExpiry(target, rejected)
                        ? renew(target).thenCompose(fresh -> open(fresh, false))
                        : failedFuture(Failures.of(target, rejected, false)));
    }

    private CompletableFuture<Target> renew(Target target) {
        return target.trace()
                .during("refresh", vault.renew(target.caller(), target.server(), target.credential()))
                .thenApply(target::with);
    }

    private static boolean isExpiry(Target target, RejectedException rejected) {
        return target.credential().renewable() && target.server().connector().isExpiry(rejected.rejection());
    }
}
