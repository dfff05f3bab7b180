-- What teammates write to each other.
CREATE TABLE team_messages (
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    team INTEGER NOT NULL,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game_id, team, number)
) WITHOUT ROWID;
CREATE INDEX team_messages_by_user ON team_messages (user_id);
