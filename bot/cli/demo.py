"""`marchlands demo`: the bot in a local browser page."""

import argparse

from bot.cli.arguments import Commands, load_map


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("demo", help="play in a browser, with no Discord and no token")
    parser.add_argument("--map", default="world")
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--people", type=int, choices=(1, 2), default=1)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    import asyncio

    from bot.demo.session import open_demo

    async def serve() -> None:
        async with open_demo(load_map(args.map), people=args.people, port=args.port) as preview:
            print(preview.url, flush=True)
            await preview.wait_closed()

    asyncio.run(serve())
    return 0
