package dev.sluice.auth.session;

import dev.sluice.core.http.Request;
import java.util.regex.Pattern;

/** Where a browser goes once it is signed in: always a path of Sluice's own. */
public final class ReturnTo {
    public static final String PARAMETER = "return_to";
    public static final String DEFAULT = "/signin";

    /** What leaves room for the rest of a sign-in's cookie. */
    public static final int MAX_LENGTH = 2400;

    private static final Pattern PATH = Pattern.compile("/(?!/)[A-Za-z0-9._~!$&'()*+,;=:@/?%-]*");
    private static final Pattern BAD_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    private ReturnTo() {}

    public static String of(Request request) {
        return safe(request.query().getOrDefault(PARAMETER, DEFAULT));
    }

    static String safe(String path) {
        return path.length() <= MAX_LENGTH
                        && PATH.matcher(path).matches()
                        && !BAD_ESCAPE.matcher(path).find()
                ? path
                : DEFAULT;
    }
}
