-- The maps that a server's admins have added. Games point to `maps`, so they outlive these rows.
CREATE TABLE server_maps (
    guild_id INTEGER NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    digest TEXT NOT NULL REFERENCES maps (digest),
    PRIMARY KEY (guild_id, id)
) WITHOUT ROWID;
-- For finding the maps that nothing uses any more.
CREATE INDEX server_maps_by_digest ON server_maps (digest);
CREATE INDEX games_by_map ON games (map_digest);
