"""Attacking, and moving into what was taken."""

from engine import goals
from engine.actions import Attack, Blitz, Occupy
from engine.board import NEUTRAL, Seat
from engine.cards import FULL_HAND
from engine.events import Eliminated, Event, Occupied, Rolled, Victory, cached_losses
from engine.fog import lost_from_sight
from engine.guards import require_attack_phase, require_known, require_own
from engine.mission import after_knock_out
from engine.options import Goal
from engine.position import MoveIn, Phase, Step
from engine.refusal import Reason, Refusal, require_count
from engine.state import State
from engine.turns import has_met_mission, win

ATTACK_DICE = 3
DEFENCE_DICE = 2


def attack(state: State, action: Attack) -> list[Event]:
    source = _checked_source(state, action.source, action.target)
    most = min(ATTACK_DICE, state.armies[source] - 1)
    dice = most if action.dice is None else action.dice
    require_count(dice, 1, most, Reason.DICE_RANGE, source=source)
    roll = _roll(state, source, action.target, dice)
    return [roll, *_conquer(state, roll, keep=1)] if roll.fell else [roll]


def blitz(state: State, action: Blitz) -> list[Event]:
    source = _checked_source(state, action.source, action.target)
    keep = require_count(action.keep, 1, state.armies[source] - 1, Reason.KEEP_RANGE, source=source)
    events: list[Event] = []
    while (spare := state.armies[source] - keep) > 0:
        roll = _roll(state, source, action.target, min(ATTACK_DICE, spare))
        events.append(roll)
        if roll.fell:
            return events + _conquer(state, roll, keep)
    return events


def occupy(state: State, action: Occupy) -> list[Event]:
    move = state.move_in
    if move is None:
        raise Refusal(Reason.NOTHING_TO_OCCUPY)
    armies = move.default if action.armies is None else action.armies
    require_count(
        armies, move.least, move.most, Reason.OCCUPY_RANGE, source=move.source, target=move.target
    )
    state.undoable = (Step(move.target, armies, move),)
    return [_move_in(state, move, armies)]


def _checked_source(state: State, source: str | None, target: str) -> str:
    """The territory that attacks, once the attack is known to be legal."""
    require_attack_phase(state)
    require_known(state, target)
    if state.owner[target] == state.seat:
        raise Refusal(Reason.OWN_TARGET, target=target)
    if state.options.teams and state.owner[target] in state.team_of(state.seat):
        raise Refusal(Reason.TEAMMATE_TARGET, target=target, owner=state.owner[target])
    if (
        source in state.board.approaches[target]
        and state.owner[source] == state.seat
        and state.armies[source] > 1
    ):
        return source
    neighbours = state.attackers_of(target, state.seat)
    if source is None:
        if not neighbours:
            raise Refusal(Reason.OUT_OF_REACH, target=target)
        source = neighbours[0]
    require_own(state, source)
    instead = next((each for each in neighbours if state.armies[each] > 1), None)
    if source not in neighbours:
        raise Refusal(Reason.NO_BORDER, source=source, target=target, instead=instead)
    if state.armies[source] < 2:
        raise Refusal(Reason.TOO_FEW_TO_ATTACK, source=source, target=target, instead=instead)
    return source


def _roll(state: State, source: str, target: str, dice: int) -> Rolled:
    attacking = state.dice.dice(dice)
    armies = state.armies
    defending = state.dice.dice(DEFENCE_DICE if armies[target] > 1 else 1)
    attacker_lost, defender_lost = cached_losses(attacking, defending)
    armies[source] -= attacker_lost
    armies[target] -= defender_lost
    state.undoable = ()
    fell = armies[target] == 0
    return Rolled(state.seat, source, target, attacking, defending, state.owner[target], fell)


def _conquer(state: State, roll: Rolled, keep: int) -> list[Event]:
    state.owner[roll.target] = state.seat
    state.conquered = True
    events: list[Event] = []
    loser = roll.defender
    if loser is not None and loser != NEUTRAL:
        if state.options.fog:
            _remember(state, state.team_of(loser), roll)
        if loser not in state.owner.values():
            events.append(_eliminate(state, loser))

    least, most = len(roll.attack), state.armies[roll.source] - 1
    move = MoveIn(roll.source, roll.target, least, most, state.armies[roll.source] - keep)
    could_decide = events or state.options.goal is not Goal.WORLD
    if could_decide and (victory := _victory(state)):
        events.append(_move_in(state, move, most))
        return events + win(state, state.seat, victory)
    if least == most:
        return [*events, _move_in(state, move, most)]
    state.phase, state.move_in = Phase.OCCUPY, move
    return events


def _remember(state: State, team: tuple[Seat, ...], roll: Rolled) -> None:
    lost = lost_from_sight(state, team, roll.source, roll.target)
    seen = {**state.sightings.get(team[0], {}), **lost}
    state.sightings = {**state.sightings, team[0]: seen}


def _victory(state: State) -> Victory | None:
    return Victory.MISSION if has_met_mission(state) else goals.reached_by(state, state.seat)


def _eliminate(state: State, loser: Seat) -> Eliminated:
    spoils, state.hands[loser] = state.hands[loser], []
    state.hands[state.seat] += spoils
    state.eliminated += (loser,)
    if loser not in state.fallen:
        state.fallen += (loser,)
    state.missions = after_knock_out(state.missions, state, loser, state.seat)
    return Eliminated(loser, state.seat, len(spoils))


def _move_in(state: State, move: MoveIn, armies: int) -> Occupied:
    state.armies[move.source] -= armies
    state.armies[move.target] += armies
    state.move_in = None
    # Only a knock-out can have filled the hand, and then its sets are traded and placed at once.
    full = state.hand_size(state.seat) >= FULL_HAND
    state.phase = Phase.REINFORCE if full else Phase.ATTACK
    return Occupied(state.seat, move.source, move.target, armies)
