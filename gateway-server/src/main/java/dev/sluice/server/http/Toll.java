package dev.sluice.server.http;

/** What counts against a client's address at a path. */
public enum Toll {
    NOTHING,
    /** A token that is turned down. To send none is how clients learn to get one, and costs nothing. */
    BAD_TOKENS,
    /** Any mistake, at a route that anybody may use. */
    MISTAKES,
    /** Every request, since each leaves a row in the store. */
    REGISTRATIONS
}
