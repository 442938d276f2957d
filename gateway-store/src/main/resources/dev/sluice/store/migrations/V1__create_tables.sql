-- Instants are milliseconds since 1970.

-- One row. The key is the data key, under the master key.
CREATE TABLE store (
    revision   BIGINT NOT NULL,
    sealed_key TEXT
);
INSERT INTO store (revision) VALUES (0);

CREATE TABLE changes (
    revision ${row_id} PRIMARY KEY,
    kind     TEXT NOT NULL,
    subject  TEXT NOT NULL
);

CREATE TABLE users (
    id      TEXT PRIMARY KEY,
    name    TEXT NOT NULL UNIQUE,
    issuer  TEXT,
    subject TEXT,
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
