"""From a typed name to one of a server's maps."""

from bot.parsing import lookup
from bot.tables.storage.server_maps import Shelf
from bot.words.input_reasons import Slip
from bot.words.own_maps import OWN
from engine.refusal import Refusal
from maps import DEFAULT_MAP, GameMap, load_builtin


async def own_entries(shelf: Shelf, guild_id: int) -> list[lookup.Entry]:
    # The note keeps a map apart from a built-in one of the same name.
    return [lookup.Entry(*each, OWN) for each in (await shelf.own_names(guild_id)).items()]


async def entries(shelf: Shelf, guild_id: int) -> list[lookup.Entry]:
    own = await own_entries(shelf, guild_id)
    taken = {entry.id for entry in own}
    return [entry for entry in lookup.map_entries() if entry.id not in taken] + own


async def chosen(shelf: Shelf, guild_id: int, typed: str | None, default: str | None) -> GameMap:
    """With nothing typed, the server's default, unless that has been removed."""
    map_id = default if typed is None else lookup.map_id(typed, await entries(shelf, guild_id))
    return await shelf.get(guild_id, map_id or DEFAULT_MAP) or load_builtin(DEFAULT_MAP)


async def own(shelf: Shelf, guild_id: int, typed: str) -> lookup.Entry:
    """Only by its id or its whole name: a removal must not be guessed."""
    offered = await own_entries(shelf, guild_id)
    looseness, found = lookup.plainest(typed, offered)
    if len(found) == 1 and looseness <= lookup.BY_CODE:
        return found[0]
    if not offered:
        raise Refusal(Slip.NO_OWN_MAPS)
    raise Refusal(
        Slip.NOT_AN_OWN_MAP, typed=typed, candidates=[each.id for each in found or offered]
    )
