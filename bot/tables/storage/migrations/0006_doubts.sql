-- When a message was first owed: how far back to look for it, if it may have been sent.
ALTER TABLE owed ADD COLUMN owed_at REAL NOT NULL DEFAULT 0;
UPDATE owed SET owed_at = due_at;
