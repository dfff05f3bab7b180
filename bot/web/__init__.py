"""The touch board: a web page on which a game is played, and its server. No rules, no SQL."""
