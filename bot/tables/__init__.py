"""Lobbies, moves and storage. Knows nothing of Discord."""
