-- When the game next needs attention: a ping, a deadline, its expiry. Early is harmless.
ALTER TABLE games ADD COLUMN wake_at REAL;
-- All the time for which players could not reach the bot. One statement can add to every game's.
ALTER TABLE games ADD COLUMN down_seconds REAL NOT NULL DEFAULT 0;
-- The latest turn whose ping reached the channel, and the message that carried it.
ALTER TABLE games ADD COLUMN pinged_turn INTEGER;
ALTER TABLE games ADD COLUMN ping_message_id INTEGER;
CREATE INDEX games_by_wake ON games (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX open_games_by_guild ON games (guild_id) WHERE status IN ('lobby', 'playing');
-- Games from before there were clocks get none. Waking them once sets their expiry.
UPDATE games SET wake_at = updated_at WHERE status IN ('lobby', 'playing');

-- Everyone who has ever sat at a game.
CREATE TABLE seats (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX seats_by_game ON seats (game_id);
INSERT OR IGNORE INTO seats
SELECT json_extract(entrant.value, '$.user_id'), games.id
FROM games, json_each(iif(json_valid(table_json), table_json, '{}'), '$.entrants') AS entrant;
INSERT OR IGNORE INTO seats
SELECT json_extract(table_json, '$.host_id'), id FROM games WHERE json_valid(table_json);

CREATE TABLE people (user_id INTEGER PRIMARY KEY, preferences_json TEXT NOT NULL);
CREATE TABLE servers (guild_id INTEGER PRIMARY KEY, defaults_json TEXT NOT NULL);

ALTER TABLE installation ADD COLUMN heartbeat_at REAL;
