"""A server's defaults for `/new`, which its admins set with `/config`."""

from pydantic import BaseModel

from bot.tables.model.durations import DEFAULT_TURN


class ServerDefaults(BaseModel):
    """Stored as JSON. A new field needs a default."""

    map_id: str | None = None
    turn_seconds: int | None = DEFAULT_TURN
    threads: bool = False
