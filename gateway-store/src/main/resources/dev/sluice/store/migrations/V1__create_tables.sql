-- Instants are milliseconds since 1970. A column named sealed or sealed_* is encrypted, and a rotation finds it by that name.

-- One row. The data keys are under the master key.
CREATE TABLE store (
    revision  BIGINT NOT NULL,
    data_keys TEXT
);
INSERT INTO store (revision) VALUES (0);

CREATE TABLE changes (
    revision ${row_id} PRIMARY KEY,
    kind     TEXT NOT NULL,
    subject  TEXT NOT NULL
);

-- The groups are a JSON array, as the user's identity provider named them at checked_at.
CREATE TABLE users (
    id             TEXT PRIMARY KEY,
    name           TEXT NOT NULL UNIQUE,
    issuer         TEXT,
    subject        TEXT,
    idp_groups     TEXT NOT NULL DEFAULT '[]',
    checked_at     BIGINT,
    disowned_at    BIGINT,
    deactivated_at BIGINT,
    UNIQUE (issuer, subject)
);

CREATE TABLE tokens (
    id           TEXT PRIMARY KEY,
    hash         TEXT NOT NULL UNIQUE,
    user_id      TEXT NOT NULL REFERENCES users,
    name         TEXT NOT NULL,
    scope        TEXT NOT NULL,
    created_at   BIGINT NOT NULL,
    expires_at   BIGINT NOT NULL,
    last_used_at BIGINT,
    revoked_at   BIGINT
);
CREATE INDEX tokens_by_user ON tokens (user_id);

