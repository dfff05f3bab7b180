"""A server's defaults for `/new`, which its admins set with `/config`."""

from pydantic import BaseModel

from bot.tables.model.durations import DEFAULT_TURN
from engine.options import Start


class ServerDefaults(BaseModel):
    """Stored as JSON. A new field needs a default."""

    map_id: str | None = None
    turn_seconds: int | None = DEFAULT_TURN
    threads: bool = False
    start: Start = Start.BALANCED
    """For games in which people play each other."""
    language: str | None = None
    """If None, a game is in the language of whoever opens it."""
