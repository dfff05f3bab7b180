"""Rebuilds positions from a record's events, without the seed or a check of the dice."""

from collections.abc import Iterator

from engine import absence, events, goals, turns
from engine.balance import starting_armies
from engine.board import NEUTRAL, Seat
from engine.cards import FULL_HAND, SET_SIZE
from engine.events import Event
from engine.mission import after_knock_out
from engine.options import Setup
from engine.position import MoveIn, Phase
from engine.record.checks import RecordError
from engine.record.document import Record
from engine.refusal import Refusal
from engine.view import SPECTATOR, View


class _Impossible(Exception):
    """The event cannot have happened in the position before it."""


def last_position(record: Record) -> View:
    """What a spectator sees after the last event."""
    *_, position = positions(record)
    return position


def positions(record: Record) -> Iterator[View]:
    """Yields one view, changed in place: before each event, and after the last."""
    if record.options.fog and record.seed is None:
        raise RecordError("the game is fogged, so its record shows no position until it has ended")
    board, count = record.board, len(record.seats)
    position = View(
        board=board,
        options=record.options,
        seats=record.seats,
        owner=dict.fromkeys(board.territories),
        armies=dict.fromkeys(board.territories, 0),
        reserve=starting_armies(board, record.options, count),
        phase=Phase.CLAIM,
        viewer=SPECTATOR,
        forfeit_after=record.forfeit_after,
        hand=(),
        hand_sizes=(0,) * count,
    )
    for index, event in enumerate(record.events):
        yield position
        try:
            apply_event(position, event)
        except _Impossible as error:
            raise record.misfit(index, str(error)) from None
        except Refusal as refusal:
            raise record.misfit(index, refusal.reason.replace("_", " ")) from None
    yield position


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise _Impossible(otherwise)


def _require_friendly(position: View, seat: Seat, territory: str) -> None:
    if position.owner[territory] not in position.team_of(seat):
        _require_own(position, seat, territory)


def _require_own(position: View, seat: Seat, *territories: str) -> None:
    for territory in territories:
        _require(position.owner[territory] == seat, f"seat {seat} does not hold {territory}")


def apply_event(position: View, event: Event) -> None:
    _require(position.phase is not Phase.OVER, "the game is already over")
    seat = event.seat
    match event:
        case events.Claimed():
            _require(position.owner[event.territory] is None, f"{event.territory} is taken")
            position.owner[event.territory] = seat
            _place(position, seat, event.territory, 1)
        case events.Neutral():
            _require(position.owner[event.territory] is None, f"{event.territory} is taken")
            position.owner[event.territory] = NEUTRAL
            position.armies[event.territory] = event.armies
        case events.Placed():
            _place(position, seat, event.territory, event.armies)
        case events.Capital():
            _require_own(position, seat, event.territory)
            goals.add_capital(position, event.territory)
        case events.MissionDealt() if event.mission:
            dealt = dict.fromkeys(position.team_of(seat), event.mission)
            position.missions = {**position.missions, **dealt}
        case events.TurnBegan():
            _begin_turn(position, event)
        case events.Traded():
            _trade(position, event)
        case events.Rolled():
            _roll(position, event)
        case events.Occupied():
            _move_armies(position, event)
            position.move_in = None
            full = position.hand_size(seat) >= FULL_HAND
            position.phase = Phase.REINFORCE if full else Phase.ATTACK
        case events.Fortified():
            _move_armies(position, event)
        case events.Eliminated():
            _eliminate(position, event)
        case events.Drew():
            _add_cards(position, seat, 1)
        case events.Delegated():
            position.delegated += (seat,)
        case events.Covered():
            absence.cover(position, seat)
        case events.Resigned():
            _require(seat not in position.fallen, f"seat {seat} has already left")
            turns.resign(position, seat)
        case events.TimedOut():
            absence.time_out(position, seat, moved=not event.missed)
        case events.Returned():
            absence.come_back(position, seat)
        case events.TookOver():
            absence.take_over(position, seat, event.name)
        case events.Won():
            position.phase, position.winner = Phase.OVER, seat
        case events.NobodyWon():
            position.phase = Phase.OVER


