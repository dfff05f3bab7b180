"""The flags that choose a game's rules."""

import argparse
from enum import StrEnum
from typing import TYPE_CHECKING

from bot.cli.errors import CommandError
from engine.options import MOST_ROUNDS, PRESETS, Fortifying, Goal, Options, Sets, Setup, Teams

if TYPE_CHECKING:
    from maps import GameMap

USUAL = Options()


def add_game_options(parser: argparse.ArgumentParser) -> None:
    def choice(name: str, kind: type[StrEnum], help_text: str) -> None:
        default = getattr(USUAL, name)
        parser.add_argument(
            f"--{name}",
            type=str.lower,
            choices=[each.value for each in kind],
            default=default,
            help=f"{help_text} (default: {default or 'none'})",
        )

    parser.add_argument("--rules", type=str.lower, choices=PRESETS, help="default: the map's own")
    choice("setup", Setup, "how the territories are shared out")
    choice("fortify", Fortifying, "how far armies can be moved at the end of a turn")
    choice("teams", Teams, "teammates are every second or third of --seats")
    choice("goal", Goal, "what wins the game")
    choice("sets", Sets, "what sets of cards pay")
    parser.add_argument("--fog", action="store_true", help="each seat sees only its own borders")
    parser.add_argument("--rounds", type=_rounds, metavar="N", help="end after this round")


def _rounds(text: str) -> int:
    if not text.strip().isdecimal() or not 1 <= int(text) <= MOST_ROUNDS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {MOST_ROUNDS}")
    return int(text)


def game_options(args: argparse.Namespace, game_map: "GameMap", seats: int) -> Options:
    from engine.setup import check_seating

    options = Options.from_json(vars(args) | {"rules": args.rules or game_map.default_rules})
    try:
        check_seating(game_map.board, seats, options.teams)
    except ValueError as error:
        raise CommandError(str(error)) from error
    return options.limited_to(game_map.round_limit)


def in_words(options: Options) -> list[str]:
    """Those that are off by default."""
    words = {
        "fortify": f"{options.fortify} fortifying",
        "fog": "fog",
        "teams": f"teams {options.teams}",
        "goal": f"goal {options.goal}",
        "rounds": f"at most {options.rounds} rounds",
        "sets": f"sets {options.sets}",
    }
    return [said for name, said in words.items() if getattr(options, name) != getattr(USUAL, name)]
