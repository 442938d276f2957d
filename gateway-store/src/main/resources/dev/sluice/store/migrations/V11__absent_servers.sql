-- Servers that have left the file, and whose credentials and definitions are kept for a while in case they return.
CREATE TABLE absent_servers (
    server TEXT PRIMARY KEY,
    since  BIGINT NOT NULL
);
