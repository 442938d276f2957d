package dev.sluice.server.outbound;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The hosts that bypass the proxy: {@code *}, a name with its subdomains (a leading {@code .} or {@code *.} changes
 * nothing), an address or a CIDR range, each with an optional port. Names are not resolved to match an address. As in
 * curl and Go, an entry of any other form matches nothing.
 */
final class NoProxy {
    private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):([0-9]{1,5})");
    private static final Pattern RANGE = Pattern.compile("(.*)/([0-9]{1,3})");

    private final List<BiPredicate<String, Integer>> entries;

    NoProxy(String list) {
        entries = SEPARATOR
                .splitAsStream(list)
                .filter(entry -> !entry.isEmpty())
                .map(NoProxy::entry)
                .toList();
    }

    boolean covers(String host, int port) {
        return entries.stream().anyMatch(entry -> entry.test(host, port));
    }

    private static BiPredicate<String, Integer> entry(String text) {
        Matcher withPort = WITH_PORT.matcher(text);
        boolean anyPort = !withPort.matches();
        int only = anyPort ? 0 : Integer.parseInt(withPort.group(2));
        Predicate<String> hosts = hosts(anyPort ? text : withPort.group(1));
        return (host, port) -> (anyPort || port == only) && hosts.test(host);
    }

    private static Predicate<String> hosts(String text) {
        if (text.equals("*")) {
            return host -> true;
        }
        Matcher range = RANGE.matcher(text);
        boolean isRange = range.matches();
        String name = Hosts.bare(isRange ? range.group(1) : text);
        InetAddress network = Hosts.address(name);
        if (network == null) {
            String suffix = "." + name.replaceFirst("^\\*?\\.", "");
            return host -> !isRange && Hosts.address(host) == null && ("." + host).endsWith(suffix);
        }
        int bits = network.getAddress().length * Byte.SIZE;
        int prefix = isRange ? Integer.parseInt(range.group(2)) : bits;
        return host -> {
            InetAddress address = Hosts.address(host);
            return address != null
                    && address.getClass() == network.getClass()
                    && prefix <= bits
                    && new IpSubnetFilterRule(network, prefix, IpFilterRuleType.ACCEPT)
                            .matches(new InetSocketAddress(address, 0));
        };
    }
}
