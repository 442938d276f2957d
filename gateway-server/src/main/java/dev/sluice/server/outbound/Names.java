package dev.sluice.server.outbound;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.server.net.EventLoops;
import io.netty.channel.EventLoop;
import io.netty.resolver.dns.DnsNameResolver;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One event loop's resolver: the hosts file, then DNS with a cache. */
final class Names {
    private static final int SHARED_QUERIES = 256;

    private final EventLoops loops;
    private final EventLoop loop;
    private final UnaryOperator<DnsNameResolverBuilder> settings;
    private @Nullable CompletableFuture<DnsNameResolver> resolver;

    Names(EventLoops loops, EventLoop loop, UnaryOperator<DnsNameResolverBuilder> settings) {
        this.loops = loops;
        this.loop = loop;
        this.settings = settings;
    }

    CompletableFuture<List<InetAddress>> resolve(String host) {
        InetAddress literal = Hosts.address(host);
        if (literal != null) {
            return completedFuture(List.of(literal));
        }
        if (resolver == null || resolver.isCompletedExceptionally()) {
            // Off the loop, because a new resolver reads the system's files.
            resolver = CompletableFuture.supplyAsync(this::build);
        }
        return resolver.thenCompose(dns -> lookUp(dns, host));
    }

    private static CompletableFuture<List<InetAddress>> lookUp(DnsNameResolver dns, String host) {
        var addresses = new CompletableFuture<List<InetAddress>>();
        var lookup = dns.resolveAll(host);
        lookup.addListener(done -> {
            if (done.isSuccess()) {
                addresses.complete(lookup.getNow());
            } else {
                addresses.completeExceptionally(done.cause());
            }
        });
        return addresses;
    }

    private DnsNameResolver build() {
        return settings.apply(new DnsNameResolverBuilder(loop)
                        .datagramChannelType(loops.datagramChannel())
                        .socketChannelType(loops.socketChannel())
                        .consolidateCacheSize(SHARED_QUERIES))
                .build();
    }
}
