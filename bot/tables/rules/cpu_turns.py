"""Plays CPU moves in steps, with the board redrawn after each."""

from dataclasses import replace
from random import Random

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller, Speed, Status
from bot.tables.rules.moves import apply, schedule_cpu
from engine.actions import Action
from engine.events import Occupied, Rolled, TurnBegan
from engine.options import Level
from engine.refusal import Refusal
from engine.simulation import cpu_moves
from engine.state import State

PAUSE_SECONDS = {Speed.SLOW: 2.0, Speed.FAST: 1.8, Speed.INSTANT: 0.0}
"""The pause after each step. At Fast, a setup and five CPU turns take under 10 s."""
INSTANT_TURNS = 30
"""An Instant run is stored in pieces of this many turns, so that no transaction grows long."""


def plan_step(state: State, speed: Speed, rng: Random) -> list[Action]:
    """Chooses the next step's moves on a copy. The seed gives the real state the same dice."""
    trial, step, turns = state.copy(), [], 0
    by_expert = state.cpu_of(state.seat) is Level.EXPERT
    for action, events in cpu_moves(trial, rng):
        step.append(action)
        kinds = {type(event) for event in events}
        turns += TurnBegan in kinds
        battle_ended = trial.move_in is None and bool(kinds & {Rolled, Occupied})
        if turns >= (INSTANT_TURNS if speed is Speed.INSTANT else 1):
            break
        if speed is Speed.SLOW and battle_ended:
            break
        # The expert runs in a worker with a time limit, so each of its turns is one step.
        if trial.turn != state.turn and (by_expert or trial.cpu_of(trial.seat) is Level.EXPERT):
            break
    return step


def with_hard_for_expert(state: State) -> State:
    """A copy of the state in which the hard CPU plays the seat on turn."""
    seats = list(state.seats)
    seats[state.seat] = replace(seats[state.seat], cpu=Level.HARD)
    return replace(state, seats=tuple(seats))


def play_step(change: Change, step: list[Action]) -> None:
    game = change.game
    state, table = game.started_state(), game.table
    change.due_at = game.cpu_due_at
    if not table.unshown:
        table.recent = table.event_count
    for action in step:
        if not game.cpu_is_to_move():
            break
        if not state.in_setup and state.seats[state.seat].cpu is None:
            table.played_by_cpu.add(state.seat)
        apply(change, state.seat, action)
    schedule_cpu(change)
    # A setup's placements are shown together, however many steps they took.
    table.unshown = state.in_setup and game.cpu_due_at is not None
    if table.unshown:
        return
    if game.cpu_due_at is not None:
        game.cpu_due_at += PAUSE_SECONDS[table.speed]
    if game.cpu_due_at is None or table.speed is not Speed.INSTANT:
        change.owe(BoardDue())


def require_say_in_speed(game: GameFacts, caller: Caller) -> None:
    """Allows players and moderators; once no person plays, also the host and past players."""
    if not game.is_open:
        raise Refusal(Objection.ENDED)
    people = game.people()
    was_here = game.hosted_or_sat(caller.user_id)
    if not (caller.user_id in people or caller.moderator or (was_here and not people)):
        raise Refusal(Objection.PLAYERS_SET_SPEED)
    if game.is_deserted:
        raise Refusal(Objection.DESERTED)


def set_speed(change: Change, caller: Caller, speed: Speed) -> None:
    game = change.game
    require_say_in_speed(game, caller)
    table = game.table
    if game.status is Status.PLAYING and not game.present():
        table.speed_in_play = table.speed_in_play or table.speed
    else:
        table.speed_in_play = None
    table.speed = speed
    if game.cpu_due_at is not None:
        game.cpu_due_at = min(game.cpu_due_at, change.now + PAUSE_SECONDS[speed])
        change.owe(BoardDue())
