"""How far a turn's dice moved a seat's chance.

A roll's luck is the chance after it, less the average over the ways that it could have fallen.
So luck averages zero whatever the players do, and however well the model judges.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum

from engine import goals
from engine.board import Seat
from engine.events import Eliminated, Event, Rolled
from engine.odds import roll_outcomes
from engine.position import Phase
from engine.prospects import win_chances
from engine.record.recount import apply_event
from engine.record.timeline import copy_of
from engine.view import View

ARMIES_PER_ROLL = 8
"""A large battle is judged once for many rolls: one for so many armies of the smaller side."""


def luck(start: View, events: Sequence[Event], seat: Seat) -> float:
    position, gains, done = copy_of(start), [], 0
    for index, event in enumerate(events):
        if isinstance(event, Rolled) and index >= done:
            rolls = _alike(position, event, events, index)
            gains.append(_gain(position, rolls, seat))
            done = index + len(rolls)
        apply_event(position, event)
    return fsum(gains)


def _alike(position: View, first: Rolled, events: Sequence[Event], index: int) -> list[Rolled]:
    """The rolls from this one on that are judged together. None of several can end the battle."""
    smaller = min(position.armies[first.source], position.armies[first.target])
    rolls = [first]
    for each in events[index + 1 : index + smaller // ARMIES_PER_ROLL]:
        if not isinstance(each, Rolled) or _kind(each) != _kind(first):
            break
        rolls.append(each)
    return rolls


def _kind(roll: Rolled) -> tuple[object, ...]:
    return roll.source, roll.target, len(roll.attack), len(roll.defence)


def _gain(position: View, rolls: list[Rolled], seat: Seat) -> float:
    first = rolls[0]
    at_stake = len(rolls) * sum(first.losses)
    shares = {
        lost: share for lost, _, share in roll_outcomes(len(first.attack), len(first.defence))
    }
    if len(rolls) > 1:
        usual, part = divmod(len(rolls) * fsum(n * share for n, share in shares.items()), 1)
        shares = {int(usual): 1 - part, int(usual) + 1: part}
    really = sum(roll.losses[0] for roll in rolls)
    chances = {
        lost: win_chances(_after(position, first, lost, at_stake - lost))[seat]
        for lost in {really, *shares}
    }
    return chances[really] - fsum(share * chances[lost] for lost, share in shares.items())


def _after(position: View, roll: Rolled, lost: int, killed: int) -> View:
    after, armies = copy_of(position), position.armies
    if killed < armies[roll.target]:
        after.armies[roll.source] -= lost
        after.armies[roll.target] -= killed
        return after
    apply_event(after, replace(roll, attack=(6,) * len(roll.attack), defence=(1,) * killed))
    loser = position.owner[roll.target]
    if loser is not None and loser < len(after.seats) and loser not in after.owner.values():
        apply_event(after, Eliminated(loser, roll.seat))
    mission = after.missions.get(roll.seat)
    if goals.reached_by(after, roll.seat) or (mission and mission.is_met(after, roll.seat)):
        after.phase, after.winner = Phase.OVER, roll.seat
    return after
