"""`marchlands demo`: the bot in a local browser page."""

import argparse
from importlib.util import find_spec
from typing import TYPE_CHECKING

from bot.cli.arguments import MAP_HELP, Commands, load_map
from bot.cli.errors import CommandError

if TYPE_CHECKING:
    from maps import GameMap

HIGHEST_PORT = 65535
NOT_INSTALLED = "the demo is not installed: run `make demo`, or `pip install '.[demo]'`"


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "demo",
        help="play in a browser, with no Discord and no token",
        description="Serves the bot on a simulated Discord, to this computer only. "
        "Nothing is kept when it stops.",
    )
    parser.add_argument("--map", metavar="ID_OR_FILE", help=MAP_HELP)
    parser.add_argument(
        "--people",
        type=int,
        choices=(1, 2),
        default=1,
        help="how many of the first game's seats you play (default: 1)",
    )
    parser.add_argument(
        "--language", default="en", metavar="CODE", help="such as de or pt-BR (default: en)"
    )
    parser.add_argument("--port", type=_port, default=0, help="default: any that is free")
    parser.add_argument("--open", action="store_true", help="open the page in your browser")
    parser.set_defaults(run=run)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > HIGHEST_PORT:
        raise argparse.ArgumentTypeError(f"a port is a number up to {HIGHEST_PORT}, not {text!r}")
    return int(text)


def _language(typed: str) -> str:
    from bot.parsing import lookup
    from bot.words import languages

    offered = languages.available()
    found = [each for each in offered if lookup.fold(typed) in map(lookup.fold, (each, each[:2]))]
    if not found:
        raise CommandError(f"there is no language {typed!r}: choose from {', '.join(offered)}")
    return found[0]


def run(args: argparse.Namespace) -> int:
    if find_spec("simcord") is None:
        raise CommandError(NOT_INSTALLED)
    from bot.running.service import run_until_stopped, start_logging
    from maps import DEFAULT_MAP

    args.language = _language(args.language)
    game_map = load_map(args.map or DEFAULT_MAP)
    start_logging("error")
    run_until_stopped(_serve(game_map, args))
    return 0


async def _serve(game_map: "GameMap", args: argparse.Namespace) -> None:
    import threading
    import webbrowser

    from bot.demo.session import DemoError, open_demo

    try:
        async with open_demo(
            game_map, people=args.people, port=args.port, language=args.language
        ) as demo:
            address = demo.window.url
            print(f"Your game is ready. Open this address in a browser:\n\n    {address}\n")
            print("Ctrl-C ends the demo.", flush=True)
            if args.open:
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            await demo.play_until_closed()
    except DemoError as error:
        raise CommandError(str(error)) from error
