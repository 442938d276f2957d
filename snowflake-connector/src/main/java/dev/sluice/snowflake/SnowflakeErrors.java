package dev.sluice.snowflake;

import dev.sluice.core.connector.Rejection;
import dev.sluice.core.problem.Problem;
import java.util.Optional;
import java.util.regex.Pattern;

/** Snowflake's refusals of a request. They are told by code or wording, because their statuses are not documented. */
final class SnowflakeErrors {
    private static final String TOKEN_INVALID = "390303";
    private static final String TOKEN_EXPIRED = "390318";
    private static final Pattern NO_SERVER = Pattern.compile("MCP server .* does not exist or not authorized");

    private SnowflakeErrors() {}

    /** Not every 401 is an expiry, and a needless refresh spends a single-use token. */
    static boolean isExpiry(Rejection rejection) {
        return rejection.code().equals(TOKEN_INVALID) || rejection.code().equals(TOKEN_EXPIRED);
    }

    static Optional<Problem> explain(Rejection rejection) {
        if (NO_SERVER.matcher(rejection.message()).find()) {
            return refusal(
                    rejection,
                    "Snowflake has no such MCP server for your role",
                    "Ask a Snowflake admin to check the URL and to grant your role USAGE on the database, the schema and"
                            + " the MCP server. Replacing a server drops its grants.");
        }
        return switch (rejection.code()) {
            case TOKEN_INVALID, TOKEN_EXPIRED ->
                refusal(
                        rejection,
                        "Snowflake does not accept the access token",
                        "Ask the team that runs Sluice to check that the credential is current and belongs to this"
                                + " account. A server that is bound to External OAuth refuses Snowflake's own tokens.");
            case "390144" ->
                refusal(
                        rejection,
                        "Snowflake does not accept the key-pair token",
                        "Ask a Snowflake admin to compare the account, the user and the public key with DESCRIBE USER.");
            case "390432" ->
                refusal(
                        rejection,
                        "Snowflake requires a network policy for users of programmatic access tokens",
                        "Ask a Snowflake admin to give that user a network policy that allows Sluice's address.");
            case "390422" ->
                refusal(
                        rejection,
                        "A Snowflake network policy blocks Sluice's address",
                        "Ask a Snowflake admin to allow that address in the policy of the account, the user or the"
                                + " OAuth integration.");
            case "390505" -> refusal(rejection, "Snowflake is limiting the rate of requests", rejection.whenToRetry());
            case "390142" -> refusal(rejection, "Snowflake could not read the request", "Check the tool's arguments.");
            default -> Optional.empty();
        };
    }

    static Optional<String> adviseOnTokenError(String error) {
        return error.equals("invalid_client")
                ? Optional.of("Snowflake says this for a wrong client id or secret (compare with"
                        + " SYSTEM$SHOW_OAUTH_CLIENT_SECRETS), for a disabled integration, and for an address that a"
                        + " network policy blocks.")
                : Optional.empty();
    }

    private static Optional<Problem> refusal(Rejection rejection, String cause, String remedy) {
        return Optional.of(Problem.upstream(cause + rejection.quoted(), remedy));
    }
}
