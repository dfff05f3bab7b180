"""The review of a finished game."""

from bot.words import advice, board, story
from bot.words.constants import translate_constants
from bot.words.looking_back import signed
from bot.words.plain import Names, joined, listing, percent, percentage
from bot.words.web import without_markdown
from engine.board import Seat
from engine.events import Rolled
from engine.review import CostliestTurn, Review, Swing
from engine.translation import N_, _
from engine.view import View
from render import Scene, plan_scene

HEADING = N_("### Where the game turned")
NOTE = N_(
    "-# Chances are estimated from the board, whoever plays. Each change is split, in percentage "
    "points, into the luck of the dice and the rest, which counts as choices."
)
NO_TURNING_POINT = N_("No turn changed the chances much.")
NOTHING_BETTER = N_("The expert CPU replayed your weakest turns, and did no better than you.")
PLAN_NOTE = N_(
    "-# The map shows the plan's armies placed, and its moves as arrows. "
    "The expert knew no more than you did."
)


def note(review: Review) -> str:
    """Under the turning points."""
    early = _("The game was not played to its end, so the chart stops where the chances stood.")
    said = NOTE if review.turning_points else NO_TURNING_POINT
    return joined(str(said), early if review.ended_early else "")


def chart_alt(view: View, review: Review) -> str:
    names = Names(view, markdown=False)
    peaks = (
        f"{_side(names, view, side[0])} {_chance(max(each[side[0]] for each in review.chances))}"
        for side in view.sides()
    )
    return _("Chart of each side's chance to win, turn by turn. At their best: {peaks}.").format(
        peaks=listing(peaks)
    )


def turning_point(number: int, swing: Swing) -> list[str]:
    """A title, what was played, the change, and its two parts."""
    turn = swing.turn
    names = Names(turn.start)
    before, after = round(100 * swing.before), round(100 * swing.after)
    said = (
        # Translators: {side} is a player's name, or a team's names.
        _("{side}: the chance to win rose from {before} to **{after}**.")
        if swing.after > swing.before
        else _("{side}: the chance to win fell from {before} to **{after}**.")
    )
    parts = (
        # Translators: {dice} and {choices} are signed percentage points, such as +12 and −3.
        _("Dice **{dice}** · {name}'s choices **{choices}**")
        if swing.seat in turn.start.team_of(turn.start.seat)
        # Translators: the same, where {name}'s turn changed the chance of another {side}.
        else _("For {side}: dice **{dice}** · {name}'s choices **{choices}**")
    )
    side, dice = _side(names, turn.start, swing.seat), round(100 * swing.dice)
    return [
        # Translators: {number} is 1, 2 or 3, as marked on the chart.
        _("**Turning point {number}, in round {round}**").format(
            number=number, round=turn.start.round
        ),
        joined(*_played(names, swing)),
        said.format(side=side, before=_chance(swing.before), after=_chance(swing.after)),
        parts.format(
            side=side,
            dice=signed(dice),
            name=names.seat(turn.start.seat),
            choices=signed(after - before - dice),
        ),
    ]


def plain_turning_point(number: int, swing: Swing) -> list[str]:
    """The same without markdown or emoji."""
    title, _told, *rest = map(without_markdown, turning_point(number, swing))
    return [title, *_played(Names(swing.turn.start, markdown=False), swing), *rest]


def _played(names: Names, swing: Swing) -> list[str]:
    """What was left undone is told too, or a loss would seem to come from placing armies."""
    events = swing.turn.events
    is_idle = not any(isinstance(each, Rolled) for each in events)
    return [*story.in_brief(names, events), *([_("There was no attack.")] if is_idle else [])]


def costliest(found: CostliestTurn) -> list[str]:
    """A title, and what the turn cost."""
    return [
        _("### Your costliest turn: round {round}").format(round=found.view.round),
        _(
            "With average dice, your moves left you a chance of {played}. "
            "The expert CPU's plan would have left about **{better}**:"
        ).format(played=percent(found.played), better=percent(found.better)),
    ]


def plan(found: CostliestTurn) -> list[str]:
    return advice.hint(found.view, found.plan)


def scene(found: CostliestTurn) -> Scene:
    caption = _("A better plan for round {round}").format(round=found.view.round)
    return plan_scene(found.view, found.plan, board.seat_names(found.view), caption)


def plan_alt(found: CostliestTurn) -> str:
    return _("The map in round {round}, with the expert's plan drawn as arrows.").format(
        round=found.view.round
    )


def _side(names: Names, view: View, seat: Seat) -> str:
    return listing(map(names.seat, view.team_of(seat)))


def _chance(chance: float) -> str:
    return percentage(chance) if chance in (0, 1) else percent(chance)


translate_constants(__name__)
