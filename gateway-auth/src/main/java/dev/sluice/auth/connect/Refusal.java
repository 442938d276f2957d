package dev.sluice.auth.connect;

import dev.sluice.auth.browser.Page;
import dev.sluice.auth.browser.Pages;
import dev.sluice.core.http.Response;

/** Ends a request with a page that gives the cause and the remedy. */
final class Refusal extends RuntimeException {
    private final int status;
    private final Page page;

    Refusal(int status, String title, String cause, String remedy) {
        super(cause, null, false, false);
        this.status = status;
        this.page = Page.of(Page.Tone.BAD, title, cause, remedy);
    }

    Response response() {
        return Pages.render(status, page);
    }
}
