"""A state machine that does at a table, in any order, whatever people and time can do."""

import asyncio
import logging
from collections import Counter
from dataclasses import replace
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.tables.model import clock
from bot.tables.model.change import Change
from bot.tables.model.durations import DAY, HOUR, MINUTE
from bot.tables.model.game import Game
from bot.tables.model.pending import Order, OrderKind
from bot.tables.model.table import Caller, Speed, Status
from bot.tables.rules import (
    awards,
    cpu_turns,
    ending,
    lobby,
    moves,
    pauses,
    queued_orders,
    silence,
    substitutes,
    votes,
)
from bot.tables.rules.results import TURNS_TO_RISE, placings, ranks_by_seat
from bot.tables.tables import Request
from engine import actions
from engine.cpu import choose
from engine.options import PRESETS, Fortifying, Goal, Level, Options, Sets, Setup, Start, Teams
from engine.position import Phase as GamePhase
from engine.record import make_record, replay, verify
from engine.refusal import Refusal
from engine.state import State
from engine.view import View
from tests.bot.tables.bare_tables import HOST, MODERATOR, BareTables

# Shrinking a failure takes minutes: `benchmarks/stateful.py --shrink` does it on request.
SETTINGS = settings(
    deadline=None, database=None, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
)

OPTIONS = st.builds(
    Options,
    rules=st.sampled_from(list(PRESETS)),
    setup=st.sampled_from(Setup),
    fortify=st.sampled_from(Fortifying),
    fog=st.booleans(),
    teams=st.none() | st.sampled_from(Teams),
    goal=st.sampled_from(Goal),
    rounds=st.none() | st.integers(1, 5),
    sets=st.sampled_from(Sets),
    start=st.sampled_from(Start),
)
# The expert thinks against the wall clock, so a failure with it could not be played again.
LEVELS = st.sampled_from([Level.EASY, Level.NORMAL, Level.HARD])
NUMBERS = st.integers(0, 255)
"""Each picks from whatever there is to pick from by then."""
NEWCOMERS = st.integers(11, 13)
REQUESTS: dict[str, Request] = {
    "resign": moves.resign,
    "pause": pauses.pause,
    "resume": pauses.resume,
    "go away": partial(pauses.go_away, seconds=2 * DAY),
    "leave it to a CPU": partial(pauses.go_away, seconds=2 * DAY, cpu=True),
    "vote out": lambda change, caller: silence.vote(change, caller, change.game.awaited()),
    "come back": substitutes.come_back,
    "hand over the setup": moves.delegate,
    "cancel the queue": queued_orders.unqueue,
    "undo": partial(moves.move, decide=lambda _: actions.Undo()),
    "abandon": ending.abandon,
}

while_playing = precondition(lambda self: self.game.is_open)


def one_of(choices: list[Any], number: int) -> Any:
    return choices[number % len(choices)]


