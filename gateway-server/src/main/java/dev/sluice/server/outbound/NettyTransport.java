package dev.sluice.server.outbound;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.upstream.Transport;
import dev.sluice.server.net.ByteBudget;
import dev.sluice.server.net.EventLoops;
import dev.sluice.server.net.Outages;
import io.netty.channel.EventLoop;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.UnaryOperator;

/**
 * The HTTP/1.1 client of the call path. An {@link Exchange} takes a {@link Connection} from its loop's {@link Pool},
 * writes the request, cuts the reply's {@link Body} into messages and hands them to a {@link Delivery}. Connections
 * close with the event loops.
 */
public final class NettyTransport implements Transport {
    private final EventLoops loops;
    private final Outages outages = new Outages();
    private final IdentityHashMap<EventLoop, Lane> lanes = new IdentityHashMap<>();

    /** @param heavyWork where a receiver is handed a message of over 1 MiB */
    public NettyTransport(EventLoops loops, Egress egress, ByteBudget budget, Executor heavyWork) {
        this(loops, egress, budget, heavyWork, UnaryOperator.identity());
    }

    NettyTransport(
            EventLoops loops,
            Egress egress,
            ByteBudget budget,
            Executor heavyWork,
            UnaryOperator<DnsNameResolverBuilder> dns) {
        this.loops = loops;
        for (var executor : loops.group()) {
            EventLoop loop = (EventLoop) executor;
            Pool pool = new Pool(loop, new Dialer(loops, loop, egress, new Names(loops, loop, dns)), outages);
            lanes.put(loop, new Lane(loop, pool, egress, budget, heavyWork, new HashMap<>()));
        }
    }

    public Outages outages() {
        return outages;
    }

    @Override
    public Transfer post(Post post, Receiver receiver) {
        Lane lane = requireNonNull(lanes.get(loops.current()));
        Exchange exchange = new Exchange(lane, post, receiver);
        if (lane.loop().inEventLoop()) {
            exchange.start();
        } else if (!lane.later(exchange::start)) {
            ForkJoinPool.commonPool().execute(() -> exchange.fail(Failure.Kind.NETWORK, "Sluice is shutting down"));
        }
        return exchange;
    }
}
