package dev.sluice.policy.detect;

import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * A few bytes without which there is no value of some kind, so that a {@link Sieve} can pass over all else.
 *
 * @param bytes what each must be; before the text come zeros
 * @param anchor which of them deserves a closer look
 */
record Clue(List<IntPredicate> bytes, int anchor) {
    static Clue at(IntPredicate... bytes) {
        return new Clue(List.of(bytes), 0);
    }

    static IntPredicate anyOf(String characters) {
        return c -> characters.indexOf(c) >= 0;
    }

    Clue after(IntPredicate... before) {
        return new Clue(Stream.concat(Stream.of(before), bytes.stream()).toList(), anchor + before.length);
    }

    Clue then(int count, IntPredicate each) {
        return new Clue(
                Stream.concat(bytes.stream(), Collections.nCopies(count, each).stream())
                        .toList(),
                anchor);
    }
}
