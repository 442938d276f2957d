package dev.sluice.snowflake.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.config.Secret;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Authority;
import dev.sluice.core.registry.OAuthClient;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.vault.Refresher;
import dev.sluice.snowflake.account.SqlRow;
import dev.sluice.snowflake.account.SqlSession;
import dev.sluice.snowflake.setup.Integration;
import dev.sluice.snowflake.setup.NetworkRule;
import dev.sluice.snowflake.setup.SnowflakeSide;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Snowflake says {@code invalid_client} for a wrong secret, a disabled integration and a blocked address. These tell them apart. */
final class OAuthChecks {
    private static final String NO_CONSENT = "Users of this server do not consent at Snowflake.";
    private static final Pattern ADDRESS_REFUSED = Pattern.compile("3904[23]2");

    private final Outbound outbound;
    private final Refresher refresher;
    private final Patient patient;
    private final Viewpoint view;
    private final @Nullable SqlSession admin;
    private @Nullable Boolean refused;

    OAuthChecks(Outbound outbound, Refresher refresher, Patient patient, Viewpoint view, @Nullable SqlSession admin) {
        this.outbound = outbound;
        this.refresher = refresher;
        this.patient = patient;
        this.view = view;
        this.admin = admin;
    }

    void clientCredentials(Findings findings) {
        if (!SnowflakeSide.consentsAtSnowflake(patient.server())) {
            findings.note(NO_CONSENT);
        } else if (admin == null || view.side().integration() == null) {
            if (isRefused()) {
                findings.fault(
                        "Snowflake says invalid_client: the client id or secret is wrong, the integration is disabled, or a"
                                + " network policy blocks this address. With snowflake.integration and an administrator's credential, doctor tells which.");
            }
        } else if (view.integrationProperties().isEmpty()) {
            findings.fault("Integration %s does not exist. Create it with 'sluice snowflake apply'."
                    .formatted(view.integration()));
        } else if (!view.integrationProperties().orElseThrow().isTrue("ENABLED")) {
            findings.fault(
                    "Integration %s is disabled.".formatted(view.integration()),
                    integration().set("ENABLED = TRUE"));
        } else if (!isIntegrationsOwn(admin)) {
            findings.fault(
                    "The client id or secret is not that of integration %s. 'sluice snowflake apply' stores the current ones."
                            .formatted(view.integration()));
        }
    }

    void redirectUri(Findings findings) {
        if (!SnowflakeSide.consentsAtSnowflake(patient.server())) {
            findings.note(NO_CONSENT);
            return;
        }
        SqlRow properties = view.integrationProperties().orElse(null);
        if (properties == null ? consentPageObjects() : !integration().redirectsToUs(properties)) {
            findings.fault(
                    "The integration does not redirect to %s.".formatted(callback()),
                    view.side().integration() == null
                            ? List.of()
                            : List.of(integration().setRedirect()));
        } else if (properties == null) {
            throw new Findings.CannotTell(
                    "Snowflake may judge the redirect URI only after a sign-in. " + Viewpoint.NEEDS_ADMIN);
        }
    }

    void networkPolicy(Findings findings) {
        if (!SnowflakeSide.consentsAtSnowflake(patient.server())) {
            askWithOwnCredential(findings);
        } else if (isRefused()) {
            if (admin == null
                    || view.integrationProperties()
                            .filter(found -> found.isTrue("ENABLED"))
                            .isEmpty()
                    || !isIntegrationsOwn(admin)) {
                throw new Findings.CannotTell(
                        "Snowflake refuses the client, which may have another cause; see 'client credentials'.");
            }
            NetworkRule rule = NetworkRule.of(
                    view.server(),
                    view.integration(),
                    NetworkRule.Type.IPV4,
                    List.of("<the addresses that Sluice calls from>"));
            findings.fault(
                    "The client id and secret are right and Snowflake still refuses them, so a network policy blocks this address."
                            + " If none applies, set auth.client_auth to body.",
                    rule.define(),
                    rule.createPolicy(),
                    rule.attachTo(view.integration()));
        }
    }

    private void askWithOwnCredential(Findings findings) {
        try {
            var unused = patient.tools();
        } catch (ProblemException e) {
            if (!ADDRESS_REFUSED.matcher(String.valueOf(e.getMessage())).find()) {
                throw e;
            }
            findings.fault(String.valueOf(e.getMessage()));
        }
    }

    /** A made-up refresh token gets {@code invalid_grant} from an endpoint that accepts the client. */
    private boolean isRefused() {
        if (refused == null) {
            try {
                var unused = refresher.refresh(patient.server(), oauth(), new Secret("sluice-doctor"));
                refused = false;
            } catch (ProblemException e) {
                if (!String.valueOf(e.getMessage()).contains("invalid_client")) {
                    throw e;
                }
                refused = true;
            }
        }
        return refused;
    }

    private boolean isIntegrationsOwn(SqlSession session) {
        Integration.Client actual = integration().client(session);
        OAuthClient ours = authority().client();
        return actual.id().equals(ours.id())
                && (actual.secret().equals(ours.secret())
                        || actual.secondSecret().equals(ours.secret()));
    }

    private boolean consentPageObjects() {
        URI page = authority().authorizeUrl();
        String query = "%sresponse_type=code&client_id=%s&redirect_uri=%s"
                .formatted(
                        page.getRawQuery() == null ? "?" : "&",
                        URLEncoder.encode(authority().client().id(), UTF_8),
                        URLEncoder.encode(callback().toString(), UTF_8));
        try {
            return new String(
                            outbound.send(HttpRequest.newBuilder(URI.create(page + query))
                                            .build())
                                    .body(),
                            UTF_8)
                    .contains("390307");
        } catch (IOException e) {
            throw new Findings.CannotTell("The consent page cannot be reached: %s.".formatted(e.getMessage()));
        }
    }

    private Integration integration() {
        return new Integration(view.integration(), callback());
    }

    private URI callback() {
        return patient.registry().publicUrl().oauthCallback();
    }

    private Authority.Known authority() {
        return (Authority.Known) oauth().authority();
    }

    private OAuthSettings oauth() {
        return (OAuthSettings) patient.server().auth();
    }
}
