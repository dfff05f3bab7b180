"""The JSON for positions and moves that `marchlands advise` reads and writes."""

from collections.abc import Mapping
from typing import Any

from engine import actions
from engine.balance import starting_armies
from engine.battle import ATTACK_DICE
from engine.board import NEUTRAL, Board, BoardError, Seat
from engine.cards import Card, Symbol
from engine.option_notation import hidden_of, with_objectives, with_sightings
from engine.options import (
    MAX_SEATS,
    MIN_SEATS,
    OPTIONS,
    Options,
    Player,
)
from engine.position import MoveIn, Phase
from engine.record.checks import check_option, or_neutral
from engine.record.shapes import (
    LARGEST_NUMBER,
    RecordError,
    any_object,
    flag,
    list_of,
    number,
    object_with,
    one_of,
    or_null,
    quoted,
    rule,
    text,
)
from engine.view import View

FORTIFY = "fortify"
"""A phase for programs that end the attacks first. To the rules it is still the attack phase."""
PHASES = (*(phase.value for phase in Phase if phase is not Phase.OVER), FORTIFY)
MOST_CARDS = 30
"""More than five knock-outs could put into one hand."""
UNPLAYED_OPTIONS: Mapping[str, object] = {}
"""Empty: the advice covers every option."""

_check_map = object_with(
    {
        "regions": list_of(
            object_with({"id": text, "bonus": number(-LARGEST_NUMBER)}, {"name": text})
        ),
        "territories": list_of(
            object_with({"id": text, "region": text, "borders": list_of(text)}, {"name": text}),
            least=MIN_SEATS,
        ),
    },
    {"id": text},
)
_PLAYED_OPTIONS = {name: check_option(spec) for name, spec in OPTIONS.items() if name != "setup"}
_NEVER_OFF = ("rules", "fortify", "start")
"""For any other option, false, 0 and "" stand for its default."""
_check_seat = number(0, MAX_SEATS - 1, "a seat")
_check_holding = object_with({"seat": or_null(or_neutral(_check_seat)), "armies": number(0)})
_check_position = object_with(
    {"seat": _check_seat, "phase": one_of(PHASES), "territories": any_object},
    {
        "in_hand": number(0),
        "hand": list_of(
            object_with({"symbol": one_of(tuple(Symbol))}, {"territory": or_null(text)}),
            most=MOST_CARDS,
        ),
        "hand_sizes": list_of(number(0, MOST_CARDS), MIN_SEATS, MAX_SEATS),
        "sets_traded": number(0, 10**6),
        "round": number(0),
        "conquered": flag,
        "move_in": object_with({"from": text, "to": text}, {"least": number(1)}),
    },
)


def board_from_json(data: Any) -> Board:
    """A record's `map`, in which names and the map's id may be left out."""
    _check_map(data, "map")
    named = {
        part: [{"name": each["id"], **each, "code": ""} for each in data[part]]
        for part in ("regions", "territories")
    }
    try:
        return Board.from_json({"id": data.get("id", "map"), **named})
    except BoardError as error:
        raise RecordError(f"in the map, {error}") from error


def options_from_json(data: Any, default_rules: str) -> Options:
    any_object(data, "options")
    chosen = {
        name: value
        for name, value in _without_nulls(data).items()
        if name in _PLAYED_OPTIONS and (value or name in _NEVER_OFF)
    }
    object_with({}, _PLAYED_OPTIONS)(chosen, "options")
    return Options.from_json({"rules": default_rules, **chosen})


