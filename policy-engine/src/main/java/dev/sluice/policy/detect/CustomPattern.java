package dev.sluice.policy.detect;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Arrays;
import java.util.List;

/** An operator's own kind of value. RE2 never backtracks, so no text can make a search take exponential time. */
public record CustomPattern(String name, Pattern pattern) {
    public static CustomPattern parse(String name, String expression) {
        Pattern pattern;
        try {
            pattern = Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("is not an RE2 pattern: " + e.getDescription(), e);
        }
        if (pattern.matches("")) {
            throw new IllegalArgumentException("matches empty text; it must need at least one character");
        }
        return new CustomPattern(name, pattern);
    }

    void find(FlatText text, int start, int end, List<Finding> found) {
        Matcher matcher = pattern.matcher(Arrays.copyOfRange(text.bytes, start, end));
        while (matcher.find()) {
            if (matcher.end() > matcher.start()) {
                found.add(new Finding(name, start + matcher.start(), start + matcher.end()));
            }
        }
    }
}
