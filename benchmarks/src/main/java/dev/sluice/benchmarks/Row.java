package dev.sluice.benchmarks;

import java.util.Set;
import java.util.function.UnaryOperator;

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
        MODERN
    }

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

    boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
