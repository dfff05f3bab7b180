-- Each spell for which players could not reach the bot. A game takes in those after its
-- `last_outage` when it is next read, so a restart writes one row however many games there are.
CREATE TABLE outages (id INTEGER PRIMARY KEY, began_at REAL NOT NULL, ended_at REAL NOT NULL);
ALTER TABLE games ADD COLUMN last_outage INTEGER NOT NULL DEFAULT 0;
-- After a long outage, the games above this id are yet to have their deadlines redrawn.
ALTER TABLE installation ADD COLUMN redraw_after INTEGER;
CREATE INDEX games_being_played ON games (id) WHERE status = 'playing';

-- Whether the table has a `shut_out_at`. With it in the index, connecting reads no game.
ALTER TABLE games ADD COLUMN shut_out INTEGER NOT NULL DEFAULT 0;
UPDATE games SET shut_out = 1
WHERE json_extract(iif(json_valid(table_json), table_json, '{}'), '$.shut_out_at') NOT NULL;
DROP INDEX open_games_by_guild;
CREATE INDEX open_games_by_guild ON games (guild_id, channel_id, shut_out, status)
    WHERE status IN ('lobby', 'playing');
