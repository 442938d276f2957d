-- The groups are a JSON array, as the user's identity provider named them at checked_at.
ALTER TABLE users ADD COLUMN idp_groups TEXT NOT NULL DEFAULT '[]';
ALTER TABLE users ADD COLUMN checked_at BIGINT;
ALTER TABLE users ADD COLUMN disowned_at BIGINT;
ALTER TABLE users ADD COLUMN deactivated_at BIGINT;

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
