-- The seasons that a server has closed, numbered from 1. The running one is in `ratings`.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    closed_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

CREATE TABLE season_standings (
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    points INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    -- Stored, so that nobody moves up when another's data is deleted.
    place INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, user_id)
) WITHOUT ROWID;
CREATE INDEX season_standings_by_user ON season_standings (user_id);
