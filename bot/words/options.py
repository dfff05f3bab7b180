"""The words for each game option. The command line imports this, so it loads only the engine."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.goals import WINNING_PERCENT
from engine.options import OPTIONS, Fortifying, Goal, Options, Sets, Setup, Start, Teams

Template = str | Mapping[Any, str]
"""One line for all values, or a line by value. It may use {name}, {label}, {key} and {value}."""


@dataclass(frozen=True)
class OptionWords:
    name: str
    description: str
    """Shown in `/new`. At most 100 characters, like each label."""
    labels: Mapping[Any, str]
    """By value, in the menu's order. For a number, these are the values that the menu offers."""
    flag_help: str = ""
    """Shown in `--help` in place of the description."""
    in_lobby: Template = "{name} · {label}"
    """These three show unless the option is at its default. Empty where other text covers it."""
    in_rules: Template = "**{name}** · {label}"
    in_simulate: Template = "{key} {value}"

    def label(self, value: Any) -> str:
        return self.labels.get(value, str(value))


WORDS: Mapping[str, OptionWords] = {
    "rules": OptionWords(
        "Rules",
        "Starting armies and the value of sets (default: the map's own)",
        {
            "frontier": "frontier: more armies, sets rise slowly",
            "classic": "classic: fewer armies, sets rise fast",
        },
        flag_help="default: the map's own",
        in_lobby="",
        in_rules="",
        in_simulate="",
    ),
    "setup": OptionWords(
        "Setup",
        "How the territories are shared out (default: quick)",
        {
            Setup.QUICK: "quick: start at once",
            Setup.DEAL: "deal: random territories, place your own armies",
            Setup.CLAIM: "claim: pick territories in turn",
        },
        in_lobby="",
        in_rules="",
        in_simulate="",
    ),
    "fog": OptionWords(
        "Fog",
        "See only your own land and what borders it (default: no)",
        {False: "no fog", True: "fog: see only your own land and its borders"},
        flag_help="each seat sees only its own borders",
        in_lobby="Fog: you see only your own land and its borders.",
        in_rules="**Fog.** You see owners and armies only on your side's territories and those "
        "that border them. The channel sees none until the end.",
        in_simulate="fog",
    ),
    "teams": OptionWords(
        "Teams",
        "Play in teams (default: no)",
        {
            None: "no teams",
            Teams.TWO_OF_TWO: "2v2: two teams of two",
            Teams.TWO_OF_THREE: "3v3: two teams of three",
            Teams.THREE_OF_TWO: "2v2v2: three teams of two",
        },
        flag_help="teammates are every second or third of --seats (default: none)",
        in_lobby="",
        in_rules="**Teams: {value}.** Teammates win together and cannot attack each other. "
        "They can place on, and fortify to and through, each other's land. A region pays only "
        "if one player holds all of it.",
    ),
    "goal": OptionWords(
        "Goal",
        "What wins the game (default: world)",
        {
            Goal.WORLD: "world: take every territory",
            Goal.SHARE: f"share: hold {WINNING_PERCENT}% of the territories",
            Goal.CAPITALS: "capitals: hold every player's capital",
        },
        in_lobby="",
        in_rules={
            Goal.CAPITALS: "**Capitals** wear a crown on the map. Each is the territory on which "
            "a player had the most armies as the setup ended. Losing yours does not put you out."
        },
    ),
    "fortify": OptionWords(
        "Fortify",
        "How far armies can be moved at the end of a turn (default: chain)",
        {
            Fortifying.CHAIN: "chain: fortify through your own land",
            Fortifying.ADJACENT: "adjacent: fortify only to a neighbour",
        },
        in_lobby={Fortifying.ADJACENT: "Fortify only to a neighbour."},
        in_rules="",
        in_simulate="{value} fortifying",
    ),
    "rounds": OptionWords(
        "Rounds",
        "End after this round; the most territories win (default: no limit)",
        {None: "no round limit"} | {each: f"{each} rounds" for each in (5, 10, 15, 20, 30, 50)},
        flag_help="end after this round",
        in_lobby="",
        in_rules="**Round {value} is the last.** Then the most territories win, and after that "
        "the most armies.",
        in_simulate="at most {value} rounds",
    ),
    "sets": OptionWords(
        "Sets",
        "What sets of cards pay (default: rising)",
        {
            Sets.RISING: "rising: each set of cards pays more",
            Sets.FIXED: "fixed: a set pays by its symbols",
            Sets.NONE: "none: no cards",
        },
        in_lobby={Sets.FIXED: "A set of cards pays by its symbols.", Sets.NONE: "No cards."},
        in_rules="",
    ),
    "start": OptionWords(
        "Start",
        "Whether the start makes up for who moves first",
        {
            Start.PLAIN: "plain: moving first is an advantage",
            Start.BALANCED: "balanced: no seat gains by moving first",
        },
        in_lobby="Balanced start: those who move later get extra armies.",
        in_rules="**Balanced start.** Those who move later get extra armies.",
    ),
}
"""By the field of `Options`, in the order of `/new`, the lobby's lines and `/rules`."""


def option_line(options: Options, key: str, template: Template) -> str:
    """Fills in the template for one option. Returns "" if the option is at its default."""
    value, words = getattr(options, key), WORDS[key]
    if value == OPTIONS[key].default:
        return ""
    line = template if isinstance(template, str) else template.get(value, "")
    return line.format(name=words.name, label=words.label(value), key=key, value=value)
