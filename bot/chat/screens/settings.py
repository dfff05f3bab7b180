"""The Settings panel, in which the host changes a lobby's map and options."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Item, Post
from bot.chat.messages.widgets import MENU_OPTIONS, Option, menu, panel, text
from bot.parsing import lookup
from bot.tables.view import TableView
from bot.words import labels
from bot.words import variants as words
from bot.words.options import WORDS
from engine.options import OPTIONS

_FIRST_MENUS = ("goal", "fog", "teams", "rounds", "sets", "fortify", "setup", "rules")
CHOICES: Mapping[str, Mapping[Any, str]] = {
    name: WORDS[name].labels for name in (*_FIRST_MENUS, *OPTIONS)
}
"""Each option's labels, in the order of the menus. Options not listed above come last."""


def settings(game: TableView, maps: Sequence[lookup.Entry]) -> Post:
    items: list[Item] = []
    for start in range(0, len(maps), MENU_OPTIONS):
        offered = [
            Option(each.label, each.id, emoji="🗺️", chosen=each.id == game.map.id)
            for each in maps[start : start + MENU_OPTIONS]
        ]
        items += menu(labels.PICK_MAP, Control(Verb.SET_MAP, game.id, argument=str(start)), offered)
    for name, usual in CHOICES.items():
        chosen = getattr(game.table.options, name)
        choices = {**usual, chosen: WORDS[name].label(chosen)}
        if name == "rounds":
            choices = words.round_choices(chosen, game.map.round_limit)
        offered = [
            Option(str(said), str(value), chosen=value == chosen) for value, said in choices.items()
        ]
        items += menu(
            str(WORDS[name].name), Control(Verb.SET_OPTION, game.id, argument=name), offered
        )
    return panel(text(words.SETTINGS_HEADING), *items)


def value_of(name: str, picked: str) -> Any:
    """Converts the text that a menu sends back to the option's value."""
    if OPTIONS[name].limits and picked.isdecimal():
        return int(picked)
    return next(value for value in CHOICES[name] if str(value) == picked)
