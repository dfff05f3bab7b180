"""The host's panel for a lobby's map and options."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Item, Post
from bot.chat.messages.widgets import MENU_OPTIONS, Option, menu, panel, text
from bot.parsing import lookup
from bot.tables.view import TableView
from bot.words import commands, labels
from bot.words import variants as words

CHOICES: Mapping[str, Mapping[Any, str]] = {
    "goal": words.GOALS,
    "fog": words.FOG,
    "teams": words.TEAMS,
    "rounds": words.ROUNDS,
    "sets": words.SETS,
    "fortify": words.FORTIFYING,
    "setup": commands.SETUP_CHOICES,
    "rules": commands.PRESET_CHOICES,
}
"""By the name of the option."""


def settings(game: TableView, maps: Sequence[lookup.Entry]) -> Post:
    items: list[Item] = []
    for start in range(0, len(maps), MENU_OPTIONS):
        offered = [
            Option(each.label, each.id, emoji="🗺️", chosen=each.id == game.map.id)
            for each in maps[start : start + MENU_OPTIONS]
        ]
        items += menu(labels.PICK_MAP, Control(Verb.SET_MAP, game.id, argument=str(start)), offered)
    rounds = words.round_choices(game.table.options.rounds, game.map.round_limit)
    for name, choices in {**CHOICES, "rounds": rounds}.items():
        chosen = getattr(game.table.options, name)
        offered = [
            Option(said, str(value), chosen=value == chosen) for value, said in choices.items()
        ]
        items += menu(name.capitalize(), Control(Verb.SET_OPTION, game.id, argument=name), offered)
    return panel(text(words.SETTINGS_HEADING), *items)


def value_of(name: str, picked: str) -> Any:
    if name == "rounds" and picked.isdecimal():
        return int(picked)
    return next(value for value in CHOICES[name] if str(value) == picked)
