package dev.sluice.snowflake;

import dev.sluice.core.connector.Login;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Failures of a tool whose wording hides the cause, which is nearly always in how the account is set up. */
final class ToolErrors {
    private record Known(String wording, String advice) {}

    /** The first that matches wins. {@code %s} is the role. */
    private static final List<Known> KNOWN = List.of(
            new Known(
                    "access denied for trial accounts",
                    "Snowflake does not run this tool on a trial account, and another query will fail the same way. Ask a"
                            + " Snowflake admin about the account."),
            new Known(
                    "no active warehouse",
                    "The session has no warehouse. Ask a Snowflake admin to set the user's DEFAULT_WAREHOUSE and to grant"
                            + " %s USAGE on it."),
            new Known(
                    "error parsing response",
                    "Snowflake's SQL tool is known to fail this way under External OAuth, whatever the query. Tell the team"
                            + " that runs Sluice."),
            new Known(
                    "does not exist or not authorized",
                    "Snowflake does not say which. Write the name in full, as DATABASE.SCHEMA.OBJECT; if it is right, ask a"
                            + " Snowflake admin to grant it to %s."));

    private ToolErrors() {}

    static Optional<String> advise(String text, Login login) {
        String lowerCase = text.toLowerCase(Locale.ROOT);
        String role = login.role() == null ? "the user's role" : "role " + login.role();
        return KNOWN.stream()
                .filter(known -> lowerCase.contains(known.wording))
                .findFirst()
                .map(known -> "From Sluice: " + known.advice.replace("%s", role));
    }
}
