"""The flags that choose a game's rules."""

import argparse
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from bot.cli.errors import CommandError
from bot.words.options import WORDS, option_line
from engine.options import OPTIONS, Options

if TYPE_CHECKING:
    from maps import GameMap

USUAL = Options()


def add_game_options(parser: argparse.ArgumentParser) -> None:
    """Adds a flag for each field of `Options`: first the choices, then switches and numbers."""
    for name, spec in sorted(OPTIONS.items(), key=lambda each: not each[1].choices):
        words = WORDS[name]
        text = words.flag_help or words.description[0].lower() + words.description[1:]
        flag = f"--{name.replace('_', '-')}"
        add = partial(parser.add_argument, flag, default=spec.default, help=text.replace("%", "%%"))
        if spec.choices:
            add(type=str.lower, choices=spec.choices)
        elif spec.limits:
            add(type=partial(_number, *spec.limits), metavar="N")
        else:
            add(action=argparse.BooleanOptionalAction if spec.default else "store_true")
    parser.set_defaults(rules=None)  # The map decides.


def _number(least: int, most: int, text: str) -> int:
    with suppress(ValueError):  # `int` refuses thousands of digits.
        if text.strip().isdecimal() and least <= int(text) <= most:
            return int(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")


def game_options(args: argparse.Namespace, game_map: "GameMap", seats: int) -> Options:
    from engine.setup import check_seating

    options = Options.from_json(vars(args) | {"rules": args.rules or game_map.default_rules})
    try:
        check_seating(game_map.board, seats, options.teams)
    except ValueError as error:
        raise CommandError(str(error)) from error
    return options.limited_to(game_map.round_limit)


def in_words(options: Options) -> list[str]:
    """Names the options that are not at their defaults, for the heading of `simulate`."""
    return list(
        filter(None, (option_line(options, key, WORDS[key].in_simulate) for key in OPTIONS))
    )
