package dev.sluice.core.http;

import java.util.Map;
import java.util.Optional;

/** A request that has matched a {@link Route}. Values are decoded; one that is given twice is refused with a 400. */
public interface Request {
    String method();

    /** A parameter of the route's path. */
    String path(String name);

    Map<String, String> query();

    /** Empty unless the body is {@code application/x-www-form-urlencoded}. */
    Map<String, String> form();

    Optional<String> header(String name);

    Optional<String> cookie(String name);

    byte[] body();

    default Optional<String> bearerToken() {
        return header("Authorization").map(Bearer::token);
    }
}