def view_from_json(data: Mapping[str, Any], board: Board, options: Options) -> View:
    """The view of the seat on turn. Raises a RecordError unless that seat has a legal move."""
    data = _without_nulls(data)
    _check_position(data, "position")
    seat, phase = data["seat"], Phase.ATTACK if data["phase"] == FORTIFY else Phase(data["phase"])
    owner, armies = _holdings(data["territories"], board)
    move_in = _move_in(data, board, owner, armies) if phase is Phase.OCCUPY else None
    seats = _seat_count(data, owner, options)
    hidden = hidden_of(data, options, owner)
    known = {each: holder for each, holder in owner.items() if each not in hidden}
    _check_holdings(phase, seat, known, armies, move_in)
    hand = _hand(data, board)
    sizes = [*data.get("hand_sizes", ()), *[0] * seats][:seats]
    if "hand" in data:
        sizes[seat] = len(hand)
    elif sizes[seat] and phase is Phase.REINFORCE:
        raise RecordError(f'seat {seat} has cards, so the position needs its "hand"')
    in_setup = phase in (Phase.CLAIM, Phase.SETUP)
    view = View(
        board=board,
        options=options,
        seats=tuple(Player(f"seat {each}") for each in range(seats)),
        owner=owner,
        armies=armies,
        reserve=[0] * seats,
        phase=phase,
        seat=seat,
        round=data.get("round", int(not in_setup)),
        sets_traded=data.get("sets_traded", 0),
        conquered=bool(move_in) or data.get("conquered", False),
        move_in=move_in,
        eliminated=() if phase is Phase.CLAIM else _eliminated(data, owner, seats, hidden),
        hidden=hidden,
        viewer=seat,
        hand=hand,
        hand_sizes=tuple(sizes),
    )
    _require_rival(view)
    view.reserve[seat] = _in_hand(view, data.get("in_hand"))
    return with_objectives(with_sightings(view, data), data)


def move_to_json(action: actions.Action, view: View) -> dict[str, Any]:
    """A CPU's move, with every default filled in."""
    match action:
        case actions.Place(territory, armies):
            count = 1 if view.in_setup else armies or view.in_hand
            kind = "claim" if view.phase is Phase.CLAIM else "place"
            return {"type": kind, "territory": territory, "armies": count}
        case actions.Trade(cards):
            return {"type": "trade", "cards": [each.to_json() for each in cards or view.sets()[0]]}
        case actions.Attack(str(source), target) | actions.Blitz(str(source), target):
            # An answer cannot say when to stop, so a limited blitz goes one roll at a time.
            kind = "blitz" if isinstance(action, actions.Blitz) and action.keep == 1 else "attack"
            dice = min(ATTACK_DICE, view.armies[source] - 1)
            return {"type": kind, "from": source, "to": target, "dice": dice}
        case actions.Occupy(armies) if move := view.move_in:
            count = armies or move.default
            return {"type": "occupy", "from": move.source, "to": move.target, "armies": count}
        case actions.Fortify(source, target, armies):
            count = armies or view.armies[source] - 1
            return {"type": "fortify", "from": source, "to": target, "armies": count}
        case actions.EndTurn():
            return {"type": "end_turn"}
    raise ValueError(f"no CPU makes the move {action}")


def _without_nulls(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None}


def _require_on_map(territory: str, board: Board, path: str) -> None:
    if territory not in board.territories:
        raise RecordError(f"position.{path} names {quoted(territory)}, which is not on the map")


def _holdings(
    data: Mapping[str, Any], board: Board
) -> tuple[dict[str, Seat | None], dict[str, int]]:
    owner: dict[str, Seat | None] = dict.fromkeys(board.territories)
    armies = dict.fromkeys(board.territories, 0)
    for territory, holding in _without_nulls(data).items():
        _require_on_map(territory, board, "territories")
        _check_holding(holding, f"position.territories.{territory}")
        if holding["seat"] is not None:
            owner[territory], armies[territory] = holding["seat"], holding["armies"]
    return owner, armies


