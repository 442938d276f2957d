package dev.sluice.core.registry;

import dev.sluice.core.config.Secret;
import dev.sluice.core.connector.Login;

/** A credential that needs nobody's consent or sign-in. It serves a whole server, or one caller as their override. */
public sealed interface StandingAuth extends UpstreamAuth permits HeaderAuth, ClientCredentials, ConnectorAuth {
    /** As the configuration writes it. */
    String type();

    /** What must change before a revoked override works again. */
    Secret secret();

    default Login login() {
        return Login.UNKNOWN;
    }
}
