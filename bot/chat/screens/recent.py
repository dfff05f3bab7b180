"""What just happened, as lines under the map and as marks on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.chat.messages.controls import Choice, Screen
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import board as words
from bot.words import recap, story
from bot.words.plain import Names
from engine import events as ev
from engine.board import Seat
from engine.events import Event
from engine.view import View
from render import Arrow, ArrowKind, Scene

MOST_LINES = 6


@dataclass(frozen=True, slots=True)
class Recent:
    marked: list[Event]
    """The events to mark on the picture. As a turn starts, those of the latest summary."""
    untold: list[Event]
    """The marked events that no summary covers."""
    missed: Sequence[Event] = ()
    """The events since the current player's last turn. Empty once they have moved."""
    fogged: frozenset[Seat] = frozenset()

    def lines(self, names: Names) -> list[str]:
        if any(isinstance(event, ev.TurnEnded) for event in self.untold):
            return story.in_brief(names, self.untold, fogged=self.fogged)
        # The prompt tells whose turn has begun, and with how many armies.
        moves = [event for event in self.untold if not isinstance(event, ev.TurnBegan)]
        lines = story.in_detail(names, moves, fogged=self.fogged)
        if len(lines) <= MOST_LINES:
            return lines
        if any(isinstance(event, ev.Rolled) for event in moves):
            return [*story.in_brief(names, moves, fogged=self.fogged), names.aside(story.SHORTENED)]
        left_out = story.earlier_moves(len(lines) - MOST_LINES + 1)
        return [names.aside(left_out), *lines[1 - MOST_LINES :]]


def fogged_seats(game: TableView, view: View) -> frozenset[Seat]:
    """The seats whose moves the fog may have hidden from the viewer at any time."""
    if not game.is_fogged:
        return frozenset()
    own = () if view.viewer is None else view.team_of(view.viewer)
    return frozenset(range(len(view.seats))).difference(own)


async def load(tables: Tables, game: TableView, user_id: int | None = None) -> Recent:
    """Loads the recent events that the user may see, or by default the public ones."""
    table, view = game.table, game.view(user_id)
    starts = [table.recent, max(table.recent, table.summarised)]
    may_know = view.knows_all_of(view.seat) and user_id in (None, game.awaited())
    if table.wait and not table.wait.answered and may_know and not view.in_setup:
        starts.append(table.turn_ended.get(view.seat, table.recent))
    marked, untold, *missed = await tables.events_since(game, starts, user_id)
    return Recent(marked, untold, missed[0] if missed else (), fogged_seats(game, view))


def plain_scene(view: View) -> Scene:
    return Scene(view, words.seat_names(view), words.caption(view), team_colours=view.fair_play)


def scene(view: View, recent: Recent, choice: Choice) -> Scene:
    events = recent.marked
    fortifying = choice.screen is Screen.FORTIFY
    arrow, lost = _last_arrow(events), frozenset(recap.losses(view, recent.missed))
    if lost and arrow and arrow.target not in lost:
        arrow = None
    if choice.source and choice.target:
        just_rolled = arrow == Arrow(choice.source, choice.target, ArrowKind.ATTACK)
        arrow = arrow if just_rolled else Arrow(choice.source, choice.target, ArrowKind.AIM)
    elif view.move_in:
        arrow = Arrow(view.move_in.source, view.move_in.target, ArrowKind.ATTACK)
    return replace(
        plain_scene(view),
        caption=words.caption(view, fortifying=fortifying),
        arrow=arrow,
        changed=lost or _changed(events),
        selected=frozenset(filter(None, (choice.source, choice.target))),
    )


def _last_arrow(events: list[Event]) -> Arrow | None:
    for event in reversed(events):
        # After a whole turn, its last conquest says more than the move-in that followed.
        if isinstance(event, ev.Occupied) and len(events) > 1:
            continue
        if isinstance(event, ev.Rolled | ev.Occupied | ev.Fortified):
            return Arrow.of(event)
    return None


def _changed(events: list[Event]) -> frozenset[str]:
    """The territories that changed hands, or if none did, those whose armies changed."""
    if taken := {each.target for each in events if isinstance(each, ev.Rolled) and each.fell}:
        return frozenset(taken)
    touched: set[str] = set()
    for event in events:
        if isinstance(event, ev.Claimed | ev.Placed | ev.Undone):
            touched.add(event.territory)
        elif isinstance(event, ev.Rolled | ev.Occupied | ev.Fortified):
            touched.add(event.target)
        elif isinstance(event, ev.Traded):
            touched.update(event.bonus)
    return frozenset(touched)
