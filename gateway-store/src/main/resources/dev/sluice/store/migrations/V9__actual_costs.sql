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
