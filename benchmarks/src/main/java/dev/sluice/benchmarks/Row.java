package dev.sluice.benchmarks;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * One kind of work. Without traits it is a legacy client with a personal access token, and an upstream that answers
 * in JSON.
 *
 * @param yaml follows the {@code warehouse} entry, so its indentation decides whether it adds to that entry, to
 *     {@code servers} or to the file. The word UPSTREAM stands for the upstream's URL
 * @param rewrite what Sluice is expected to do to the text of a result
 */
record Row(
        String name,
        ResultSet result,
        Question question,
        Set<Trait> traits,
        int users,
        String yaml,
        UnaryOperator<String> rewrite) {
    enum Trait {
        SSE,
        JWT,
        MODERN,
        /** The upstream has a hundred tools. */
        MANY_TOOLS,
        /** Calls go to the virtual server {@code reporting}. */
        VIRTUAL,
        /** The first call is held, and is approved before the clock starts. */
        APPROVED,
        TLS,
        TRACING,
        POSTGRES,
        /** The log holds five million calls at the start. */
        LONG_LOG
    }

    /** These are the client's and the upstream's affair. */
    private static final Set<Trait> OUTSIDE_THE_GATEWAY = Set.of(Trait.SSE, Trait.JWT, Trait.MODERN);

    static Row row(String name, ResultSet result) {
        return new Row(name, result, Question.sql(result), Set.of(), 1, "", UnaryOperator.identity());
    }

    Row with(Trait... traits) {
        return new Row(name, result, question, Set.of(traits), users, yaml, rewrite);
    }

    Row asking(Question question) {
        return new Row(name, result, question, traits, users, yaml, rewrite);
    }

    Row byUsers(int users) {
        return new Row(name, result, question, traits, users, yaml, rewrite);
    }

    Row configured(String yaml) {
        return new Row(name, result, question, traits, users, yaml, rewrite);
    }

    Row expecting(UnaryOperator<String> rewrite) {
        return new Row(name, result, question, traits, users, yaml, rewrite);
    }

    /** Equal for rows that one gateway can serve. */
    List<Object> gateway() {
        return List.of(
                yaml,
                traits.stream()
                        .filter(trait -> !OUTSIDE_THE_GATEWAY.contains(trait))
                        .collect(Collectors.toSet()));
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
