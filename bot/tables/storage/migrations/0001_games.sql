-- A game keeps its own copy of its map, so that an upgrade cannot change a game in progress.
CREATE TABLE maps (
    digest TEXT PRIMARY KEY,
    bundle BLOB NOT NULL
);

CREATE TABLE games (
    -- Never reused: the id lives on in the buttons of old messages.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    status TEXT NOT NULL,
    map_digest TEXT NOT NULL REFERENCES maps (digest),
    table_json TEXT NOT NULL,
    state_json TEXT,
    board_message_id INTEGER,
    cpu_due_at REAL,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL
);
CREATE UNIQUE INDEX one_open_game_per_channel ON games (channel_id)
    WHERE status IN ('lobby', 'playing');
CREATE INDEX games_by_channel ON games (channel_id, id);
CREATE INDEX games_by_cpu_due ON games (cpu_due_at) WHERE cpu_due_at IS NOT NULL;

CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    event_json TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE owed (
    -- Never reused: the id is part of the nonce that keeps a message from being sent twice.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    -- Whose DMs it goes to, or NULL for the game's channel.
    user_id INTEGER,
    message_json TEXT NOT NULL,
    due_at REAL NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX owed_by_game ON owed (game_id);
CREATE INDEX owed_by_due ON owed (due_at);

CREATE TABLE installation (id TEXT NOT NULL);
INSERT INTO installation VALUES (lower(hex(randomblob(5))));
