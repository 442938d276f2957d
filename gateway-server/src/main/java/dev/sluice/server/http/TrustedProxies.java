package dev.sluice.server.http;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The proxies whose {@code X-Forwarded-For} is believed. No other forwarded header is ever read. */
public record TrustedProxies(List<IpSubnetFilterRule> networks) {
    public static final TrustedProxies NONE = new TrustedProxies(List.of());

    private static final Pattern NETWORK = Pattern.compile("([^/]+)(?:/([0-9]{1,3}))?");
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[0-9.]+):[0-9]+");

    public static IpSubnetFilterRule network(String written) {
        Matcher network = NETWORK.matcher(written.strip());
        InetAddress address = network.matches() ? NetUtil.createInetAddressFromIpAddressString(network.group(1)) : null;
        if (address != null) {
            int bits = address.getAddress().length * Byte.SIZE;
            int prefix = network.group(2) == null ? bits : Integer.parseInt(network.group(2));
            if (prefix <= bits) {
                return new IpSubnetFilterRule(address, prefix, IpFilterRuleType.ACCEPT);
            }
        }
        throw new IllegalArgumentException("must be an address or a network, as in 10.0.0.7 or 10.0.0.0/8");
    }

    /** Each proxy appends its peer, so the last entry that is not a trusted proxy is the client. Earlier ones are its own words. */
    InetAddress client(InetAddress peer, @Nullable String forwardedFor) {
        String[] hops = forwardedFor == null ? new String[0] : forwardedFor.split(",", -1);
        InetAddress client = peer;
        for (int i = hops.length - 1; i >= 0 && trusts(client); i--) {
            String hop = hops[i].strip();
            Matcher withPort = WITH_PORT.matcher(hop);
            InetAddress earlier =
                    NetUtil.createInetAddressFromIpAddressString(withPort.matches() ? withPort.group(1) : hop);
            if (earlier == null) {
                break;
            }
            client = earlier;
        }
        return client;
    }

    private boolean trusts(InetAddress address) {
        return networks.stream().anyMatch(network -> network.matches(new InetSocketAddress(address, 0)));
    }
}