CREATE TABLE tickets (
    hash       TEXT PRIMARY KEY,
    sealed     ${bytes} NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX tickets_by_expiry ON tickets (expires_at);

CREATE TABLE grants (
    user_id       TEXT NOT NULL REFERENCES users,
    server        TEXT NOT NULL,
    version       TEXT NOT NULL,
    binding       TEXT NOT NULL,
    upstream      TEXT NOT NULL,
    upstream_user TEXT,
    upstream_role TEXT,
    sealed_tokens ${bytes} NOT NULL,
    connected_at  BIGINT NOT NULL,
    leased_until  BIGINT NOT NULL,
    PRIMARY KEY (user_id, server)
);
CREATE INDEX grants_by_upstream_user ON grants (upstream, lower(upstream_user));
CREATE INDEX grants_by_server ON grants (server);

CREATE TABLE definitions (
    server   TEXT NOT NULL,
    tool     TEXT NOT NULL,
    latest   TEXT NOT NULL,
    recorded TEXT,
    PRIMARY KEY (server, tool)
);

-- The id holds the time. Rows are never rewritten, however long their arguments.
CREATE TABLE calls (
    id            ${row_id} PRIMARY KEY,
    decision      TEXT NOT NULL,
    caller_id     TEXT NOT NULL,
    caller        TEXT NOT NULL,
    teams         TEXT NOT NULL,
    via           TEXT NOT NULL,
    client        TEXT,
    server        TEXT NOT NULL,
    tool          TEXT NOT NULL,
    upstream_user TEXT,
    upstream_role TEXT,
    approver      TEXT,
    tables_read   TEXT,
    bytes         BIGINT,
    virtual_name  TEXT,
    parent_id     BIGINT,
    arguments     TEXT NOT NULL
);

-- A call with no ending is running.
CREATE TABLE endings (
    id              ${row_id} PRIMARY KEY,
    outcome         TEXT NOT NULL,
    detail          TEXT,
    duration_micros BIGINT NOT NULL,
    query_id        TEXT,
    notes           TEXT,
    nanocredits     BIGINT,
    repeats         INTEGER NOT NULL DEFAULT 0
);

-- A serving process. Its open calls are among those listed and those of its slot after noted_up_to.
CREATE TABLE nodes (
    slot        INTEGER PRIMARY KEY,
    noted_up_to BIGINT NOT NULL,
    open_calls  TEXT NOT NULL
);

-- The Snowflake login that signs a user in.
CREATE TABLE logins (
    user_id TEXT PRIMARY KEY REFERENCES users,
    origin  TEXT NOT NULL,
    login   TEXT NOT NULL,
    UNIQUE (origin, login)
);

-- The refresh token with which a user is rechecked at their identity provider.
CREATE TABLE renewals (
    user_id      TEXT PRIMARY KEY REFERENCES users,
    version      TEXT NOT NULL,
    sealed       ${bytes} NOT NULL,
    tried_at     BIGINT NOT NULL,
    leased_until BIGINT NOT NULL
);
CREATE INDEX renewals_by_age ON renewals (tried_at);

CREATE TABLE browser_sessions (
    hash       TEXT PRIMARY KEY,
    user_id    TEXT NOT NULL REFERENCES users,
    authority  TEXT,
    expires_at BIGINT NOT NULL
);
CREATE INDEX browser_sessions_by_expiry ON browser_sessions (expires_at);

CREATE TABLE oauth_clients (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    redirect_uris TEXT NOT NULL,
    secret_hash   TEXT,
    used          INTEGER NOT NULL,
    expires_at    BIGINT NOT NULL
);
CREATE INDEX oauth_clients_by_expiry ON oauth_clients (expires_at, used);

CREATE TABLE client_grants (
    id             TEXT PRIMARY KEY,
    user_id        TEXT NOT NULL REFERENCES users,
    client_id      TEXT NOT NULL,
    client_name    TEXT NOT NULL,
    server         TEXT NOT NULL,
    redirect_uri   TEXT NOT NULL,
    challenge      TEXT NOT NULL,
    personal_token TEXT,
    created_at     BIGINT NOT NULL,
    refreshed_at   BIGINT,
    expires_at     BIGINT NOT NULL
);
CREATE INDEX client_grants_by_user ON client_grants (user_id);
CREATE INDEX client_grants_by_expiry ON client_grants (expires_at);

-- Codes, access tokens and refresh tokens.
CREATE TABLE client_tokens (
    hash             TEXT PRIMARY KEY,
    kind             TEXT NOT NULL,
    grant_id         TEXT NOT NULL REFERENCES client_grants ON DELETE CASCADE,
    issued_at        BIGINT NOT NULL,
    token_expires_at BIGINT NOT NULL,
    spent_at         BIGINT
);
CREATE INDEX client_tokens_by_grant ON client_tokens (grant_id, issued_at);

-- The published file, the entries made through the API and their secrets. One table, so that one query sees them agree.
CREATE TABLE configuration (
    name   TEXT PRIMARY KEY,
    sealed ${bytes} NOT NULL
);

CREATE TABLE activity (
    id           ${row_id} PRIMARY KEY,
    at           BIGINT NOT NULL,
    actor        TEXT NOT NULL,
    via          TEXT NOT NULL,
    action       TEXT NOT NULL,
    subject      TEXT NOT NULL,
    server       TEXT,
    state_before TEXT,
    state_after  TEXT
);
CREATE INDEX activity_by_server ON activity (server, id);

-- issued_with is the token that the issuer used, if any. Whoever holds that one may hold this one too.
CREATE TABLE token_issuers (
    token_id    TEXT PRIMARY KEY,
    owner_id    TEXT NOT NULL,
    issuer      TEXT NOT NULL,
    issued_with TEXT
);

CREATE TABLE overrides (
    server        TEXT NOT NULL,
    user_id       TEXT NOT NULL REFERENCES users,
    version       TEXT NOT NULL,
    binding       TEXT NOT NULL,
    type          TEXT NOT NULL,
    upstream_user TEXT,
    upstream_role TEXT,
    sealed        ${bytes} NOT NULL,
    set_at        BIGINT NOT NULL,
    PRIMARY KEY (server, user_id)
);

-- When all of a server's tokens were last revoked.
CREATE TABLE revocations (
    server     TEXT PRIMARY KEY,
    revoked_at BIGINT NOT NULL
);

-- The secrets of overrides that the configuration declared at such a time.
CREATE TABLE revoked_secrets (
    server        TEXT NOT NULL,
    sealed_digest ${bytes} NOT NULL,
    PRIMARY KEY (server, sealed_digest)
);

-- An upstream's discovered authorization server, and Sluice's client there.
CREATE TABLE registrations (
    server  TEXT PRIMARY KEY,
    binding TEXT NOT NULL,
    sealed  ${bytes} NOT NULL
);

-- An empty server, tool or user_name stands for all.
CREATE TABLE pauses (
    server    TEXT NOT NULL,
    tool      TEXT NOT NULL,
    user_name TEXT NOT NULL,
    paused_by TEXT NOT NULL,
    paused_at BIGINT NOT NULL,
    reason    TEXT NOT NULL,
    PRIMARY KEY (server, tool, user_name)
);

-- What calls have used up. The numbers are separated by commas, and mean what their claim says.
CREATE TABLE tallies (
    name       TEXT PRIMARY KEY,
    numbers    TEXT NOT NULL,
    expires_at BIGINT NOT NULL
) ${clustered};

-- A one-use grant is spent while its tally holds a call's id.
CREATE TABLE approvals (
    id               TEXT PRIMARY KEY,
    user_id          TEXT NOT NULL REFERENCES users,
    server           TEXT NOT NULL,
    tool             TEXT NOT NULL,
    state            TEXT NOT NULL,
    created_at       BIGINT NOT NULL,
    expires_at       BIGINT NOT NULL,
    ruled_by         TEXT,
    ruled_at         BIGINT,
    reason           TEXT,
    sealed_case      ${bytes} NOT NULL,
    sealed_arguments ${bytes} NOT NULL
);
CREATE INDEX approvals_by_user ON approvals (user_id, expires_at);
CREATE INDEX approvals_by_expiry ON approvals (expires_at);
CREATE INDEX approvals_pending ON approvals (expires_at) WHERE state = 'pending';
CREATE INDEX approvals_by_age ON approvals (created_at, id);

-- A delivery that has ended loses its message and its due_at. The row stays for a while, so that it is not posted again.
CREATE TABLE deliveries (
    place     BIGINT PRIMARY KEY,
    id        TEXT NOT NULL UNIQUE,
    channel   TEXT NOT NULL,
    topic     TEXT NOT NULL,
    sealed    ${bytes},
    posted_at BIGINT NOT NULL,
    due_at    BIGINT,
    attempts  INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX deliveries_pending ON deliveries (channel, topic, place) WHERE due_at IS NOT NULL;

-- How each channel's latest attempt went.
CREATE TABLE channel_attempts (
    channel      TEXT PRIMARY KEY,
    attempted_at BIGINT NOT NULL,
    error        TEXT,
    quiet_until  BIGINT NOT NULL
);

-- What a call's query cost, by its upstream's own record. The id is the call's.
CREATE TABLE actuals (
    id                 ${row_id} PRIMARY KEY,
    called_at          BIGINT NOT NULL,
    actual_bytes       BIGINT,
    actual_nanocredits BIGINT
);
CREATE INDEX actuals_by_time ON actuals (called_at);

-- Whichever process moves next_turn_at has the server's turn.
CREATE TABLE reconciliations (
    server         TEXT PRIMARY KEY,
    next_turn_at   BIGINT NOT NULL,
    settled_before BIGINT NOT NULL
);

-- A stretch of the call log as it was last counted: its ids, and how many calls each stood for.
CREATE TABLE call_blocks (
    first_id   ${row_id} PRIMARY KEY,
    last_id    BIGINT NOT NULL,
    digest     TEXT NOT NULL,
    changed_at BIGINT NOT NULL,
    ids        ${bytes} NOT NULL,
    counts     ${bytes} NOT NULL
);

-- When to look at a block again; null for never. Apart from it, so that this does not rewrite its long columns.
CREATE TABLE block_checks (
    first_id ${row_id} PRIMARY KEY REFERENCES call_blocks ON DELETE CASCADE,
    due_at   BIGINT
);

-- Which of a block's ids have a term, as a bitmap.
CREATE TABLE call_terms (
    first_id BIGINT NOT NULL REFERENCES call_blocks ON DELETE CASCADE,
    term     INTEGER NOT NULL,
    members  ${bytes} NOT NULL,
    PRIMARY KEY (first_id, term)
);

-- `series` packs the sums of many callers, tools and outcomes. The parts of a shard add up.
CREATE TABLE rollups (
    grain     TEXT NOT NULL,
    view_name TEXT NOT NULL,
    at        BIGINT NOT NULL,
    shard     INTEGER NOT NULL,
    part      INTEGER NOT NULL,
    series    ${bytes} NOT NULL,
    PRIMARY KEY (grain, view_name, at, shard, part)
);

-- Servers that have left the file, and whose credentials and definitions are kept for a while in case they return.
CREATE TABLE absent_servers (
    server TEXT PRIMARY KEY,
    since  BIGINT NOT NULL
);
