CREATE TABLE cups (
    -- Never reused: the id lives on in the buttons of old messages.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    map_digest TEXT NOT NULL REFERENCES maps (digest),
    cup_json TEXT NOT NULL,
    -- When the cup next needs attention. Early is harmless.
    due_at REAL,
    -- Counts the times that it was made due, so that work under way cannot clear a later one.
    wakes INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_open_cup_per_channel ON cups (channel_id) WHERE is_open;
CREATE INDEX cups_by_channel ON cups (channel_id, id);
CREATE INDEX cups_by_guild ON cups (guild_id);
CREATE INDEX cups_by_map ON cups (map_digest);
CREATE INDEX cups_by_due ON cups (due_at) WHERE due_at IS NOT NULL;

-- Everyone whom a cup has ever named, for /forgetme.
CREATE TABLE cup_people (
    user_id INTEGER NOT NULL,
    cup_id INTEGER NOT NULL REFERENCES cups (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, cup_id)
) WITHOUT ROWID;
CREATE INDEX cup_people_by_cup ON cup_people (cup_id);

-- However a game ends, its server's cups become due in the same transaction. The game's own JSON
-- is not asked which cup it is in, since a game may end because that cannot be read.
CREATE TRIGGER wake_cups_when_a_game_ends AFTER UPDATE OF status ON games
WHEN NEW.status != OLD.status AND NEW.status != 'playing'
BEGIN
    UPDATE cups SET due_at = 0, wakes = wakes + 1 WHERE guild_id = NEW.guild_id AND is_open;
END;
