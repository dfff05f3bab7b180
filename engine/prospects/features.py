"""What the network is told about each side: ratios, so that one model fits maps of any size."""

from math import fsum, sqrt

from engine.cards import SET_SIZE
from engine.options import Fortifying, Goal
from engine.position import Phase
from engine.prospects.forces import Forces, Side, count_forces, way_to_goal
from engine.view import View

INCOME_TURNS = 2
"""A side's power counts its income for so many turns."""
USUAL_TERRITORIES = 45
USUAL_ROUNDS = 10


def features(view: View) -> dict[Side, list[float]]:
    """A row for each side that is still on the board. After any change here, train again."""
    sides = list(count_forces(view).values())
    card = view.next_set_value / SET_SIZE
    power = {
        each.side: each.armies + INCOME_TURNS * each.income + card * each.cards for each in sides
    }
    usual = fsum(power.values()) / len(sides)
    income = sum(each.income for each in sides) / len(sides)
    table = _table(view, len(sides), _share(card * SET_SIZE, usual), _share(income, usual))
    rows = {}
    for own in sides:
        rivals = [each for each in sides if each is not own] or [own]
        lead = _lead(power[own.side], max(power[each.side] for each in rivals))
        rows[own.side] = [
            _lead(power[own.side], usual),
            lead,
            lead / len(sides),
            _lead(own.income, income),
            _share(card * own.cards, usual),
            _share(own.fresh, usual),
            _share(own.safe_bonus, income),
            _share(own.near_bonus, income),
            *_shape(own, rivals),
            *_knock_outs(view, own, rivals, card / usual),
            *_goal(view, own, rivals),
            *_timing(view, own, rivals),
            *table,
        ]
    return rows


def _share(part: float, other: float) -> float:
    return part / (part + other) if part > 0 else 0.0


def _lead(own: float, other: float) -> float:
    """Close to the logarithm of their ratio, and within ±4."""
    root = sqrt(sqrt((own + 1) / (other + 1)))
    return 4 * (root - 1) / (root + 1)


def _success(force: float, cost: float) -> float:
    """Rises steeply from 0 to 1 as the force passes the cost."""
    force, cost = force * force, cost * cost
    return _share(force * force, cost * cost)


def _shape(own: Forces, rivals: list[Forces]) -> list[float]:
    return [
        _lead(own.armies, max(each.armies for each in rivals)),
        _lead(own.land, max(each.land for each in rivals)),
        _lead(own.income, max(each.income for each in rivals)),
        _lead(own.stack, max(each.stack for each in rivals)),
        _lead(own.mobile, sum(each.facing[own.side] for each in rivals)),
        own.front / max(1, own.land),
        own.mobile / max(1, own.armies),
        own.stack / max(1, own.armies),
        _share(own.land, own.armies),
        1 / (1 + own.land),
    ]


def _knock_out(hunter: Forces, prey: Forces) -> float:
    return _success((hunter.facing[prey.side] + hunter.stack) / 2 + hunter.fresh, prey.cost)


def _knock_outs(view: View, own: Forces, rivals: list[Forces], card: float) -> list[float]:
    hunts = [(_knock_out(own, each), each.cards) for each in rivals]
    spoils = max(chance * _share(card * cards, 1) for chance, cards in hunts)
    dangers = [(_knock_out(each, own), view.seat in each.side) for each in rivals]
    on_turn = view.seat in own.side
    return [
        max(hunts)[0],
        on_turn * max(hunts)[0],
        spoils,
        on_turn * spoils,
        max(dangers)[0],
        max(chance * is_now for chance, is_now in dangers),
    ]


def _goal(view: View, own: Forces, rivals: list[Forces]) -> list[float]:
    world, force = sum(each.cost for each in rivals), own.mobile + own.fresh
    way = way_to_goal(view, own.side)
    done, cost = (way[0], min(way[1], world)) if way else (0.0, world)
    finish = _success((force + own.stack + own.fresh) / 2, cost)
    guards = sum(view.armies[each] for each in view.capitals if view.owner[each] in own.side)
    return [
        done,
        _lead(world, cost),
        _lead(force, cost),
        finish,
        (view.seat in own.side) * finish,
        guards / max(1, own.armies),
    ]


def _timing(view: View, own: Forces, rivals: list[Forces]) -> list[float]:
    count, rounds = len(view.seats), view.options.rounds
    playing = [seat % count for seat in range(view.seat, view.seat + count)]
    playing = [seat for seat in playing if not view.is_out(seat)]
    wait = min(playing.index(seat) for seat in own.side if seat in playing)
    moves_again = max(seat for seat in own.side if seat in playing) >= view.seat
    ending = 1 / (1 + max(0, rounds - view.round)) if rounds else 0.0
    return [
        wait / len(playing),
        float(wait == 0),
        float(wait == 0 and view.phase is not Phase.REINFORCE),
        ending,
        ending * _lead(own.land, max(each.land for each in rivals)),
        ending * ending * moves_again,
        ending * ending * moves_again * _share(own.mobile + own.fresh, len(view.owner)),
    ]


def _table(view: View, sides: int, set_worth: float, income_worth: float) -> list[float]:
    """What is the same for every side. The first is the network's bias."""
    options = view.options
    return [
        1.0,
        1 / sides,
        set_worth,
        income_worth,
        _share(len(view.owner), USUAL_TERRITORIES),
        _share(view.round, USUAL_ROUNDS),
        float(options.fog),
        float(options.teams is not None),
        float(options.fortify is Fortifying.ADJACENT),
        float(options.goal is Goal.CAPITALS),
        float(options.goal is Goal.MISSIONS),
    ]
