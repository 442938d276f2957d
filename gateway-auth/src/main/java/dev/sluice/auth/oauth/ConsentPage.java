package dev.sluice.auth.oauth;

import dev.sluice.auth.browser.Page;
import dev.sluice.auth.client.Client;
import dev.sluice.auth.client.RedirectUris;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Server;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Asks a user whether a client may act for them, and shows what they need to judge that by. */
final class ConsentPage {
    static final String ALLOW = "allow";
    static final String ALLOW_ONLY = "allow_only";

    private ConsentPage() {}

    static Page of(Reply reply, User user, Mount server, boolean connects, String action, String csrf) {
        Client client = reply.client();
        List<Page.Fact> facts = new ArrayList<>(List.of(
                new Page.Fact("You", user.name()),
                new Page.Fact("Client", client.name() + provenance(client)),
                new Page.Fact("Server", server.name()),
                new Page.Fact("Returns to", reply.redirect().toASCIIString())));
        for (Server source : server.sources()) {
            if (source.auth() instanceof OAuthSettings oauth && !oauth.scopes().isEmpty()) {
                facts.add(new Page.Fact("Scopes at " + source.name(), String.join(" ", oauth.scopes())));
            }
        }
        List<Page.Button> buttons =
                new ArrayList<>(List.of(new Page.Button(ALLOW, connects ? "Allow and connect" : "Allow")));
        if (connects) {
            buttons.add(new Page.Button(ALLOW_ONLY, "Allow, and connect later"));
        }
        buttons.add(new Page.Button("deny", "Deny"));
        String receiver = RedirectUris.isLocal(reply.redirect())
                ? "a program on this computer, and Sluice cannot tell which"
                : "the site " + reply.redirect().getHost();
        return Page.of(
                        Page.Tone.PLAIN,
                        "Allow %s to use %s?".formatted(client.name(), server.name()),
                        "It will call this server's tools as you. It cannot approve calls or administer Sluice.",
                        "Access goes to %s. Allow it only if you started this just now.".formatted(receiver))
                .stating(facts)
                .with(new Page.Decision(action, csrf, user.id(), buttons));
    }

    private static String provenance(Client client) {
        return switch (client.source()) {
            case CONFIGURED -> "";
            case REGISTERED -> ", by its own claim";
            case DOCUMENT ->
                ", according to %s".formatted(URI.create(client.id()).getHost());
        };
    }
}
