package dev.sluice.auth.browser;

import dev.sluice.core.http.Response;
import java.net.URI;
import java.util.List;

/** Ends a request with a page that gives the cause and the remedy. */
public final class Refusal extends RuntimeException {
    private final int status;
    private final Page page;

    public Refusal(int status, String title, String cause, String remedy) {
        this(status, Page.of(Page.Tone.BAD, title, cause, remedy));
    }

    private Refusal(int status, Page page) {
        super(page.lead(), null, false, false);
        this.status = status;
        this.page = page;
    }

    public static Refusal staleForm() {
        return new Refusal(
                403,
                "Try that again",
                "The form was too old, or came from another site.",
                "Go back, reload the page and answer again.");
    }

    public Refusal offering(String label, URI url) {
        return new Refusal(status, page.offering(List.of(new Page.Link(label, url))));
    }

    public Response response() {
        return Pages.render(status, page);
    }
}
