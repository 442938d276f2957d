package dev.sluice.admin.config;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Many servers take their key in the URL. Nothing tells a key from an option, so each value of a query is a secret. */
final class QuerySecrets {
    private static final Pattern PARAMETER = Pattern.compile("(?<=[?&])((?:[\\w.-]{1,32}=(?=[^&=]))?)([^&]+)");

    private QuerySecrets() {}

    /** The replacement is given a name that no other secret of the URL has, and the value. */
    static String replace(String url, BinaryOperator<String> replacement) {
        int queryAt = url.indexOf('?');
        if (queryAt < 0) {
            return url;
        }
        Map<String, Integer> uses = new HashMap<>();
        Set<String> taken = SecretReferences.namesIn(url);
        return url.substring(0, queryAt)
                + PARAMETER.matcher(url.substring(queryAt)).replaceAll(parameter -> {
                    String key = parameter.group(1).replaceAll("\\W", "");
                    String stem = key.isEmpty() ? "url" : "url-" + key;
                    String name;
                    do {
                        int use = uses.merge(stem, 1, Integer::sum);
                        name = use == 1 ? stem : stem + "--" + use;
                    } while (taken.contains(name));
                    return Matcher.quoteReplacement(parameter.group(1) + replacement.apply(name, parameter.group(2)));
                });
    }
}
