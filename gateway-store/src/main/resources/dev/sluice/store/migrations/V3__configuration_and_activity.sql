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

CREATE TABLE token_issuers (
    token_id TEXT PRIMARY KEY,
    owner_id TEXT NOT NULL,
    issuer   TEXT NOT NULL
);
CREATE INDEX token_issuers_by_owner ON token_issuers (owner_id);
