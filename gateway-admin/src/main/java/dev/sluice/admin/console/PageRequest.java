package dev.sluice.admin.console;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Permissions;
import dev.sluice.auth.browser.Cookies;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Member;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Registry;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A signed-in browser's request, and the ways to answer it. */
public final class PageRequest {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, PageRequest.class.getClassLoader(), "dev.sluice.admin.templates");
    private static final int PAGE_SIZE = 50;

    private final Request request;
    private final Link here;
    private final Registry registry;
    private final Member member;
    private final String csrf;
    private final Flash flash;
    private Rejected rejected = Rejected.NOTHING;
    private int status = 200;

    /** What the error page shows. */
    public record Failure(int status, String message) {}

    PageRequest(Request request, Link here, Registry registry, Member member, String csrf) {
        this.request = request;
        this.here = here;
        this.registry = registry;
        this.member = member;
        this.csrf = csrf;
        this.flash = new Flash(new Cookies(registry.publicUrl()));
    }

    public Member member() {
        return member;
    }

    public Registry registry() {
        return registry;
    }

    public Permissions may() {
        return new Permissions(registry, member);
    }

    public String path(String name) {
        return request.path(name);
    }

    /** Empty text if it is absent. */
    public String query(String name) {
        return here.query().getOrDefault(name, "").strip();
    }

    public Paging paging() {
        return new Paging(here.query().get("cursor"), PAGE_SIZE);
    }

    /** What was posted, or the query of a GET. */
    public Map<String, String> form() {
        return request.method().equals("POST") ? request.form() : here.query();
    }

    /** Stripped, with plain line ends. Empty text if it is absent. */
    public String field(String name) {
        return form().getOrDefault(name, "").replace("\r\n", "\n").strip();
    }

    /** The parser's {@link IllegalArgumentException} goes beside the field. */
    public <T> T field(String name, Function<String, T> parser) {
        try {
            return parser.apply(field(name));
        } catch (IllegalArgumentException e) {
            throw new FieldException(name, String.valueOf(e.getMessage()));
        }
    }

    /** A field that lists things, apart by commas or lines. */
    public List<String> list(String name) {
        return Stream.of(field(name).split("[,\n]"))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** The fields whose names have a prefix, without it: the ticked boxes of a list. */
    public List<String> named(String prefix) {
        return form().keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .sorted()
                .toList();
    }

    public boolean isChecked(String name) {
        return form().containsKey(name);
    }

    /** The template gets {@code frame} and {@code view}. One that leaves the layout out answers htmx. */
    public Response render(String template, Object view) {
        Optional<String> message = request.header("HX-Request").isPresent() ? Optional.empty() : flash.read(request);
        Frame frame = new Frame(member, registry, here, csrf, message.orElse(""), rejected);
        StringOutput html = new StringOutput();
        TEMPLATES.render(template, Map.of("frame", frame, "view", view), html);
        Response response = Response.html(status, html.toString());
        return message.isPresent() ? response.cookie(flash.clear()) : response;
    }

    /** Ends a POST: the browser goes on to that page, which shows the message once. */
    public Response done(Link next, String message) {
        return Response.empty(303).header("Location", next.toString()).cookie(flash.set(message));
    }

    /** Acts on a form. If that is refused, its page is shown again with the complaint and all that was typed. */
    public Response submit(Function<PageRequest, Response> page, Supplier<Response> action) {
        try {
            return action.get();
        } catch (FieldException e) {
            reject(422, new Rejected(form(), e.field(), String.valueOf(e.getMessage())));
        } catch (ConfigException e) {
            reject(422, Rejected.of(form(), e));
        } catch (AdminException e) {
            reject(e.status(), new Rejected(form(), null, String.valueOf(e.getMessage())));
        } catch (ProblemException e) {
            reject(409, new Rejected(form(), null, e.problem().explanation()));
        }
        return page.apply(this);
    }

    Response withErrorPages(Function<PageRequest, Response> handler) {
        try {
            return handler.apply(this);
        } catch (AdminException e) {
            return fail(e.status(), String.valueOf(e.getMessage()));
        } catch (FieldException e) {
            return fail(422, e.field() + ": " + e.getMessage());
        } catch (ConfigException e) {
            return fail(422, String.valueOf(e.getMessage()));
        } catch (ProblemException e) {
            return fail(503, e.problem().explanation());
        }
    }

    private Response fail(int status, String message) {
        reject(status, Rejected.NOTHING);
        return render("frame/error.jte", new Failure(status, message));
    }

    private void reject(int status, Rejected form) {
        this.status = status;
        this.rejected = form;
    }
}
