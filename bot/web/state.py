"""All that the page shows of a game, made from one viewer's `TableView` and nothing else."""

from typing import Any

from bot.tables.rules import results
from bot.tables.rules.moves import is_on_turn
from bot.tables.rules.pauses import away_for
from bot.tables.view import TableView
from bot.web import absence, guidance, teams
from bot.words import cup_games, languages, missions, variants
from bot.words import web as words
from bot.words.plain import Names, joined, percent, person
from engine import choices
from engine.battle import ATTACK_DICE
from engine.position import Phase
from engine.view import View

_NO_CHOICES: dict[str, Any] = {
    "place": [],
    "most_to_place": 0,
    "sets": [],
    "must_trade": False,
    "attacks": [],
    "move_in": None,
    "fortify": {},
}


def state(game: TableView, now: float, replay: dict[str, Any] | None) -> dict[str, Any]:
    view = game.view(game.viewer) if game.has_started else None
    on_turn = game.viewer is not None and is_on_turn(game, game.viewer)
    moves = _moves(view) if view and on_turn else _NO_CHOICES
    wait, options = game.table.wait, game.table.options
    is_fresh = on_turn and wait is not None and not wait.answered
    return {
        "type": "state",
        "language": languages.current(),
        "view": _with_names_shown(game.to_json()),
        "now": now,
        "status": words.status(game),
        "goal": joined(variants.goal(options), variants.neutral_land(options)),
        "missions": _missions(view, is_open=game.is_open) if view and view.missions else [],
        "mission_button": missions.on_button(view) if view and view.missions else None,
        "cup": cup_games.title(game) or None,
        "on_turn": on_turn,
        "closing": words.closing(game),
        "stand_in": words.stand_in(game),
        "knows_phase": view is None or _knows_phase(view),
        "standings": _standings(game, view) if view else [],
        "regions": _regions(view) if view else {},
        "choices": moves | {"others": _others(game, view, now, on_turn=on_turn) if view else []},
        "team_colours": teams.team_colours(game),
        "team": teams.own_team(game),
        "sides": teams.other_sides(game),
        "holiday": absence.holiday(game, now),
        "vote_out": absence.vote_out(game),
        "lessons": guidance.lessons_of(game, view) if view and on_turn else None,
        "replay": replay,
        # The last event is the start of the viewer's own turn.
        "has_missed": is_fresh and last_turn_ended(game) < game.table.event_count - 1,
    }


def _with_names_shown(view: dict[str, Any]) -> dict[str, Any]:
    for seat in view["seats"]:
        seat["name"] = person(seat["name"])
    return view


def last_turn_ended(game: TableView) -> int:
    """The number of the first event after the viewer's latest turn."""
    table, seat = game.table, game.seat_of(game.viewer or 0)
    return table.event_count if seat is None else table.turn_ended.get(seat, table.event_count)


def _knows_phase(view: View) -> bool:
    """Under fog, a view calls every phase of a rival's turn an attack."""
    return not view.options.fog or view.in_setup or view.viewer in view.team_of(view.seat)


def _standings(game: TableView, view: View) -> list[dict[str, Any]]:
    ranks = results.ranks_by_seat(game) if results.is_played_out(game) else {}
    return [
        {
            "territories": len(view.territories_of(seat)) if view.knows_all_of(seat) else None,
            "armies": view.armies_of(seat) if view.knows_all_of(seat) else None,
            "income": _income(view, seat) if view.knows_all_of(seat) else None,
            "cards": view.hand_size(seat),
            "by_cpu": view.cpu_of(seat) is not None,
            "rank": ranks[seat] + 1 if ranks else None,
        }
        for seat in range(len(view.seats))
    ]


def _income(view: View, seat: int) -> int:
    return 0 if view.is_out(seat) else view.income(seat)


def _regions(view: View) -> dict[str, Any]:
    return {
        region: {
            "holder": view.holder_of(region),
            "held": [
                sum(view.owner[each] == seat for each in members) for seat in range(len(view.seats))
            ],
        }
        for region, members in view.board.members.items()
    }


def _missions(view: View, *, is_open: bool) -> list[dict[str, Any]]:
    names = Names(view, markdown=False)
    return [
        {
            "seats": side,
            "task": missions.task(names, mission),
            "details": [
                *missions.details(view, names, mission, side[0]),
                missions.how_it_wins(view),
            ]
            if is_open
            else missions.how_far(view, mission, side[0]),
            "regions": mission.regions,
            "places": mission.places(view),
        }
        for side, mission in missions.by_side(view).items()
    ]


def _moves(view: View) -> dict[str, Any]:
    move_in = view.move_in
    return {
        "place": choices.placements(view),
        "most_to_place": 1 if view.in_setup else view.in_hand,
        "sets": [
            {"cards": _places_in_hand(view, cards), "armies": view.value_of(cards)}
            for cards in (view.sets() if view.may_trade else ())
        ],
        "must_trade": view.must_trade,
        "attacks": [
            {
                "from": each.source,
                "to": each.target,
                "chance": each.chance,
                "odds": percent(each.chance),
                "dice": min(ATTACK_DICE, view.armies[each.source] - 1),
                "is_default": each.source == view.attackers_of(each.target, view.seat)[0],
            }
            for each in choices.attacks(view)
        ],
        "move_in": move_in
        and {
            "from": move_in.source,
            "to": move_in.target,
            "least": move_in.least,
            "most": move_in.most,
            "default": move_in.default,
        },
        "fortify": {each: view.reachable_from(each) for each in choices.fortify_sources(view)},
    }


def _places_in_hand(view: View, cards: tuple[object, ...]) -> list[int]:
    """Two wilds are equal, and still two different cards."""
    places: list[int] = []
    for card in cards:
        alike = (at for at, each in enumerate(view.hand) if each == card and at not in places)
        places.append(next(alike))
    return places


def _others(game: TableView, view: View, now: float, *, on_turn: bool) -> list[str]:
    is_away = away_for(game.table, game.viewer or 0, now) > 0
    plays = game.is_open and game.viewer in game.people()
    is_open = {
        "end_turn": on_turn and view.phase is Phase.ATTACK,
        "hint": on_turn and game.table.hints_allowed,
        "undo": on_turn and bool(view.undoable),
        "delegate": plays and view.in_setup and view.cpu_of(view.viewer or 0) is None,
        "come_back": plays and (view.viewer in view.absent or is_away),
        "speed": plays and any(view.cpu_of(seat) for seat in range(len(view.seats))),
    }
    return [name for name, offered in is_open.items() if offered]
