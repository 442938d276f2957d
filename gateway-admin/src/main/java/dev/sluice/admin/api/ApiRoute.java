package dev.sluice.admin.api;

import dev.sluice.admin.service.Paging;
import dev.sluice.core.http.Response;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row of the API's route table: what is served, to whom, and how it is described. */
public final class ApiRoute {
    final String method;
    final String path;
    final Audience audience;
    final String summary;
    final Function<ApiCall, Response> handler;
    final Map<String, Shape> query = new LinkedHashMap<>();
    final Map<Integer, Shape> replies = new TreeMap<>();

    @Nullable
    Shape body;

    boolean versioned;

    /** The line is a method and a path under the prefix, as in {@code GET /servers/{name}}. */
    public ApiRoute(String line, Audience audience, String summary, Function<ApiCall, Response> handler) {
        this.method = line.substring(0, line.indexOf(' '));
        this.path = line.substring(line.indexOf(' ') + 1);
        this.audience = audience;
        this.summary = summary;
        this.handler = handler;
    }

    /** A query parameter. One that is not declared is refused, so that a misspelt filter does not match everything. */
    public ApiRoute query(String name, Shape shape) {
        query.put(name, shape);
        return this;
    }

    public ApiRoute takes(Shape shape) {
        body = shape;
        return this;
    }

    /** Takes {@code If-Match}. */
    public ApiRoute versioned() {
        versioned = true;
        return this;
    }

    /** A route that declares no reply is described as answering 204. */
    public ApiRoute gives(int status, Shape shape) {
        replies.put(status, shape);
        return this;
    }

    public ApiRoute gives(Shape shape) {
        return gives(200, shape);
    }

    public ApiRoute lists(Shape item) {
        return query("cursor", Shape.text("The `next` of the previous reply."))
                .query(
                        "limit",
                        Shape.integer("From 1 to %d; %d by default.".formatted(Paging.MAX_LIMIT, Paging.DEFAULT_LIMIT)))
                .gives(Shape.object("One slice of the list.")
                        .needing("items", Shape.listOf("In order.", item))
                        .needing(
                                "next",
                                Shape.text("The cursor of the next slice; null after the last.")
                                        .orNull()));
    }
}
