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
