package dev.sluice.distribution.faults;

import dev.sluice.distribution.harness.FakeUpstream;
import java.nio.file.Path;
import java.util.Map;

/** The databases that releases have written, and the installation that they belong to. */
final class Releases {
    static final Path DIRECTORY = Path.of("src/test/resources/releases");
    static final Map<String, String> APPROVED = Map.of("table", "orders");
    static final String YAML = """
            encryption_key: AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=
            admins: [gwen@example.com]
            approvals: {risky: {tools: [drop]}}
            servers:
              warehouse:
                url: http://upstream.test/mcp
                allow_http: true
                auth:
                  type: oauth
                  client_id: sluice
                  client_secret: fixture
                  authorize_url: http://upstream.test/authorize
                  token_url: http://upstream.test/token
                new_tools: enabled
                approval_wait: 0s
                access: {users: [ana@example.com], approvers: [gwen@example.com]}
            """;

    private Releases() {}

    /** A grant is bound to its upstream's origin. As a proxy, the upstream keeps one name whatever its port. */
    static Map<String, String> reaching(FakeUpstream upstream) {
        return Map.of("http_proxy", "http://" + upstream.url().getAuthority());
    }
}
