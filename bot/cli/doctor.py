"""`marchlands doctor`: checks that the installation is ready to run."""

import argparse
import asyncio
import json
from dataclasses import asdict

from bot.cli.arguments import Commands, add_json_flag


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "doctor",
        help="check the installation, and print the invite link",
        description="Checks the settings, the database, the maps, the touch board's address, the "
        "token and the bot's permissions. It changes nothing, and can be used while the bot "
        "runs.",
    )
    add_json_flag(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from bot.running.doctor import (
        Finding,
        Verdict,
        check_database,
        check_discord,
        check_maps,
        check_settings,
    )
    from bot.running.web_checks import check_web
    from bot.settings import SettingsError, load_settings

    findings: list[Finding] = []
    check = "settings"
    try:
        settings = load_settings()
        findings += [*check_settings(settings), *check_database(settings.database), *check_maps()]
        findings += asyncio.run(check_web(settings))
        check = "token"
        findings += asyncio.run(check_discord(settings.require_token()))
    except SettingsError as error:
        findings.append(Finding(check, Verdict.FAILED, str(error)))
    failed = any(each.verdict is Verdict.FAILED for each in findings)
    if args.json:
        print(json.dumps({"ok": not failed, "checks": [asdict(each) for each in findings]}))
    else:
        print("\n".join(f"{each.verdict:<8}{each.check:<13}{each.says}" for each in findings))
    return int(failed)
