package dev.sluice.core.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Something that a client can be asked for in the middle of a call. Tasks are not among them. */
public enum Ability {
    FORM(Feature.ELICITATION),
    URL(Feature.ELICITATION),
    SAMPLING(Feature.SAMPLING),
    SAMPLING_WITH_TOOLS(Feature.SAMPLING),
    ROOTS(Feature.ROOTS);

    private final Feature feature;

    Ability(Feature feature) {
        this.feature = feature;
    }

    public Feature feature() {
        return feature;
    }

    /** Reads a client's capabilities. Elicitation that names no mode means forms. */
    public static Set<Ability> in(RawJson capabilities) {
        RawJson elicitation = capabilities.get("elicitation");
        return Stream.of(values())
                .filter(ability -> switch (ability) {
                    case FORM ->
                        elicitation.get("form").isObject()
                                || (elicitation.isObject()
                                        && !elicitation.get("url").isObject());
                    case URL -> elicitation.get("url").isObject();
                    case SAMPLING -> capabilities.get("sampling").isObject();
                    case SAMPLING_WITH_TOOLS ->
                        capabilities.get("sampling").get("tools").isObject();
                    case ROOTS -> capabilities.get("roots").isObject();
                })
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The capabilities of a client that has just these abilities. */
    public static RawJson declare(Set<Ability> abilities) {
        ObjectNode capabilities = Json.object();
        abilities.stream()
                .sorted()
                .forEach(ability -> capabilities.withObject(
                        switch (ability) {
                            case FORM -> "/elicitation/form";
                            case URL -> "/elicitation/url";
                            case SAMPLING -> "/sampling";
                            case SAMPLING_WITH_TOOLS -> "/sampling/tools";
                            case ROOTS -> "/roots";
                        }));
        return RawJson.of(capabilities);
    }

    /** What it takes to answer a server's request. Empty for one that Sluice does not know. */
    public static Optional<Ability> neededFor(RawJson request) {
        RawJson params = request.get("params");
        return Optional.ofNullable(
                switch (requireNonNullElse(request.get("method").string(), "")) {
                    case "elicitation/create" ->
                        switch (requireNonNullElse(params.get("mode").string(), "form")) {
                            case "form" -> FORM;
                            case "url" -> URL;
                            default -> null;
                        };
                    case "sampling/createMessage" -> params.get("tools").isNull() ? SAMPLING : SAMPLING_WITH_TOOLS;
                    case "roots/list" -> ROOTS;
                    default -> null;
                });
    }
}
