package dev.sluice.admin.console.guide;

import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.service.AdminException;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import java.net.URI;

public final class GuidePage {
    public record View(String server, URI url, ClientApp client, boolean byToken) {
        public ClientApp.Recipe recipe() {
            return client.recipe(byToken).about(server, url);
        }
    }

    private GuidePage() {}

    public static PageRoute route() {
        return PageRoute.get("/guide/{server}", GuidePage::show);
    }

    private static Response show(PageRequest page) {
        String name = page.path("server");
        if (page.registry()
                .mount(name)
                .filter(mount -> mount.users().include(page.member()))
                .isEmpty()) {
            throw AdminException.notFound("server open to you named", name);
        }
        ClientApp client = page.query("client").isEmpty()
                ? ClientApp.CLAUDE_CODE
                : page.field("client", Values.oneOf(ClientApp.class));
        return page.render(
                "guide/guide.jte",
                new View(
                        name,
                        page.registry().publicUrl().mcp(name),
                        client,
                        page.query("by").equals("token")));
    }
}