def _place(position: View, seat: Seat, territory: str, armies: int) -> None:
    _require_friendly(position, seat, territory)
    _require(armies <= position.reserve[seat], f"seat {seat} has too few armies in hand")
    position.reserve[seat] -= armies
    position.armies[territory] += armies
    if position.in_setup:
        position.phase = Phase.CLAIM if None in position.owner.values() else Phase.SETUP
        _pass_setup_on(position, seat)
    elif not position.in_hand:
        position.phase = Phase.ATTACK


def _pass_setup_on(position: View, mover: Seat) -> None:
    count = len(position.seats)
    # After a deal the first seat begins, whoever was dealt to last.
    garrisons = (n for each, n in position.armies.items() if position.owner[each] != NEUTRAL)
    dealt = position.options.setup is not Setup.CLAIM and max(garrisons) == 1
    first = 0 if dealt else mover + 1
    waiting = (each % count for each in range(first, first + count))
    position.seat = next((seat for seat in waiting if position.reserve[seat]), 0)


def _begin_turn(position: View, event: events.TurnBegan) -> None:
    _require(None not in position.owner.values(), "some territories are still unclaimed")
    if position.in_setup or event.seat <= position.seat:
        position.round += 1
    position.seat, position.phase = event.seat, Phase.REINFORCE
    position.turn += 1
    position.conquered = False
    position.reserve[event.seat] = event.armies or 0


def _trade(position: View, event: events.Traded) -> None:
    _require(position.hand_size(event.seat) >= SET_SIZE, f"seat {event.seat} has too few cards")
    _require_own(position, event.seat, *event.bonus)
    _add_cards(position, event.seat, -SET_SIZE)
    position.sets_traded += 1
    position.reserve[event.seat] += event.armies
    for territory in event.bonus:
        position.armies[territory] += position.options.preset.territory_bonus


def _roll(position: View, roll: events.Rolled) -> None:
    armies, source, target = position.armies, roll.source, roll.target
    _require_own(position, roll.seat, source)
    _require(position.owner[target] != roll.seat, f"seat {roll.seat} already holds {target}")
    enough = len(roll.attack) < armies[source] and len(roll.defence) <= armies[target]
    _require(enough, "it has more dice than there are armies")
    attacker_lost, defender_lost = roll.losses
    armies[source] -= attacker_lost
    armies[target] -= defender_lost
    if not armies[target]:
        position.owner[target] = roll.seat
        position.conquered = True
        most = armies[source] - 1
        position.phase = Phase.OCCUPY
        position.move_in = MoveIn(source, target, len(roll.attack), most, most)


def _move_armies(position: View, move: events.Occupied | events.Fortified) -> None:
    _require_own(position, move.seat, move.source)
    _require_friendly(position, move.seat, move.target)
    _require(move.armies < position.armies[move.source], f"{move.source} has too few armies")
    position.armies[move.source] -= move.armies
    position.armies[move.target] += move.armies


def _eliminate(position: View, event: events.Eliminated) -> None:
    loser, cards_taken = event.seat, position.hand_size(event.seat)
    _require(loser not in position.owner.values(), f"seat {loser} still holds territory")
    _require(not position.is_out(loser), f"seat {loser} is already out")
    _add_cards(position, loser, -cards_taken)
    _add_cards(position, event.by, cards_taken)
    position.eliminated += (loser,)
    position.missions = after_knock_out(position.missions, position, loser, event.by)
    if loser not in position.fallen:
        position.fallen += (loser,)


def _add_cards(position: View, seat: Seat, cards: int) -> None:
    position.hand_sizes = tuple(
        size + cards if each == seat else size for each, size in enumerate(position.hand_sizes)
    )
