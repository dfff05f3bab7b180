"""Finds the map that a typed name means, among the built-in maps and a server's own."""

from bot.parsing import lookup
from bot.tables.storage.server_maps import ServerMaps
from bot.words import own_maps
from bot.words.input_reasons import InputReason
from engine.refusal import Refusal
from maps import DEFAULT_MAP, GameMap, load_builtin
from maps.moved_modules import renamed_arguments


@renamed_arguments(shelf="server_maps")
async def own_entries(server_maps: ServerMaps, guild_id: int) -> list[lookup.Entry]:
    # The suffix distinguishes it from a built-in map of the same name.
    return [
        lookup.Entry(*each, own_maps.OWN)
        for each in (await server_maps.own_names(guild_id)).items()
    ]


@renamed_arguments(shelf="server_maps")
async def entries(server_maps: ServerMaps, guild_id: int) -> list[lookup.Entry]:
    own = await own_entries(server_maps, guild_id)
    taken = {entry.id for entry in own}
    return [entry for entry in lookup.map_entries() if entry.id not in taken] + own


@renamed_arguments(shelf="server_maps")
async def chosen(
    server_maps: ServerMaps, guild_id: int, typed: str | None, default: str | None
) -> GameMap:
    """The named map, or else the server's default, or DEFAULT_MAP if that was removed."""
    map_id = (
        default if typed is None else lookup.map_id(typed, await entries(server_maps, guild_id))
    )
    return await server_maps.get(guild_id, map_id or DEFAULT_MAP) or load_builtin(DEFAULT_MAP)


@renamed_arguments(shelf="server_maps")
async def own(server_maps: ServerMaps, guild_id: int, typed: str) -> lookup.Entry:
    """One of the server's own maps, by exact id or name only: a removal must not guess."""
    offered = await own_entries(server_maps, guild_id)
    looseness, found = lookup.plainest(typed, offered)
    if len(found) == 1 and looseness <= lookup.BY_CODE:
        return found[0]
    if not offered:
        raise Refusal(InputReason.NO_OWN_MAPS)
    raise Refusal(
        InputReason.NOT_AN_OWN_MAP, typed=typed, candidates=[each.id for each in found or offered]
    )
