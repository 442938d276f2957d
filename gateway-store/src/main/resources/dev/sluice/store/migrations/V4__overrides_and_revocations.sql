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
    sealed_digest ${bytes} NOT NULL
);
CREATE INDEX revoked_secrets_by_server ON revoked_secrets (server);

CREATE INDEX grants_by_server ON grants (server);

-- An upstream's discovered authorization server, and Sluice's client there.
CREATE TABLE registrations (
    server  TEXT PRIMARY KEY,
    binding TEXT NOT NULL,
    sealed  ${bytes} NOT NULL
);
