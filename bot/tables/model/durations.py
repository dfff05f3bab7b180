"""Lengths of time, in seconds."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SHORTEST_TURN = MINUTE
LONGEST_TURN = 7 * DAY
DEFAULT_TURN = DAY
USUAL_TURNS = (2 * MINUTE, 5 * MINUTE, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, None)
"""The turn lengths that menus offer. None means no clock."""
