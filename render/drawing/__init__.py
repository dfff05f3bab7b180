"""Pixels: colours, shapes, letters and file formats. Knows nothing of the game."""
