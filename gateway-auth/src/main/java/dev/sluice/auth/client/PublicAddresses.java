package dev.sluice.auth.client;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressNetwork;
import inet.ipaddr.IPAddressString;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;

/** Tells the internet's addresses from those that IANA sets aside, which is where internal services live. */
public final class PublicAddresses {
    /** IPv6 outside this block is not global, or carries an IPv4 address inside it. */
    private static final List<IPAddress> UNICAST = blocks("0.0.0.0/0", "2000::/3");

    private static final List<IPAddress> SET_ASIDE = blocks(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.88.99.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3",
            "2001::/23",
            "2001:db8::/32",
            "2002::/16",
            "3fff::/20",
            // Azure serves its hosts' own services at a public address.
            "168.63.129.16/32");

    private PublicAddresses() {}

    public static boolean include(InetAddress address) {
        IPAddress parsed = new IPAddressNetwork.IPAddressGenerator().from(address.getAddress());
        return UNICAST.stream().anyMatch(block -> block.contains(parsed))
                && SET_ASIDE.stream().noneMatch(block -> block.contains(parsed));
    }

    private static List<IPAddress> blocks(String... written) {
        return Stream.of(written)
                .map(block -> new IPAddressString(block).getAddress().toPrefixBlock())
                .toList();
    }
}
