package dev.sluice.sandbox.account;

import dev.sluice.sandbox.http.Resources;
import dev.sluice.sandbox.warehouse.Rows;
import dev.sluice.sandbox.warehouse.SqlFailure;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the statements that are about the account and not about its data. */
public final class Administration {
    private static final Session OPERATOR = new Session("PAT", Account.ADMIN);
    private static final Pattern LOOKS_AROUND = Pattern.compile(
            "(?i)\\s*(SHOW\\s+(GRANTS|DATABASES\\s+LIKE|SCHEMAS\\s+LIKE|WAREHOUSES|ROLES|RESOURCE)|DESC(RIBE)?\\s+(USER|MCP|SECURITY|NETWORK))\\b");

    private final Account account = new Account();
    private final Definitions definitions = new Definitions(account);

    /** The account has people, their roles and their data, and nothing for an MCP client. */
    public Administration() {
        runScript("people.sql");
    }

    public Account account() {
        return account;
    }

    /** Adds what the sandbox's ready-made server would have. */
    public void furnish() {
        runScript("server.sql");
    }

    public static boolean isListing(String sql) {
        return LOOKS_AROUND.matcher(sql).lookingAt();
    }

    public Rows run(String sql) {
        return run(OPERATOR, sql);
    }

    public Rows run(Session session, String sql) {
        Words words = new Words(sql);
        Listings listings = new Listings(account, session);
        if (words.accept("SHOW")) {
            return listings.show(words);
        }
        if (words.accept("DESCRIBE") || words.accept("DESC")) {
            return listings.describe(words);
        }
        if (words.accept("SELECT SYSTEM$SHOW_OAUTH_CLIENT_SECRETS")) {
            return listings.clientSecrets(words);
        }
        if (!session.isAdmin()) {
            throw SqlFailure.compilation("Insufficient privileges to operate on account.");
        }
        switch (words.value()) {
            case "CREATE" -> definitions.create(words);
            case "ALTER" -> definitions.alter(words);
            case "DROP" -> definitions.drop(words);
            case "GRANT" -> account.grant(definitions.grant(words, "TO"));
            case "REVOKE" -> account.revoke(definitions.grant(words, "FROM"));
            default -> throw words.unexpected();
        }
        return Rows.single("status", "Statement executed successfully.");
    }

    private void runScript(String resource) {
        Stream.of(Resources.read(Administration.class, resource).split(";\\R")).forEach(this::run);
    }
}
