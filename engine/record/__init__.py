"""Writes, reads, verifies and analyses game records."""

from engine.record.battles import Battle, Highlights, battles, highlights
from engine.record.checks import RecordError
from engine.record.dice import DiceTally, Luck, dice_tallies, most_extreme_luck
from engine.record.document import FORMAT, Record, make_record
from engine.record.recount import last_position
from engine.record.rerun import replay
from engine.record.timeline import Moment, Standing, moment_count, moments, standings
from engine.record.verification import Verdict, digest, verify

__all__ = [
    "FORMAT",
    "Battle",
    "DiceTally",
    "Highlights",
    "Luck",
    "Moment",
    "Record",
    "RecordError",
    "Standing",
    "Verdict",
    "battles",
    "dice_tallies",
    "digest",
    "highlights",
    "last_position",
    "make_record",
    "moment_count",
    "moments",
    "most_extreme_luck",
    "replay",
    "standings",
    "verify",
]
