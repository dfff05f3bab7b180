"""The words for each game option. The command line imports this, so it loads only the engine."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.goals import WINNING_PERCENT
from engine.options import OPTIONS, Fortifying, Goal, Options, Sets, Setup, Start, Teams
from engine.translation import N_, NP_, Message, _, ngettext

Template = str | Mapping[Any, str]
"""One line for all values, or a line by value. It may use {name}, {label}, {key} and {value}."""


@dataclass(frozen=True)
class OptionWords:
    """Mark each text that players see with `N_`, and read it with `str`."""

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
        return str(self.labels.get(value, value))

    def short(self, value: Any) -> str:
        """The value's name: its label as far as the colon."""
        return self.label(value).partition(":")[0].strip()


def round_count(rounds: int) -> str:
    return ngettext("{count} round", "{count} rounds", rounds).format(count=rounds)


# Translators: keep the colon in "name: what it means". The part before it also stands alone.
WORDS: Mapping[str, OptionWords] = {
    "rules": OptionWords(
        NP_("option", "Rules"),
        N_("Starting armies and the value of sets (default: the map's own)"),
        {
            "frontier": N_("frontier: more armies, sets rise slowly"),
            "classic": N_("classic: fewer armies, sets rise fast"),
        },
        flag_help="default: the map's own",
        in_lobby="",
        in_rules="",
        in_simulate="",
    ),
    "setup": OptionWords(
        NP_("option", "Setup"),
        N_("How the territories are shared out (default: quick)"),
        {
            Setup.QUICK: N_("quick: start at once"),
            Setup.DEAL: N_("deal: random territories, place your own armies"),
            Setup.CLAIM: N_("claim: pick territories in turn"),
        },
        in_lobby="",
        in_rules="",
        in_simulate="",
    ),
    "fog": OptionWords(
        NP_("option", "Fog"),
        N_("See only your own land and what borders it (default: no)"),
        {False: N_("no fog"), True: N_("fog: see only your own land and its borders")},
        flag_help="each seat sees only its own borders",
        in_lobby=N_("Fog: you see only your own land and its borders."),
        in_rules=N_(
            "**Fog.** You see owners and armies only on your side's territories and those "
            "that border them. The channel sees none until the end."
        ),
        in_simulate="fog",
    ),
    "teams": OptionWords(
        NP_("option", "Teams"),
        N_("Play in teams (default: no)"),
        {
            None: N_("no teams"),
            Teams.TWO_OF_TWO: N_("2v2: two teams of two"),
            Teams.TWO_OF_THREE: N_("3v3: two teams of three"),
            Teams.THREE_OF_TWO: N_("2v2v2: three teams of two"),
        },
        flag_help="teammates are every second or third of --seats (default: none)",
        in_lobby="",
        in_rules=N_(
            "**Teams: {value}.** Teammates win together and cannot attack each other. "
            "They can place on, and fortify to and through, each other's land. A region pays only "
            "if one player holds all of it."
        ),
    ),
    "goal": OptionWords(
        NP_("option", "Goal"),
        N_("What wins the game (default: world)"),
        {
            Goal.WORLD: N_("world: take every territory"),
            Goal.SHARE: Message(
                lambda: _("share: hold {number}% of the territories").format(number=WINNING_PERCENT)
            ),
            Goal.CAPITALS: N_("capitals: hold every player's capital"),
            Goal.MISSIONS: N_("missions: complete your secret mission"),
        },
        in_lobby="",
        in_rules={
            Goal.CAPITALS: N_(
                "**Capitals** wear a crown on the map. Each is the territory on which "
                "a player had the most armies as the setup ended. "
                "Losing yours does not put you out."
            ),
            Goal.MISSIONS: N_(
                "**Missions.** Each side gets a secret one as the setup ends: to hold named "
                "regions, to hold a number of territories, or to knock a named player out. "
                "**My cards** shows yours. You win as soon as it is met in your own turn, or when "
                "you have knocked everyone out. If someone else knocks out your target, you must "
                "hold a number of territories instead."
            ),
        },
    ),
    "fortify": OptionWords(
        # Translators: a noun: how far armies may move at the end of a turn.
        NP_("option", "Fortify"),
        N_("How far armies can be moved at the end of a turn (default: chain)"),
        {
            Fortifying.CHAIN: N_("chain: fortify through your own land"),
            Fortifying.ADJACENT: N_("adjacent: fortify only to a neighbour"),
        },
        in_lobby={Fortifying.ADJACENT: N_("Fortify only to a neighbour.")},
        in_rules="",
        in_simulate="{value} fortifying",
    ),
    "rounds": OptionWords(
        NP_("option", "Rounds"),
        N_("End after this round; the most territories win (default: no limit)"),
        {None: N_("no round limit")}
        | {each: Message(partial(round_count, each)) for each in (5, 10, 15, 20, 30, 50)},
        flag_help="end after this round",
        in_lobby="",
        in_rules=N_(
            "**Round {value} is the last.** Then the most territories win, and after that "
            "the most armies."
        ),
        in_simulate="at most {value} rounds",
    ),
    "sets": OptionWords(
        # Translators: what sets of cards pay.
        NP_("option", "Sets"),
        N_("What sets of cards pay (default: rising)"),
        {
            Sets.RISING: N_("rising: each set of cards pays more"),
            Sets.FIXED: N_("fixed: a set pays by its symbols"),
            Sets.NONE: N_("none: no cards"),
        },
        in_lobby={
            Sets.FIXED: N_("A set of cards pays by its symbols."),
            Sets.NONE: N_("No cards."),
        },
        in_rules="",
    ),
    "start": OptionWords(
        # Translators: a noun: how the game starts, plain or balanced.
        NP_("option", "Start"),
        N_("Whether the start makes up for who moves first (default: yes between people)"),
        {
            Start.PLAIN: N_("plain: moving first is an advantage"),
            Start.BALANCED: N_("balanced: no seat gains by moving first"),
        },
        flag_help="balanced: neutral land, and no gain in moving first (default: plain)",
        in_lobby=N_(
            "Balanced start, so that moving first is no advantage: some land is neutral (grey), "
            "and only defends itself."
        ),
        in_rules=N_(
            "**Balanced start.** Grey land is neutral: it only defends itself, and you need not "
            "take it to win. Everyone starts with the same number of territories, and three "
            "armies for each. A few extra armies make up for a worse place in the turn order."
        ),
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
