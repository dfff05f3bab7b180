"""All SQL: the database, its migrations, and what is stored in it."""
