"""The sentences that players read, for every front end."""
