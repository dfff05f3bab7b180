"""`marchlands verify`: a finished record, replayed from its seed."""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.cli.arguments import Commands, add_json_flag
from bot.cli.errors import CommandError
from bot.cli.files import read_json
from bot.cli.progress import progress_line

if TYPE_CHECKING:
    from engine.record import Verdict


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "verify",
        help="check a finished game's dice, cards and moves against its seed",
        description="Replays a finished record from its seed, and names the first event that "
        "does not fit.",
    )
    parser.add_argument("record", type=Path, metavar="RECORD", help="from /export or simulate")
    parser.add_argument(
        "--digest",
        type=_digest,
        metavar="HEX",
        help="the digest posted at the game's end, which shows any change to the record",
    )
    add_json_flag(parser)
    parser.set_defaults(run=run)


def _digest(text: str) -> str:
    # A digest copied from Discord may include backticks and a line break.
    digits = re.sub(r"[\s`]", "", text)
    if not re.fullmatch(r"[0-9a-fA-F]{64}", digits):
        raise argparse.ArgumentTypeError(f"a digest is 64 hexadecimal digits, not {text!r}")
    return digits


def run(args: argparse.Namespace) -> int:
    from engine.record import RecordError, verify

    # Verify the raw JSON, because the digest also covers keys that `Record` ignores.
    as_given = read_json(args.record, lambda pairs: _without_repeats(pairs, args.record))
    try:
        with progress_line() as show:
            show("Replaying the game…")
            verdict = verify(as_given, args.digest)
    except RecordError as error:
        raise CommandError(f"{args.record}: {error}") from error
    compared = args.digest is not None
    print(json.dumps(_facts(verdict, compared)) if args.json else _report(verdict, compared))
    return 0


def _without_repeats(pairs: list[tuple[str, Any]], path: Path) -> dict[str, Any]:
    """Rejects duplicate keys: the parser would check one value while a reader sees the other."""
    from engine.record.checks import quoted

    whole = dict(pairs)
    if len(whole) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise CommandError(f"{path} has the key {quoted(key)} twice in one object")
    return whole


def _facts(verdict: "Verdict", compared: bool) -> dict[str, Any]:
    return {
        "events": len(verdict.record.events),
        "passed_over": verdict.passed_over,
        "winner": verdict.winner,
        "rounds": verdict.rounds,
        "seed_hash": verdict.record.seed_hash,
        "digest": verdict.digest,
        "digest_compared": compared,
        "lobby_order": verdict.lobby_order,
    }


def _report(verdict: "Verdict", compared: bool) -> str:
    from engine.events import NobodyWon, Victory, Won

    record = verdict.record
    # Players choose their names, which may hold line breaks and terminal escapes.
    names = ["".join(c if c.isprintable() else " " for c in each.name) for each in record.seats]
    ending = "Abandoned" if verdict.winner is None else f"{_side(verdict, names)} won"
    match record.events[-1:]:
        case [NobodyWon()]:
            ending = "Nobody won"
        case [Won(reason=Victory.FORFEIT)]:
            ending += " by forfeit"
        case [Won(reason=Victory.AWARDED)]:
            ending += " by a moderator's award"
    when = f"round {verdict.rounds:,}" if verdict.rounds else "setup"
    lines = [
        f"All {len(record.events):,} events fit the seed and the rules. {ending} in {when}.",
        f"Seed's hash  {record.seed_hash} (compare it with the one posted at the start)",
        f"Digest       {verdict.digest} "
        + ("(matches)" if compared else "(compare it with the one posted at the end)"),
        f"Lobby order  {', '.join(names[seat] for seat in verdict.lobby_order)} (by the seed)",
    ]
    if verdict.passed_over:
        lines.append(f"Not checked  {verdict.passed_over:,} more, of types this release lacks")
    return "\n".join(lines)


def _side(verdict: "Verdict", names: list[str]) -> str:
    from engine.record import last_position

    return " and ".join(names[seat] for seat in last_position(verdict.record).winners())
