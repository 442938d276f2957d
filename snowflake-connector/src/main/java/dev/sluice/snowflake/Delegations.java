package dev.sluice.snowflake;

import dev.sluice.core.connector.Login;
import dev.sluice.core.connector.Remnant;
import java.util.List;
import java.util.stream.Stream;

/** What Snowflake keeps when Sluice forgets a credential. It has no revocation endpoint, so only SQL ends that. */
final class Delegations {
    private static final String NOTE = "Snowflake's own grant remains until it expires. To end it, run the SQL with the"
            + " name of the OAuth security integration in place of <integration>; SHOW DELEGATED AUTHORIZATIONS lists"
            + " it. A programmatic access token or a key pair also stays valid until it is removed from its user.";

    private Delegations() {}

    static Remnant of(List<Login> logins) {
        List<String> users = logins.stream()
                .map(login -> login.user() == null ? "<user>" : quoted(login.user()))
                .distinct()
                .toList();
        return new Remnant(
                NOTE,
                (users.isEmpty() ? Stream.of("<user>") : users.stream())
                        .map(
                                "ALTER USER %s REMOVE DELEGATED AUTHORIZATIONS FROM SECURITY INTEGRATION <integration>;"
                                        ::formatted)
                        .toList());
    }

    private static String quoted(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }
}
