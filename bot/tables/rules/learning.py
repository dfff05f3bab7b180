"""The guided game: a short duel against the easy CPU, dealt so that every lesson comes up."""

from hashlib import sha256
from itertools import count
from random import Random

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller, Speed, Status
from bot.tables.rules import ending, line_up, lobby
from engine import choices, setup
from engine.actions import Action, EndTurn
from engine.board import Board
from engine.cards import Symbol, full_deck
from engine.chance import Stream
from engine.options import Level, Options, Player
from engine.position import Phase
from engine.refusal import Refusal
from engine.simulation import cpu_moves
from engine.state import State
from engine.view import view
from maps import GameMap

MAP_ID = "duel"
OPTIONS = Options(rounds=5)
"""A first set can be traded in round 4. The fifth allows for one turn without a conquest."""
PLAYERS = (Player("learner"), Player("rival", Level.EASY))
CARDS_ALIKE = 5
"""The learner's first three cards are among these, whether or not the rival draws in between."""
LIKELY = 0.8
RIVALS_SHARE = 0.6
"""The most that the rival is dealt of any region."""
LEFT_AFTER = 15 * 60
"""Seconds without a move after which a guided game gives its channel up to anyone."""


def seed_for(board: Board, base: str) -> str:
    """The first of a series of seeds whose deal suits a learner. Its dice are not looked at."""
    seeds = (sha256(f"{base}:{n}".encode()).hexdigest()[: 2 * lobby.SEED_BYTES] for n in count())
    return next(
        seed
        for seed in seeds
        if setup.draw_seat_order(PLAYERS, seed)[0].cpu is None
        and _deals_a_set(board, seed)
        and _has_region_in_reach(board, seed)
    )


def _deals_a_set(board: Board, seed: str) -> bool:
    top = Stream(seed, "deck").shuffled(full_deck(board))[-CARDS_ALIKE:]
    return len({card.symbol for card in top} - {Symbol.WILD}) == 1


def _has_region_in_reach(board: Board, seed: str) -> bool:
    """Whether one likely attack gives the learner a region, and the rival is far from any."""
    state, _ = setup.start(board, OPTIONS, PLAYERS, seed)
    seen = view(state, 0)
    rivals_best = max(choices.share_held(seen, 1, region) for region in board.regions)
    if state.regions_of(0) or rivals_best > RIVALS_SHARE:
        return False
    attacks = (
        choices.attack_choice(seen, source, target)
        for target in seen.territories_of(1)
        for source in seen.attackers_of(target, 0)[:1]
    )
    return any(each.completes and each.chance >= LIKELY for each in attacks)


def rivals_turn(state: State, rng: Random) -> list[Action]:
    """The CPU's turn, chosen on a copy. It stops at one conquest, so as not to rout a beginner."""
    trial, turn = state.copy(), []
    for action, _ in cpu_moves(trial, rng):
        turn.append(action)
        if trial.conquered and trial.phase is Phase.ATTACK:
            return [*turn, EndTurn()]
        if trial.turn != state.turn:
            break
    return turn


def _is_alone(game: GameFacts, user_id: int) -> bool:
    """Whether the game concerns nobody but its host, who is that user."""
    table = game.table
    people = [each.user_id for each in (*table.entrants, *table.former) if each.cpu is None]
    expects_others = table.closed or table.challenge or table.cup or line_up.invited(game)
    return people == [user_id] == [table.host_id] and not expects_others


def is_own_lobby(game: GameFacts, user_id: int) -> bool:
    return game.status is Status.LOBBY and _is_alone(game, user_id)


def begin(change: Change, caller: Caller, game_map: GameMap, seed: str) -> None:
    """Turns the caller's own lobby into the guided game."""
    game, table = change.game, change.game.table
    lobby.require_host(game, caller)
    if not is_own_lobby(game, caller.user_id):
        raise Refusal(Objection.NOT_ALONE)
    game.map, table.options = game_map, OPTIONS
    table.entrants = [each for each in table.entrants if each.cpu is None]
    table.size, table.line_up, table.speed = len(PLAYERS), [], Speed.FAST
    table.guided, table.closed, table.hints = True, True, None
    table.turn_seconds, table.clock_chosen = None, False
    lobby.add_cpu(change, caller, Level.EASY)
    lobby.start(change, caller, seed)


def is_learning(game: GameFacts, user_id: int) -> bool:
    return game.is_open and game.table.guided and user_id in game.people()


def gives_way(game: GameFacts, user_id: int, now: float) -> bool:
    """Whether a guided game ends for that user's new game: it is theirs, or it was left."""
    is_left = now - (game.table.active_at or 0) >= LEFT_AFTER
    return game.is_open and game.table.guided and (is_left or user_id == game.table.host_id)


def give_way(change: Change, user_id: int) -> None:
    if gives_way(change.game, user_id, change.now):
        ending.close(change)
        change.owe(BoardDue())


def is_untouched_solo(game: GameFacts, user_id: int) -> bool:
    """Whether the user's own game against CPUs has yet to see them finish a turn."""
    if game.status is not Status.PLAYING or not _is_alone(game, user_id):
        return False
    return game.position().round <= 1 and not any(e.turns_played for e in game.table.entrants)


def close_untouched_solo(change: Change, user_id: int) -> None:
    if is_untouched_solo(change.game, user_id):
        ending.close(change)
        change.owe(BoardDue())
