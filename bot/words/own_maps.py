"""Adding and removing a server's own maps."""

from collections.abc import Mapping

from bot.words.constants import translate_constants
from bot.words.places import map_size
from bot.words.plain import clip, escape, joined, tidy
from engine.translation import N_, _, ngettext
from maps import GameMap
from maps.translated import translated

WARNINGS_SHOWN = 12
WARNING_LIMIT = 240
CAUSE_LIMIT = 600
ALL_WARNINGS = N_("All the warnings:")
# Translators: said of a map that this server has added.
OWN = N_("this server's")


def added(game_map: GameMap, *, replaced: bool) -> list[str]:
    heading = _("### Replaced: {map}") if replaced else _("### Added: {map}")
    return [
        heading.format(map=escape(translated(game_map).name)),
        joined(
            f"{map_size(game_map)}.",
            _("Play it with `/new map:{id}`.").format(id=game_map.id),
            _("Games on the old one keep it.") if replaced else "",
        ),
    ]


def warnings(game_map: GameMap) -> list[str]:
    told = [f"- {escape(clip(each, WARNING_LIMIT))}" for each in game_map.warnings]
    if not told:
        return [_("-# Nothing in it needed mending.")]
    heading = ngettext("**{count} warning**", "**{count} warnings**", len(told))
    return [heading.format(count=len(told)), *told[:WARNINGS_SHOWN]]


def cause(error: str) -> str:
    return escape(clip(" ".join(error.split()), CAUSE_LIMIT))


def removed(name: str) -> str:
    return _("{map} is off this server's list. Games that are on it keep it.").format(
        map=escape(name)
    )


def on_the_shelf(names: Mapping[str, str]) -> list[str]:
    listed = (f"- {escape(tidy(name))} (`{map_id}`)" for map_id, name in names.items())
    return [_("**Added by this server**"), *listed]


translate_constants(__name__)
