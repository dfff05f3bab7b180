-- Rises with every save, so that a writer with an outdated copy is refused.
ALTER TABLE games ADD COLUMN version INTEGER NOT NULL DEFAULT 0;

-- Since when the game's due work has kept failing, while it does.
ALTER TABLE games ADD COLUMN stuck_at REAL;
CREATE INDEX games_stuck ON games (id) WHERE stuck_at IS NOT NULL;

-- Discord limits how fast a bot opens DMs, so each person's is opened once.
CREATE TABLE dm_channels (user_id INTEGER PRIMARY KEY, channel_id INTEGER NOT NULL);

-- This now names a ping of its own, which is deleted after its turn. Boards must not be.
UPDATE games SET ping_message_id = NULL
WHERE ping_message_id IS NOT NULL;
