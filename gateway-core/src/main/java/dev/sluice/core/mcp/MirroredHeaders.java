package dev.sluice.core.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.json.RawJson;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The headers in which a modern client repeats parts of the body, for proxies to route by. Sluice decides from the body
 * alone, and refuses a request whose headers say otherwise, since a proxy in front may have believed them.
 */
public record MirroredHeaders(Function<String, @Nullable String> header) {
    private static final String PARAMETER_PREFIX = "Mcp-Param-";
    private static final Pattern PLAIN = Pattern.compile("[!-~]([ -~]*[!-~])?");
    private static final Pattern WRAPPED = Pattern.compile("=\\?base64\\?(.*)\\?=");

    /** An argument whose schema has {@code x-mcp-header}. */
    public record Parameter(String header, List<String> path) {
        public static List<Parameter> in(JsonNode inputSchema) {
            List<Parameter> found = new ArrayList<>();
            collect(inputSchema, List.of(), found);
            return List.copyOf(found);
        }

        private static void collect(JsonNode schema, List<String> path, List<Parameter> found) {
            schema.path("x-mcp-header")
                    .stringValueOpt()
                    .ifPresent(name -> found.add(new Parameter(PARAMETER_PREFIX + name, path)));
            schema.path("properties")
                    .forEachEntry((name, property) -> collect(
                            property,
                            Stream.concat(path.stream(), Stream.of(name)).toList(),
                            found));
        }

        private RawJson valueIn(RawJson arguments) {
            RawJson value = arguments;
            for (String name : path) {
                value = value.get(name);
            }
            return value;
        }
    }

    /** Those of a request that Sluice sends. */
    public static Map<String, String> of(String method, RawJson params, List<Parameter> parameters) {
        Map<String, String> headers = new HashMap<>();
        headers.put("Mcp-Method", method);
        String subject = subjectOf(method, params);
        if (subject != null) {
            headers.put("Mcp-Name", encoded(subject));
        }
        for (Parameter parameter : parameters) {
            String text = text(parameter.valueIn(params.get("arguments")));
            if (text != null) {
                headers.put(parameter.header, encoded(text));
            }
        }
        return headers;
    }

    /** Checks those that need no schema. */
    public void requireFor(String method, RawJson params) {
        require("Mcp-Method", method);
        String subject = subjectOf(method, params);
        if (subject != null) {
            require("Mcp-Name", subject);
        }
    }

    public void require(String name, @Nullable String inBody) {
        String sent = decoded(name);
        if (!Objects.equals(sent, inBody)) {
            throw RpcException.headerMismatch(
                    "The %s header %s.".formatted(name, sent == null ? "is missing" : "disagrees with the body"));
        }
    }

    public void require(List<Parameter> parameters, RawJson arguments) {
        for (Parameter parameter : parameters) {
            RawJson value = parameter.valueIn(arguments);
            if (!isSameNumber(decoded(parameter.header), value.toString())) {
                require(parameter.header, text(value));
            }
        }
    }

    private static @Nullable String subjectOf(String method, RawJson params) {
        Operation operation = Operation.of(method);
        String subject = operation == null || operation == Operation.SUBSCRIPTION ? null : operation.subject();
        return subject == null ? null : params.get(subject).string();
    }

    private static @Nullable String text(RawJson value) {
        return value.isNull() || value.isString() ? value.string() : value.toString();
    }

    private static String encoded(String value) {
        return PLAIN.matcher(value).matches() && !WRAPPED.matcher(value).matches()
                ? value
                : "=?base64?" + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + "?=";
    }

    private static boolean isSameNumber(@Nullable String sent, String inBody) {
        try {
            return sent != null && new BigDecimal(inBody).compareTo(new BigDecimal(sent)) == 0;
        } catch (NumberFormatException notNumbers) {
            return false;
        }
    }

    private @Nullable String decoded(String name) {
        String value = header.apply(name);
        if (value == null || !value.startsWith("=")) {
            return value;
        }
        Matcher wrapped = WRAPPED.matcher(value);
        try {
            return wrapped.matches() ? new String(Base64.getDecoder().decode(wrapped.group(1)), UTF_8) : value;
        } catch (IllegalArgumentException e) {
            throw RpcException.headerMismatch("The %s header is not valid base64.".formatted(name));
        }
    }
}