class RandomPlay(RuleBasedStateMachine):
    counts: ClassVar[Counter[str]] = Counter()
    """What all runs so far have reached."""
    game: Game

    def __init__(self, maps: list[str], **fixed: Any) -> None:
        """The options in `fixed` are not left to chance."""
        super().__init__()
        self.maps, self.fixed = maps, fixed
        self._folder, self._loop = TemporaryDirectory(), asyncio.Runner()
        self.run = self._loop.run
        self.errors = BufferingHandler(capacity=10**6)
        self.errors.setLevel(logging.ERROR)
        logging.getLogger().addHandler(self.errors)
        self.bare = BareTables(Path(self._folder.name) / "games.db")
        self.run(self.bare.start_up())
        self._verified: State | None = None
        self.counts["examples"] += 1

    def teardown(self) -> None:
        logging.getLogger().removeHandler(self.errors)
        self.run(self.bare.shut_down())
        self._loop.close()
        self._folder.cleanup()

    def demand(self, user: int, request: Request) -> None:
        self.game = self.run(self.bare.ask(user, request)).game

    def attempt(self, user: int, request: Request) -> None:
        """The request itself may be refused. What follows from it may not."""
        granted = []

        def watched(change: Change, caller: Caller) -> None:
            request(change, caller)
            granted.append(caller)

        try:
            self.demand(user, watched)
        except Refusal:
            if granted:
                raise

    def someone(self, number: int) -> int:
        seated = [each.user_id for each in self.game.table.entrants if each.user_id]
        return one_of(seated or [HOST], number)

    def start(self, seed: int, speed: Speed) -> None:
        self.demand(MODERATOR, partial(lobby.start, seed=str(seed)))
        self.demand(MODERATOR, partial(cpu_turns.set_speed, speed=speed))
        self.counts["games"] += 1

    @initialize(
        options=OPTIONS,
        map_number=NUMBERS,
        seats=st.integers(2, 6),
        cpus=st.integers(0, 5),
        level=LEVELS,
        turn_seconds=st.sampled_from([HOUR, 2 * MINUTE, 7 * DAY, None]),
        speed=st.sampled_from(list(reversed(Speed))),
        seed=NUMBERS,
        first_picks=st.lists(NUMBERS, min_size=1, max_size=3),
        missed_turns=st.sampled_from([3, 1, 2, None]),
    )
    def open_a_table(
        self,
        options: Options,
        map_number: int,
        seats: int,
        cpus: int,
        level: Level,
        turn_seconds: int | None,
        speed: Speed,
        seed: int,
        first_picks: list[int],
        missed_turns: int | None,
    ) -> None:
        """With no `missed_turns`, the game is one from before fair play."""
        options = replace(options, **self.fixed)
        seats = options.teams.seats if options.teams else seats
        cpus %= seats
        table = {"cpus": cpus, "level": level, "turn_seconds": turn_seconds, "clock_chosen": True}
        table["missed_turns"] = missed_turns or 3
        self.run(self.bare.open(one_of(self.maps, map_number), options, seats - cpus, **table))
        self.start(seed, speed)
        if missed_turns is None:
            self.run(self.bare.drop_fair_play())
        # A setup is short, so a queue that waited for its step would seldom meet a rival's move.
        for first in first_picks:
            if self.game.view().in_setup:
                self.queue_picks(who=first, first=first, how_many=20)

    @precondition(lambda self: not self.game.is_open)
    @rule(seed=NUMBERS)
    def play_a_rematch(self, seed: int) -> None:
        self.counts[f"ended: {self.game.table.victory or 'no winner'}"] += 1
        before = self.game
        if before.status is Status.FINISHED:
            ranked = sorted(each.user_id for each in placings(before))
            sat = (each.user_id for each in (*before.table.entrants, *before.table.former))
            assert ranked == sorted(filter(None, sat)), "everyone who sat has one rank"
        # A rematch bars those who were removed, and would be short of players.
        for entrant in before.table.entrants:
            entrant.removed = False
        first, *others = (each.user_id for each in before.table.entrants if each.user_id)
        rematch = self.bare.tables.rematch(self.bare.caller(first), before, before.map)
        self.bare.game_id = self.run(rematch).id
        for user in others:
            self.demand(user, lobby.join)
        self.start(seed, before.table.speed)

    @precondition(lambda self: self.game.awaited())
    @rule(how_many=st.integers(1, 12), level=LEVELS, chance=NUMBERS)
    def make_legal_moves(self, how_many: int, level: Level, chance: int) -> None:
        decide = partial(choose, level=level, rng=Random(chance))
        for _ in range(how_many):
            if user := self.game.awaited():
                self.demand(user, partial(moves.move, decide=decide))

    @precondition(lambda self: self.game.is_open and self.game.view().in_setup)
    @rule(who=NUMBERS, first=NUMBERS, how_many=st.integers(1, 30))
    def queue_picks(self, who: int, first: int, how_many: int) -> None:
        user = self.someone(who)
        view = self.game.view(user)
        offered = view.territories_of(None) or view.territories_of(view.viewer) or list(view.owner)
        picks = [one_of(offered, first + each) for each in range(how_many)]
        self.attempt(user, partial(queued_orders.queue_picks, picks=picks))

    @precondition(lambda self: self.game.is_open and not self.game.view().in_setup)
    @rule(who=NUMBERS, route=st.lists(NUMBERS, min_size=1, max_size=4), ends=st.booleans())
    def type_a_line(self, who: int, route: list[int], ends: bool) -> None:
        """It is played on one's turn, and queued out of it."""
        user = self.someone(who)
        orders = line_along(self.game.view(user), route) + (
            [Order(deed=OrderKind.DONE)] if ends else []
        )
        if user == self.game.awaited():
            self.attempt(user, partial(queued_orders.play_line, orders=orders))
        else:
            self.attempt(user, partial(queued_orders.queue_line, line="a line", orders=orders))

    @while_playing
    @rule(who=NUMBERS, what=st.sampled_from(list(REQUESTS)))
    def ask_for(self, who: int, what: str) -> None:
        self.attempt(self.someone(who), REQUESTS[what])

    @while_playing
    @rule(who=NUMBERS, to=NUMBERS)
    def concede(self, who: int, to: int) -> None:
        self.attempt(self.someone(who), partial(substitutes.concede, winner=self.someone(to)))

    @precondition(lambda self: self.game.table.motions)
    @rule(which=NUMBERS)
    def agree(self, which: int) -> None:
        motion = one_of(self.game.table.motions, which)
        for user in votes.still_to_agree(self.game, motion):
            self.demand(user, partial(votes.agree, key=motion.key))

    @precondition(lambda self: self.game.is_open and self.game.free_seats())
    @rule(user=NEWCOMERS, which=NUMBERS)
    def take_a_seat_over(self, user: int, which: int) -> None:
        seat = one_of(self.game.free_seats(), which)
        self.attempt(user, partial(substitutes.ask_for_seat, seat=seat))

    @while_playing
    @rule(what=st.sampled_from(["pause", "resume", "kick"]), whom=NUMBERS)
    def moderate(self, what: str, whom: int) -> None:
        kick = partial(substitutes.kick, user_id=self.someone(whom))
        self.attempt(MODERATOR, REQUESTS.get(what, kick))

    @precondition(lambda self: self.game.is_open and self.game.view().round > 1)
    @rule(which=NUMBERS)
    def award(self, which: int) -> None:
        if seats := awards.candidates(self.game):
            self.demand(MODERATOR, partial(awards.award, seat=one_of(seats, which)))

    @precondition(lambda self: self.game.is_open and clock.deadline(self.game.table))
    @rule(how_many=st.integers(1, 6))
    def let_deadlines_pass(self, how_many: int) -> None:
        for _ in range(how_many):
            end = clock.deadline(self.game.table) or self.game.cpu_due_at or 0
            self.wait(max(0, end - self.bare.now))

    @while_playing
    @rule(seconds=st.sampled_from([2, MINUTE, HOUR, 4 * DAY, 28 * DAY]))
    def wait(self, seconds: float) -> None:
        self.run(self.bare.wait(seconds))
        self.game = self.run(self.bare.game())

    @while_playing
    @rule(down=st.sampled_from([0, HOUR, 40 * DAY]))
    def restart(self, down: float) -> None:
        self.run(self.bare.shut_down())
        self.bare.now += down
        self.run(self.bare.start_up())
        assert self.run(self.bare.game()).state == self.game.state

    @invariant()
    def all_is_well(self) -> None:
        self.counts["steps"] += 1
        self.wait(0)
        self._no_error()
        self._goes_on()
        self._verifies()
        if self.game.view().fair_play:
            self.run(is_fair(self.bare, self.game))

    def _no_error(self) -> None:
        for record in self.errors.buffer:
            note(logging.Formatter().format(record))
        assert not self.errors.buffer, "an error was logged"

    def _goes_on(self) -> None:
        game, now = self.game, self.bare.now
        view, wait = game.view(), game.table.wait
        assert (game.status is Status.FINISHED) == (view.phase is GamePhase.OVER)
        due = [each for each in (game.cpu_due_at, game.wake_at) if each is not None]
        assert bool(due) == game.is_open, "only an ended game has nothing ahead of it"
        assert all(each > now for each in due), "due work was left undone"
        assert (wait and wait.user_id) == game.awaited()
        if game.is_open and game.present():
            assert bool(game.awaited()) != bool(game.cpu_due_at), "a person or a CPU is to move"
        elif game.is_open and game.people() and view.move_in is None:
            assert game.cpu_due_at is None, "CPUs play on while a person can still come back"

    def _verifies(self) -> None:
        game, state = self.game, self.game.started_state()
        if state == self._verified:
            return
        self._verified = state
        events = self.run(self.bare.tables.store.events(game.id, 0, game.table.event_count))
        again = replay(verify(make_record(state, events, closed=True).to_json()).record)
        for part in ("owner", "armies", "hands", "seat", "fallen", "absent", "winner", "phase"):
            assert getattr(again, part) == getattr(state, part), part


