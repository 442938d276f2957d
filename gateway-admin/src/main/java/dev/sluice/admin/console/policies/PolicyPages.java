package dev.sluice.admin.console.policies;

import static java.util.Objects.requireNonNull;

import dev.sluice.admin.channels.ChannelService;
import dev.sluice.admin.config.Entry;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.console.FieldException;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Slice;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.core.notice.ChannelChecks;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** For admins. */
public record PolicyPages(EntryService entries, ChannelService channels) {
    /** Only channels have a status. */
    public record ListView(PolicyForm form, Slice<Entry> entries, Map<String, ChannelChecks.Status> statuses) {}

    /** A new entry has no name yet. */
    public record FormView(
            PolicyForm form, String name, @Nullable String version, JsonNode settings) {
        public boolean isNew() {
            return name.isEmpty();
        }

        public Link action() {
            return isNew() ? form.link().with("type", settings.path("type").asString("")) : form.link("edit", name);
        }
    }

    public List<PageRoute> routes() {
        return Stream.concat(
                        Stream.of(
                                PageRoute.get("/policies", request -> list(request, PolicyForm.ALL.get(0))),
                                PageRoute.post("/policies/channels/test/{name}", this::sendTest)),
                        PolicyForm.ALL.stream().flatMap(this::routes))
                .toList();
    }

    private Stream<PageRoute> routes(PolicyForm form) {
        String path = form.link().path();
        return Stream.of(
                PageRoute.get(path, request -> list(request, form)),
                PageRoute.get(path + "/new", request -> show(request, blank(request, form))),
                PageRoute.post(path, request -> save(request, blank(request, form))),
                PageRoute.get(path + "/edit/{name}", request -> show(request, existing(request, form))),
                PageRoute.post(path + "/edit/{name}", request -> save(request, existing(request, form))),
                PageRoute.post(path + "/delete/{name}", request -> delete(request, existing(request, form))));
    }

    private Response list(PageRequest request, PolicyForm form) {
        request.may().requireAdmin();
        return request.render(
                "policies/list.jte",
                new ListView(
                        form,
                        entries.list(request.member(), form.kind(), request.paging()),
                        form.isChannel() ? channels.checks().statuses() : Map.of()));
    }

    private static FormView blank(PageRequest request, PolicyForm form) {
        request.may().requireAdmin();
        ObjectNode settings = Json.object();
        if (form.isChannel()) {
            settings.put("type", request.query("type"));
            if (form.fields(settings).isEmpty()) {
                throw AdminException.notFound("type of channel", request.query("type"));
            }
        }
        return new FormView(form, "", null, settings);
    }

    private FormView existing(PageRequest request, PolicyForm form) {
        request.may().requireAdmin();
        Entry entry = entries.get(request.member(), form.kind(), request.path("name"));
        return new FormView(form, entry.name(), entry.version(), requireNonNull(entry.settings()));
    }

    private static Response show(PageRequest request, FormView view) {
        return request.render("policies/form.jte", view);
    }

    private Response save(PageRequest request, FormView view) {
        return request.submit(again -> show(again, view), () -> {
            String name = view.isNew() ? request.field("name", Values::name) : view.name;
            ObjectNode settings = view.settings.deepCopy().asObject();
            for (Field field : view.form.fields(settings)) {
                if (request.isChecked("remove:" + field.key())) {
                    settings.remove(field.key());
                }
                field.apply(request.field(field.key()), settings);
            }
            try {
                entries.put(
                        request.member(),
                        view.form.kind(),
                        name,
                        view.isNew() ? null : request.field("version"),
                        settings);
            } catch (AdminException e) {
                throw view.isNew() && Set.of(409, 428).contains(e.status())
                        ? new FieldException("name", "is taken")
                        : e;
            }
            return request.done(view.form.link(), "Saved %s. It holds from the next call.".formatted(name));
        });
    }

    private Response delete(PageRequest request, FormView view) {
        return request.submit(again -> show(again, view), () -> {
            entries.delete(request.member(), view.form.kind(), view.name, request.field("version"));
            return request.done(view.form.link(), "Deleted %s.".formatted(view.name));
        });
    }

    private Response sendTest(PageRequest request) {
        PolicyForm form = PolicyForm.of("channels");
        return request.submit(again -> list(again, form), () -> {
            ChannelChecks.TestResult result = channels.sendTest(request.member(), request.path("name"));
            if (!result.delivered()) {
                throw new AdminException(502, "The test was not delivered: " + result.error());
            }
            return request.done(form.link(), "The test was delivered to %s.".formatted(request.path("name")));
        });
    }
}
