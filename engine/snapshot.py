"""A state as plain JSON, for the database. Stored games depend on these keys: add, never rename."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from engine.board import Board
from engine.cards import Card, Symbol
from engine.chance import Stream
from engine.fog import Sighting
from engine.mission import Mission
from engine.options import Options, Player
from engine.position import MoveIn, Phase, Step
from engine.state import State

_AS_THEY_ARE = ("seat", "round", "turn", "sets_traded", "conquered", "winner", "seed")
_LISTS = (
    *("fallen", "eliminated", "resigned", "delegated"),
    *("missed", "absent", "capitals", "moved"),
)
_FAIR_PLAY = ("forfeit_after", "timed_out_in")


def state_to_json(state: State) -> dict[str, Any]:
    """Without the board, which many games share."""
    return {
        **{key: getattr(state, key) for key in _AS_THEY_ARE},
        **{key: list(getattr(state, key)) for key in _LISTS},
        **{key: getattr(state, key) for key in _FAIR_PLAY},
        "covered_turn": state.covered_turn,
        "options": state.options.to_json(),
        "seats": [player.to_json() for player in state.seats],
        "phase": state.phase.value,
        "owner": list(state.owner.values()),
        "armies": list(state.armies.values()),
        "reserve": list(state.reserve),
        "move_in": state.move_in and asdict(state.move_in),
        "undoable": [asdict(step) for step in state.undoable],
        "hands": [_pile_to_json(hand) for hand in state.hands],
        "deck": _pile_to_json(state.deck),
        "discards": _pile_to_json(state.discards),
        "dice_used": state.dice.used,
        "shuffles_used": state.shuffles.used,
        **_missions_to_json(state),
        **_sightings_to_json(state),
    }


def state_from_json(data: Mapping[str, Any], board: Board) -> State:
    plain: dict[str, Any] = {key: data[key] for key in _AS_THEY_ARE}
    plain |= {key: tuple(data.get(key, ())) for key in _LISTS}
    plain |= {key: data.get(key) for key in _FAIR_PLAY}
    return State(
        **plain,
        board=board,
        covered_turn=data.get("covered_turn"),
        options=Options.from_json(data["options"]),
        seats=tuple(map(Player.from_json, data["seats"])),
        phase=Phase(data["phase"]),
        owner=dict(zip(board.territories, data["owner"], strict=True)),
        armies=dict(zip(board.territories, data["armies"], strict=True)),
        reserve=list(data["reserve"]),
        move_in=_move_in(data["move_in"]),
        undoable=tuple(
            Step(step["territory"], step["armies"], _move_in(step["move_in"]))
            for step in data["undoable"]
        ),
        hands=[_pile(hand) for hand in data["hands"]],
        deck=_pile(data["deck"]),
        discards=_pile(data["discards"]),
        dice=Stream(data["seed"], "dice", data["dice_used"]),
        shuffles=Stream(data["seed"], "deck", data["shuffles_used"]),
        missions={seat: Mission.from_json(each) for seat, each in data.get("missions", ())},
        sightings={
            seat: {territory: Sighting(*each) for territory, each in seen.items()}
            for seat, seen in data.get("sightings", ())
        },
    )


def _missions_to_json(state: State) -> dict[str, Any]:
    dealt = [[seat, mission.to_json()] for seat, mission in state.missions.items()]
    return {"missions": dealt} if dealt else {}


def _sightings_to_json(state: State) -> dict[str, Any]:
    sides = [
        [seat, {territory: list(each) for territory, each in seen.items()}]
        for seat, seen in state.sightings.items()
    ]
    return {"sightings": sides} if sides else {}


def _pile_to_json(cards: list[Card]) -> list[dict[str, Any]]:
    return [card.to_json() for card in cards]


def _pile(data: list[dict[str, Any]]) -> list[Card]:
    return [_card(card["symbol"], card["territory"]) for card in data]


@lru_cache(maxsize=4096)
def _card(symbol: str, territory: str | None) -> Card:
    """All games on a map share its cards."""
    return Card(Symbol(symbol), territory)


def _move_in(data: Mapping[str, Any] | None) -> MoveIn | None:
    return MoveIn(**data) if data else None
