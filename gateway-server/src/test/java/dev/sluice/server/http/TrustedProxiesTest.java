package dev.sluice.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.util.NetUtil;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrustedProxiesTest {
    private final TrustedProxies proxies = new TrustedProxies(
            Stream.of("10.0.0.0/8", "fd00::/8").map(TrustedProxies::network).toList());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.1 | 198.51.100.1                      | 192.0.2.1
            10.0.0.1  |                                   | 10.0.0.1
            10.0.0.1  | 198.51.100.1, 192.0.2.1, 10.0.0.2 | 192.0.2.1
            10.0.0.1  | 192.0.2.1:4711                    | 192.0.2.1
            fd00::1   | [2001:db8::1]:4711                | 2001:db8::1
            10.0.0.1  | 192.0.2.1, unknown                | 10.0.0.1
            """)
    void onlyWhatTrustedProxiesAddedIsBelieved(String peer, String header, String client) {
        assertThat(NetUtil.toAddressString(proxies.client(NetUtil.createInetAddressFromIpAddressString(peer), header)))
                .isEqualTo(client);
    }

    @ParameterizedTest
    @ValueSource(strings = {"proxy.example.com", "10.0.0.0/33", "10.0.0.0/", ""})
    void anythingButAnAddressOrANetworkIsRefused(String written) {
        assertThatThrownBy(() -> TrustedProxies.network(written)).hasMessageContaining("10.0.0.0/8");
    }
}