def _move_in(
    data: Mapping[str, Any], board: Board, owner: dict[str, Seat | None], armies: dict[str, int]
) -> MoveIn:
    if "move_in" not in data:
        raise RecordError('in the occupy phase, the position needs a "move_in"')
    source, target = data["move_in"]["from"], data["move_in"]["to"]
    for territory in (source, target):
        _require_on_map(territory, board, "move_in")
    if owner[source] != data["seat"] or target not in board.borders[source]:
        raise RecordError(f"seat {data['seat']} cannot have attacked from {source} to {target}")
    if armies[target]:
        raise RecordError(f"{target} has just fallen, so it should have 0 armies")
    owner[target] = data["seat"]
    most = armies[source] - 1
    least = data["move_in"].get("least", max(1, min(ATTACK_DICE, most)))
    if least > most:
        raise RecordError(f"{source} has too few armies to move {least} in and keep one")
    return MoveIn(source, target, least, most, most)


def _check_holdings(
    phase: Phase,
    seat: Seat,
    owner: Mapping[str, Seat | None],
    armies: Mapping[str, int],
    move_in: MoveIn | None,
) -> None:
    for territory, holder in owner.items():
        if holder is None and phase is not Phase.CLAIM:
            raise RecordError(f"{territory} has no seat, as only the claim phase allows")
        if not (holder is None or armies[territory] or (move_in and territory == move_in.target)):
            raise RecordError(f"{territory} has a seat but no army")
    holders = set(owner.values())
    if phase is Phase.CLAIM:
        if None not in holders:
            raise RecordError("no territory is left to claim")
    elif seat not in holders:
        raise RecordError(f"seat {seat} holds no territory")


def _eliminated(
    data: Mapping[str, Any], owner: Mapping[str, Seat | None], seats: int, hidden: frozenset[str]
) -> tuple[Seat, ...]:
    """In the fog, a seat with no land in sight may yet be in the game."""
    unseen = [each for each in range(seats) if each not in owner.values()]
    if not hidden:
        return tuple(unseen)
    is_unseen = rule("a seat with no land in sight", lambda seat: seat in unseen)
    list_of(is_unseen)(data.get("out", []), "position.out")
    return tuple(each for each in unseen if each in data.get("out", ()))


def _require_rival(view: View) -> None:
    if not view.move_in and all(map(view.is_out, view.enemies_of(view.seat))):
        has_all = set(view.owner.values()) == {view.seat}
        held = "holds every territory" if has_all else "has no rival left"
        raise RecordError(f"the game is over: seat {view.seat} {held}")


def _seat_count(data: Mapping[str, Any], owner: Mapping[str, Seat | None], options: Options) -> int:
    named = [
        data["seat"],
        *(each for each in owner.values() if each is not None and each != NEUTRAL),
    ]
    least = max(MIN_SEATS, max(named) + 1, len(data.get("hand_sizes", ())))
    seats = data.get("seats", max(least, options.teams.seats if options.teams else 0))
    count: int = len(seats) if isinstance(seats, list) else seats
    number(least, MAX_SEATS, "a number of seats")(count, "position.seats")
    if options.teams and count != options.teams.seats:
        raise RecordError(f"{options.teams} takes {options.teams.seats} seats, not {count}")
    return count


def _hand(data: Mapping[str, Any], board: Board) -> tuple[Card, ...]:
    hand = tuple(Card.from_json({"territory": None, **each}) for each in data.get("hand", ()))
    for card in hand:
        if card.territory is not None:
            _require_on_map(card.territory, board, "hand")
    return hand


def _in_hand(view: View, given: int | None) -> int:
    if view.phase in (Phase.ATTACK, Phase.OCCUPY):
        if given:
            raise RecordError("armies in hand must be placed first, in the reinforce phase")
        return 0
    if view.in_setup:
        start = starting_armies(view.board, view.options, len(view.seats))[view.seat]
        count = max(1, start - view.armies_of(view.seat)) if given is None else given
    else:
        count = (0 if view.conquered else view.income(view.seat)) if given is None else given
    if count <= 0 and not view.must_trade:
        raise RecordError(f'seat {view.seat} has no army to place: "in_hand" should be 1 or more')
    return count
