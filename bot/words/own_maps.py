"""Adding and removing a server's own maps."""

from collections.abc import Mapping

from bot.words.places import map_size
from bot.words.plain import clip, count, escape, tidy
from maps import GameMap

WARNINGS_SHOWN = 12
WARNING_LIMIT = 240
CAUSE_LIMIT = 600
ALL_WARNINGS = "All the warnings:"
OWN = "this server's"


def added(game_map: GameMap, *, replaced: bool) -> list[str]:
    kept = " Games on the old one keep it." if replaced else ""
    return [
        f"### {'Replaced' if replaced else 'Added'}: {escape(game_map.name)}",
        f"{map_size(game_map)}. Play it with `/new map:{game_map.id}`.{kept}",
    ]


def warnings(game_map: GameMap) -> list[str]:
    told = [f"- {escape(clip(each, WARNING_LIMIT))}" for each in game_map.warnings]
    if not told:
        return ["-# Nothing in it needed mending."]
    return [f"**{count(len(told), 'warning')}**", *told[:WARNINGS_SHOWN]]


def cause(error: str) -> str:
    return escape(clip(" ".join(error.split()), CAUSE_LIMIT))


def removed(name: str) -> str:
    return f"{escape(name)} is off this server's list. Games that are on it keep it."


def on_the_shelf(names: Mapping[str, str]) -> list[str]:
    listed = (f"- {escape(tidy(name))} (`{map_id}`)" for map_id, name in names.items())
    return ["**Added by this server**", *listed]
