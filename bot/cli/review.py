"""`marchlands review`: where a finished game turned, and what a seat could have done better."""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli.arguments import Commands
from bot.cli.errors import CommandError
from bot.cli.files import read_record, require_png, write_file
from bot.cli.progress import progress_line
from bot.cli.render import diagram_of, map_of

if TYPE_CHECKING:
    from engine.record import Record
    from engine.review import Review


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "review",
        help="show where a finished game turned",
        description="Finds the three turns that moved the chances to win most, and how much of "
        "each was dice. For one seat it also finds the costliest turn, and a better plan.",
    )
    parser.add_argument("record", type=Path, metavar="RECORD", help="from /export or simulate")
    parser.add_argument(
        "--seat",
        metavar="NAME_OR_INDEX",
        help="whose costliest turn to find; seats count from 0 (default: the only person's)",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="PNG", help="draw the chances")
    parser.add_argument("--plan", type=Path, metavar="PNG", help="draw the better plan")
    parser.add_argument("--map", metavar="ID_OR_FILE", help="to draw the plan on, as for render")
    parser.add_argument("--json", action="store_true", help="print the review as JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from engine.record import RecordError
    from engine.review import review

    for path in filter(None, (args.output, args.plan)):
        require_png(path)
    record = read_record(args.record)
    seat = _seat(record, args.seat)
    if args.plan and seat is None:
        raise CommandError("--plan needs --seat, to say whose turn to draw")
    try:
        with progress_line() as show:
            show("Going through the game…")
            found = review(record, seat)
    except RecordError as error:
        raise CommandError(f"{args.record}: {error}") from error
    notes = _draw(args, record, found)
    if args.json:
        print(json.dumps(found.to_json()))
    else:
        print("\n\n".join(filter(None, [*_paragraphs(record, found, seat), _plain(notes)])))
    return 0


def _seat(record: "Record", named: str | None) -> int | None:
    if named is None:
        people = [seat for seat, player in enumerate(record.seats) if player.cpu is None]
        return people[0] if len(people) == 1 else None
    names = [player.name for player in record.seats]
    for choices in map(str, range(len(names))), map(str.casefold, names):
        if len(seats := [at for at, each in enumerate(choices) if each == named.casefold()]) == 1:
            return seats[0]
    listed = ", ".join(f"{seat} ({name})" for seat, name in enumerate(names))
    raise CommandError(f"{named!r} does not name one seat: the seats are {listed}")


def _draw(args: argparse.Namespace, record: "Record", found: "Review") -> list[str]:
    """Writes the pictures that were asked for, and says so."""
    from bot.words import board
    from bot.words import review as words
    from bot.words.colours import coloured_teams
    from engine.record import last_position
    from render import draw_board, draw_chances

    notes = []
    if args.output:
        last = last_position(record)
        write_file(args.output, draw_chances(found, board.seat_names(last), coloured_teams(last)))
        notes.append(f"Wrote {args.output}")
    if args.plan and found.costliest:
        game_map = map_of(record.board, args.record, args.map)
        drawn_on = game_map or diagram_of(record.board, args.record)
        write_file(args.plan, draw_board(drawn_on, words.scene(found.costliest)))
        notes.append(f"Wrote {args.plan}")
    elif args.plan:
        notes.append(f"There is no better plan, so {args.plan} was not written")
    return notes


def _paragraphs(record: "Record", found: "Review", seat: int | None) -> list[str]:
    from bot.words import review as words
    from bot.words.web import without_markdown

    points = [words.plain_turning_point(*each) for each in enumerate(found.turning_points, 1)]
    told = [[words.note(found)]]
    if found.costliest:
        told.append([*words.costliest(found.costliest), *words.plan(found.costliest)])
    elif found.found_nothing_better:
        told.append([words.NOTHING_BETTER])
    elif seat is None:
        told.append(
            [f"Add --seat, from 0 to {len(record.seats) - 1}, for a seat's costliest turn."]
        )
    return [_plain(each) for each in (*points, *(map(without_markdown, it) for it in told))]


def _plain(lines: Iterable[str]) -> str:
    """Without the terminal escapes that a name in a file may hold."""
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)
