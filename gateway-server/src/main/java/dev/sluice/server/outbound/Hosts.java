package dev.sluice.server.outbound;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hosts as they are compared, resolved and verified. Nothing here asks a name server. */
final class Hosts {
    private static final Pattern DECORATION = Pattern.compile("^\\[|[\\].]$");

    private Hosts() {}

    static String of(URI url) {
        return bare(url.getHost());
    }

    /** In lower case, without the brackets of IPv6 or a final dot. */
    static String bare(String host) {
        return DECORATION.matcher(host).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** Null if the host is a name. */
    static @Nullable InetAddress address(String host) {
        return NetUtil.createInetAddressFromIpAddressString(host);
    }
}
