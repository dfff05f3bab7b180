"""`marchlands odds`: the chance that a blitz takes its target."""

import argparse
import json
from collections.abc import Callable

from bot.cli.arguments import Commands, add_json_flag

MOST_DIGITS = 100
SURE = 0.9999
"""Chances beyond this print as "over 99.99%" or "under 0.01%", never as 100% or 0%."""


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "odds",
        help="the chance that a blitz takes its target",
        description="The chance that a blitz from a territory of A armies, one of which stays "
        "behind, takes a territory of D. It is exact up to two million armies in all.",
    )
    parser.add_argument("armies", type=_armies("the attacking"), metavar="A")
    parser.add_argument("defenders", type=_armies("the defending"), metavar="D")
    add_json_flag(parser)
    parser.set_defaults(run=run)


def _armies(side: str) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.strip()
        if len(digits) > MOST_DIGITS:
            raise argparse.ArgumentTypeError(f"a number has at most {MOST_DIGITS} digits")
        if not digits.isdecimal() or not int(digits):
            raise argparse.ArgumentTypeError(
                f"{side} territory has a whole number of armies, 1 or more, not {text!r}"
            )
        return int(digits)

    return read


def run(args: argparse.Namespace) -> int:
    from engine.odds import is_exact, win_chance

    armies, defenders = args.armies, args.defenders
    win, exact = win_chance(armies, defenders), is_exact(armies, defenders)
    if args.json:
        print(json.dumps({"armies": armies, "defenders": defenders, "win": win, "exact": exact}))
    elif armies == 1:
        print(f"1 against {defenders:,}: no chance, since one army must stay behind")
    else:
        note = "" if exact else " (an estimate, within 0.1 points)"
        print(f"{armies:,} against {defenders:,}: {_percent(win)} to take the territory{note}")
    return 0


def _percent(chance: float) -> str:
    if chance > SURE:
        return f"over {SURE:.2%}"
    return f"under {1 - SURE:.2%}" if chance < 1 - SURE else f"{chance:.2%}"
