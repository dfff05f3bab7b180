-- A row for each person in each finished game. Its key is what makes a result count only once.
CREATE TABLE results (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    won INTEGER NOT NULL,
    -- The strongest CPU that they played against, if any.
    cpu TEXT,
    -- In points; NULL where the game did not touch their rating.
    rating_change INTEGER,
    PRIMARY KEY (guild_id, user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX results_by_game ON results (game_id);

CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    points INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX ratings_by_points ON ratings (guild_id, points DESC);
