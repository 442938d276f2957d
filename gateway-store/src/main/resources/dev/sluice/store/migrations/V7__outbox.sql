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
