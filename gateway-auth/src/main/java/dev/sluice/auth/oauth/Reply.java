package dev.sluice.auth.oauth;

import com.nimbusds.oauth2.sdk.ErrorObject;
import dev.sluice.auth.browser.Refusal;
import dev.sluice.auth.client.Client;
import dev.sluice.auth.client.Clients;
import dev.sluice.auth.client.OAuthException;
import dev.sluice.auth.client.RedirectUris;
import dev.sluice.auth.upstream.Form;
import dev.sluice.core.config.Secret;
import dev.sluice.core.http.PublicUrl;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a client awaits the answer to its authorization request. Every answer names the issuer (RFC 9207). */
record Reply(Client client, URI redirect, @Nullable String state, PublicUrl issuer) {
    /** @throws Refusal since RFC 6749 §4.1.2.1 forbids redirecting when the client or its URI is in doubt */
    static Reply to(Map<String, String> query, Clients clients, PublicUrl issuer) {
        Client client;
        try {
            client = clients.get(query.getOrDefault("client_id", ""));
        } catch (OAuthException e) {
            throw new Refusal(
                    400,
                    "Unknown client",
                    e.getMessage() + " (invalid_client)",
                    "Clear this server's sign-in in your client, or remove the server and add it again.");
        }
        URI redirect = client.redirect(query.get("redirect_uri"))
                .orElseThrow(() -> new Refusal(
                        400,
                        "Unknown redirect",
                        "The redirect_uri is not one that this client registered. (invalid_request)",
                        "If somebody sent you this link, close the tab."));
        return new Reply(client, redirect, query.get("state"), issuer);
    }

    URI granted(Secret code) {
        return with(new Form().with("code", code.reveal()));
    }

    URI refused(ErrorObject error) {
        return with(new Form().with("error", error.getCode()).with("error_description", error.getDescription()));
    }

    /** RFC 9700 §4.11.2: anybody can register a web site, and a bad request must not bounce a stranger there. */
    boolean isSafeUnasked() {
        return RedirectUris.isLocal(redirect) || client.source() == Client.Source.CONFIGURED;
    }

    private URI with(Form answer) {
        Optional.ofNullable(state).ifPresent(given -> answer.with("state", given));
        return answer.with("iss", issuer.origin()).appendTo(redirect);
    }
}
