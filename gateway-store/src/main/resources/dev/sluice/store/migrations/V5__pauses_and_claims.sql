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
