package dev.sluice.auth;

import dev.sluice.auth.client.OAuthServerSettings;
import dev.sluice.auth.idp.IdentityProviders;
import dev.sluice.auth.session.SignInSettings;
import dev.sluice.core.config.Section;
import dev.sluice.core.registry.Registry;

/** How callers prove who they are. */
public record AuthSettings(IdentityProviders providers, SignInSettings signIn, OAuthServerSettings oauthServer) {
    public static AuthSettings read(Section root, Registry registry) {
        IdentityProviders providers = IdentityProviders.read(root);
        return new AuthSettings(
                providers,
                root.section("sign_in", signIn -> SignInSettings.read(signIn, providers, registry)),
                root.section("oauth_server", OAuthServerSettings::read));
    }
}
