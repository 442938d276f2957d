package dev.sluice.auth.browser;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

public final class Pages {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Pages.class.getClassLoader(), "dev.sluice.auth.templates");

    private Pages() {}

    public static Response render(int status, Page page) {
        StringOutput html = new StringOutput();
        TEMPLATES.render("page.jte", page, html);
        Response response = Response.html(status, html.toString());
        return status == 401 ? response.header("WWW-Authenticate", "Bearer realm=\"Sluice\"") : response;
    }

    public static Route stylesheet() {
        try (InputStream resource = requireNonNull(Pages.class.getResourceAsStream("auth.css"))) {
            byte[] css = resource.readAllBytes();
            return Route.get(
                    "/assets/auth.css",
                    request ->
                            Response.of(200, "text/css; charset=utf-8", css).header("Cache-Control", "max-age=3600"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
