"""`marchlands run`: the bot, on Discord."""

import argparse

from bot.cli.arguments import Commands
from bot.cli.errors import CommandError


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "run",
        help="run the bot on Discord",
        description="Runs the bot until Ctrl-C or SIGTERM. It reads DISCORD_TOKEN and its other "
        "settings from the environment or from .env; .env.example explains each.",
    )
    parser.set_defaults(run=run)


def run(_: argparse.Namespace) -> int:
    from bot.running.service import ServiceError, run_until_stopped, serve, start_logging
    from bot.settings import SettingsError, load_settings

    try:
        settings = load_settings()
        token = settings.require_token()
        start_logging(settings.log_level, token, settings.client_secret)
        run_until_stopped(serve(settings, token), fast=True)
    except (SettingsError, ServiceError) as error:
        raise CommandError(str(error)) from error
    return 0
