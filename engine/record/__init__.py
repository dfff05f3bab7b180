"""The game record: writing it, reading it, and the two ways back from it to a position."""

from engine.record.checks import RecordError
from engine.record.document import FORMAT, Record, make_record
from engine.record.recount import last_position
from engine.record.rerun import replay

__all__ = ["FORMAT", "Record", "RecordError", "last_position", "make_record", "replay"]
