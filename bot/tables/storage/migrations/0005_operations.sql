-- The status of a game before it was set aside as unreadable.
ALTER TABLE games ADD COLUMN set_aside_from TEXT;
CREATE INDEX games_set_aside ON games (id) WHERE set_aside_from IS NOT NULL;
CREATE INDEX games_by_guild ON games (guild_id);

-- Servers that have removed the bot, until their data is deleted.
CREATE TABLE departed (guild_id INTEGER PRIMARY KEY, left_at REAL NOT NULL);

-- For deleting a person's data.
CREATE INDEX results_by_user ON results (user_id);
CREATE INDEX ratings_by_user ON ratings (user_id);

ALTER TABLE installation ADD COLUMN commands_digest TEXT;
ALTER TABLE installation ADD COLUMN failed_starts INTEGER NOT NULL DEFAULT 0;
