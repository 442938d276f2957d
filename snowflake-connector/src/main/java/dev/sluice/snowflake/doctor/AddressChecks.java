package dev.sluice.snowflake.doctor;

import dev.sluice.core.config.Urls;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.registry.Server;
import dev.sluice.snowflake.setup.SnowflakeSide;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.regex.Pattern;

record AddressChecks(Outbound outbound, Server server, SnowflakeSide side) {
    private static final Pattern UNDERSCORE_IN_HOST = Pattern.compile("^\\w+://[^/]*_");

    void form(Findings findings) {
        if (side.name() == null || server.url().getRawQuery() != null) {
            findings.fault("The URL must have the form %s.".formatted(SnowflakeSide.URL_FORM));
        } else if (server.url().getHost().equalsIgnoreCase("app.snowflake.com")) {
            findings.fault(
                    "app.snowflake.com is Snowsight. Use the account's own host, ORG-ACCOUNT.snowflakecomputing.com.");
        }
    }

    void host(Findings findings) {
        if (UNDERSCORE_IN_HOST.matcher(side.writtenUrl()).find()) {
            findings.note(
                    "The host is written with '_', which TLS does not allow, so Sluice uses %s. Other clients need it written so."
                            .formatted(server.url().getHost()));
        }
    }

    /** Asks for the one page that needs no credential. */
    void reachability(Findings findings) {
        URI metadata = server.url()
                .resolve("/.well-known/oauth-protected-resource" + server.url().getRawPath());
        try {
            int status = outbound.send(HttpRequest.newBuilder(metadata).build()).statusCode();
            if (status >= 500) {
                findings.fault("%s answers HTTP %d.".formatted(server.url().getHost(), status));
            } else if (!Urls.isHttps(server.url())) {
                findings.note("Reached without TLS.");
            }
        } catch (IOException e) {
            findings.fault(
                    "%s cannot be reached: %s. Check DNS, the proxy and ca_file; a PrivateLink host resolves only inside its network."
                            .formatted(server.url().getHost(), e.getMessage()));
        }
    }
}
