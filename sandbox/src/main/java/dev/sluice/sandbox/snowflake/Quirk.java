package dev.sluice.sandbox.snowflake;

/** The other reading of something that Snowflake does not document. All are off until switched on. */
public enum Quirk {
    /** {@code tools/call} answers plain JSON, not an event stream. */
    JSON_REPLIES,
    /** Every method answers an event stream, not only {@code tools/call}. */
    SSE_FOR_EVERY_METHOD,
    /** An event stream closes with {@code data: [DONE]}. */
    DONE_MARKER,
    /** {@code initialize} issues a session id. Other requests get 400 without one and 404 with an unknown one. */
    SESSION_REQUIRED,
    /** A notification gets an empty 200, not 202. */
    NOTIFICATION_AS_200,
    /** DELETE ends the session with 200, not 405. */
    DELETE_ACCEPTED,
    /** An unknown method gets HTTP 400, not JSON-RPC error -32601. */
    UNKNOWN_METHOD_AS_400,
    /** An unknown tool gets a result with {@code isError}, not JSON-RPC error -32602. */
    UNKNOWN_TOOL_AS_RESULT,
    /** An expired token gets 403, not 401. */
    EXPIRED_TOKEN_AS_403,
    /** An expired token gets 390303, as an invalid one does, not 390318. */
    EXPIRED_TOKEN_AS_INVALID,
    /** A blocked address gets 403, not 401. */
    BLOCKED_ADDRESS_AS_403,
    /** Missing USAGE is a JSON-RPC error under HTTP 200, not HTTP 404. */
    NO_USAGE_AS_JSON_RPC,
    /** A 429 carries {@code Retry-After: 1}. */
    RETRY_AFTER,
    /** The 250 KB cut drops rows and leaves valid JSON, not text that stops short. */
    CUT_DROPS_ROWS,
    /** Search puts {@code results} straight in the result, with no {@code content}. */
    SEARCH_WITHOUT_CONTENT,
    /** A GENERIC tool wraps its return value like a SQL result. */
    GENERIC_AS_RESULT_SET,
    /** Tools are listed without annotations. */
    NO_ANNOTATIONS,
    /** Tools that only read are annotated as destructive, like GENERIC and agent tools. */
    CAUTIOUS_ANNOTATIONS,
    /** The read-only SQL tool refuses SHOW, DESCRIBE and EXPLAIN. */
    READ_ONLY_REFUSES_SHOW,
    /** {@code X-Snowflake-Role} picks the role, within what the credential allows. */
    ROLE_HEADER_HONOURED,
    /** The token endpoint takes Basic credentials as they are, so URL-encoded ones fail. */
    RAW_BASIC,
    /** A bad authorization request redirects with {@code error} where that is safe, and shows no page. */
    AUTHORIZE_ERRORS_REDIRECT,
    /** The SQL API answers every statement with 202, however quick it is. */
    SQL_API_ALWAYS_ASYNC
}
