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

-- `series` is a hash of the columns from server to sent, of which those that the view does not tell apart are empty.
CREATE TABLE rollups (
    grain       TEXT NOT NULL,
    view_name   TEXT NOT NULL,
    at          BIGINT NOT NULL,
    series      BIGINT NOT NULL,
    server      TEXT NOT NULL,
    tool        TEXT NOT NULL,
    caller_id   TEXT NOT NULL,
    caller      TEXT NOT NULL,
    teams       TEXT NOT NULL,
    outcome     TEXT NOT NULL,
    sent        BOOLEAN NOT NULL,
    calls       BIGINT NOT NULL,
    bytes       DOUBLE PRECISION NOT NULL,
    nanocredits BIGINT NOT NULL,
    durations   ${bytes} NOT NULL,
    costliest   ${bytes} NOT NULL,
    PRIMARY KEY (grain, view_name, at, series)
) ${clustered};