async def is_fair(bare: BareTables, game: Game) -> None:
    """Checks the stored results against the position, by the rules as players are told them."""
    state, table = game.started_state(), game.table
    rows = await bare.tables.database.fetch(
        "SELECT user_id, won, rating_change FROM results WHERE game_id = ?", (game.id,)
    )
    if game.is_open:
        assert len(state.contenders()) > 1, "a decided game goes on"
        assert not rows
        return
    results = {user: (bool(won), change or 0) for user, won, change in rows}
    left = [table.entrants[seat] for seat in (*state.resigned, *state.absent)]
    for each in (*left, *table.former):
        won, change = results[each.user_id]
        assert not won, "a forfeit is a loss"
        assert change <= 0, "a forfeit raises no rating"
    winners = {game.user_at(seat) for seat in state.winners()} - {None}
    assert {user for user, (won, _) in results.items() if won} == winners
    if state.winner is not None:
        first = {seat for seat, rank in ranks_by_seat(game).items() if rank == 0}
        assert first == set(state.winners()) != set()
    for each in table.entrants:
        if results.get(each.user_id, (False, 0))[1] > 0:
            assert game.status is Status.FINISHED
            assert min(state.round, each.turns_played) >= TURNS_TO_RISE
    disagreeing = await bare.tables.database.fetch(
        "SELECT user_id FROM ratings WHERE (games, wins, points - 1000) != (SELECT count(*),"
        " sum(won), sum(rating_change) FROM results"
        " WHERE user_id = ratings.user_id AND rating_change NOT NULL)",
        (),
    )
    assert not disagreeing, "the leaderboard is the sum of the results"


def line_along(view: View, route: list[int]) -> list[Order]:
    """Places everything on one territory, and blitzes on from there."""
    at = one_of(view.territories_of(view.viewer) or list(view.owner), route[0])
    orders = [Order(deed=OrderKind.TRADE)] if view.sets() else []
    orders.append(Order(deed=OrderKind.PLACE, target=at))
    friends = view.team_of(view.viewer or 0)
    for number in route[1:]:
        if enemies := [each for each in view.board.borders[at] if view.owner[each] not in friends]:
            source, at = at, one_of(enemies, number)
            orders.append(Order(deed=OrderKind.BLITZ, source=source, target=at))
    return orders
