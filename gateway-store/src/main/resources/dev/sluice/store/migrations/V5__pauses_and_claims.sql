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
);
