-- The secrets of the touch board's links and sessions. Only their SHA-256 is kept.
CREATE TABLE web_keys (
    digest TEXT PRIMARY KEY,
    user_id INTEGER NOT NULL,
    -- The game whose channel the person could see. NULL where an Activity's channel had none.
    game_id INTEGER REFERENCES games (id) ON DELETE CASCADE,
    is_link INTEGER NOT NULL,
    expires_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX web_keys_by_user ON web_keys (user_id);
CREATE INDEX web_keys_by_game ON web_keys (game_id);
CREATE INDEX web_keys_by_expiry ON web_keys (expires_at);
