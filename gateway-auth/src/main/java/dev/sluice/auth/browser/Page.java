package dev.sluice.auth.browser;

import java.net.URI;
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
        List<Link> links,
        @Nullable Controls form) {
    public enum Tone {
        PLAIN,
        GOOD,
        BAD
    }

    public record Fact(String name, String value) {}

    public record Link(String label, URI url) {}

    public sealed interface Controls {
        String action();

        String csrf();
    }

    public record TokenForm(String action, String csrf) implements Controls {}

    /** Names whom the page was shown to, since the browser may sign in as another before it answers. */
    public record Decision(String action, String csrf, String userId, List<Button> buttons) implements Controls {}

    public record Button(String value, String label) {}

    public static Page of(Tone tone, String title, String lead, String next) {
        return new Page(tone, title, lead, List.of(), next, List.of(), null);
    }

    public Page stating(List<Fact> facts) {
        return new Page(tone, title, lead, facts, next, links, form);
    }

    public Page offering(List<Link> links) {
        return new Page(tone, title, lead, facts, next, links, form);
    }

    public Page with(Controls form) {
        return new Page(tone, title, lead, facts, next, links, form);
    }
}
