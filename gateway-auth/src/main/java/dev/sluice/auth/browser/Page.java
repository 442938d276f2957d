package dev.sluice.auth.browser;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code page.jte} shows. All of it is text, and is escaped.
 *
 * @param lead what happened
 * @param next what to do about it
 */
public record Page(
        Tone tone,
        String title,
        String lead,
        List<Fact> facts,
        String next,
        @Nullable TokenForm form) {
    public enum Tone {
        PLAIN,
        GOOD,
        BAD
    }

    public record Fact(String name, String value) {}

    public record TokenForm(String action, String csrf) {}

    public static Page of(Tone tone, String title, String lead, String next) {
        return new Page(tone, title, lead, List.of(), next, null);
    }

    public Page with(TokenForm form) {
        return new Page(tone, title, lead, facts, next, form);
    }
}
