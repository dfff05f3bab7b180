"""All games of one installation. Front ends send it requests, and get `TableView`s back."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from datetime import datetime
from functools import partial
from random import Random
from typing import cast
from weakref import WeakKeyDictionary

from bot.tables.concurrency import metrics
from bot.tables.concurrency.feed import ChangeFeed
from bot.tables.concurrency.locks import Locks
from bot.tables.concurrency.painter import Painter
from bot.tables.concurrency.uptime import Uptime
from bot.tables.concurrency.workers import WorkerError, Workers
from bot.tables.model.change import Change
from bot.tables.model.durations import DEFAULT_TURN
from bot.tables.model.game import Game
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.limits import Limits, Quota, Throttle
from bot.tables.model.messages import BoardDue, News, NoticeDue, Owed
from bot.tables.model.objections import Objection
from bot.tables.model.preferences import Preferences
from bot.tables.model.table import Caller, OwnThread, Status, Table
from bot.tables.rules import cpu_turns, ending, learning, lobby, moves, pauses, renaming, upkeep
from bot.tables.storage.database import Database
from bot.tables.storage.dm_channels import DmChannels
from bot.tables.storage.history import History
from bot.tables.storage.installation import Installation
from bot.tables.storage.outbox import Outbox
from bot.tables.storage.preferences import PreferenceStore
from bot.tables.storage.ratings import Ratings
from bot.tables.storage.removed_servers import RemovedServers
from bot.tables.storage.seasons import Seasons
from bot.tables.storage.server_maps import ServerMaps
from bot.tables.storage.store import Outdated, Store, Unreadable
from bot.tables.storage.web_keys import WebKeys
from bot.tables.view import TableView
from engine.absence import MISSES_ALLOWED
from engine.actions import Action
from engine.cpu.advice import Plan, plan_turn
from engine.events import Event
from engine.options import Level, Options
from engine.record import Record, make_record
from engine.refusal import Refusal
from engine.review import Review, review
from maps import GameMap
from maps.moved_modules import renamed_attribute

log = logging.getLogger(__name__)

REQUESTS_REMEMBERED = 32
"""Discord repeats an interaction within seconds if at all, so a short memory is enough."""
SAVE_TRIES = 3
BATCH_SECONDS = 2.0
REVIEW_SECONDS = 60.0

Clock = Callable[[], datetime]
Request = Callable[[Change, Caller], None]


class Tables:
    shelf = renamed_attribute("server_maps")
    departures = renamed_attribute("removed_servers")

    def __init__(self, database: Database, clock: Clock, limits: Limits | None = None) -> None:
        self.database = database
        self.store = Store(database, limits)
        self.throttle = Throttle(limits or Limits(), self.now)
        self.installation = Installation(database)
        self.removed_servers = RemovedServers(database, self.now)
        self.outbox = Outbox(database)
        self.preferences = PreferenceStore(database)
        self.dm_channels = DmChannels(database)
        self.server_maps = ServerMaps(database, self.store)
        self.ratings = Ratings(database)
        self.seasons = Seasons(database)
        self.history = History(database)
        self.workers = Workers()
        self.painter = Painter()
        self.uptime = Uptime(database, self.store, self.now)
        self._clock, self._context = clock, copy_context()
        self._locks = Locks()
        self.web_keys = WebKeys(database, self.now)
        self.web_url: str | None = None
        """Where players reach the touch board, if there is one."""
        self.changes = ChangeFeed()
        self._games: WeakKeyDictionary[TableView, Game] = WeakKeyDictionary()
        """What each view in use was made from. The view itself leads to no secret."""

    def now(self) -> float:
        # Always as of start-up's context, on which a simulated Discord's clock depends.
        return self._context.copy().run(self._clock).timestamp()

    async def start_up(self) -> None:
        self._context = copy_context()
        await self.database.open()
        await self.uptime.start_up()
        await self.outbox.start_up()

    async def close(self) -> None:
        self.workers.close()
        await self.database.close()

    # Reading. A viewer is a user's id, or None for the whole channel.
    # `seen` is the game as this request saw it last. If it still holds, it is not read again.

    async def view(self, game_id: int, viewer: int | None = None) -> TableView:
        return self.view_for(await self.store.game(game_id, shared=True), viewer)

    async def view_in(
        self, channel_id: int, viewer: int | None = None, *, started: bool = False
    ) -> TableView | None:
        """The channel's latest game; if `started`, passing over lobbies."""
        game = await (
            self.store.latest_started_in(channel_id)
            if started
            else self.store.latest_in(channel_id, shared=True)
        )
        return self.view_for(game, viewer) if game else None

    async def view_and_owed(
        self, game_id: int, seen: TableView | None = None
    ) -> tuple[TableView, list[Owed]]:
        whole = self._games[seen] if seen else None
        game, owed = await self.store.game_and_owed(game_id, shared=True, seen=whole)
        return self.view_for(game, None), owed

    def note_delivery(self, game_id: int) -> None:
        """What was `seen` before now may name another board, or messages that have been sent."""
        self.store.last_writes.note(game_id)

    async def open_games_of(self, user_id: int) -> list[TableView]:
        return [self.view_for(each, user_id) for each in await self.store.open_games_of(user_id)]

    async def has_played(self, user_id: int) -> bool:
        """Whether the user has had a part in any game or lobby that is still stored."""
        return await self.store.knows(user_id)

    async def preferences_at(self, game: GameFacts, user_id: int) -> Preferences:
        """A player's preferences. Those of the person on turn were read with the game."""
        reading, wait = self._whole(game).reading, game.table.wait
        if reading and wait and wait.user_id == user_id:
            return reading.awaited()
        return await self.preferences.of_person(user_id)

    async def hint(self, game: TableView, user_id: int) -> Plan:
        """The expert's plan for the user's turn. Raises WorkerError if its worker fails."""
        moves.seat_on_turn(game, user_id)
        self.throttle.take(Quota.HINTS, user_id)
        return await self.workers.run(plan_turn, game.view(user_id), server=game.guild_id)

    def view_for(self, game: GameFacts, viewer: int | None) -> TableView:
        """The game at the same moment, for that viewer."""
        whole = self._whole(game)
        view = TableView.of(whole, viewer)
        self._games[view] = whole
        return view

    async def public_events(
        self, game: GameFacts, start: int = 0, stop: int | None = None
    ) -> list[Event]:
        whole = self._whole(game)
        return whole.seen(await self.store.events_since(whole, start, stop))

    async def events_for(self, game: GameFacts, user_id: int | None) -> list[Event]:
        [events] = await self.events_since(game, [0], user_id)
        return events

    async def events_since(
        self, game: GameFacts, starts: list[int], user_id: int | None
    ) -> list[list[Event]]:
        """For each start, the events from there on, as that user may know them."""
        whole, first = self._whole(game), min(starts)
        events = await self.store.events_since(whole, first)
        seen = {start: whole.seen(events[start - first :], user_id) for start in set(starts)}
        return [seen[start] for start in starts]

    async def record(self, game: GameFacts) -> Record:
        """While the game is open, the record leaves out every secret."""
        events = await self.store.events(game.id, 0, game.table.event_count)
        return make_record(self._whole(game).started_state(), events, closed=not game.is_open)

    async def review(self, game: GameFacts, user_id: int) -> Review:
        """Of a game that has ended, with the user's costliest turn if they had a seat."""
        position = game.view()
        if game.is_open or position.round == 0:
            raise Refusal(Objection.REVIEW_TOO_SOON if game.is_open else Objection.NO_TURN_PLAYED)
        self.throttle.take(Quota.REPLAYS, user_id)
        asked = await self.record(game), game.seat_of(user_id)
        try:
            return await self.workers.run(
                review, *asked, patience=REVIEW_SECONDS, server=game.guild_id
            )
        except WorkerError as error:
            log.warning("game %d: no review: %s", game.id, error)
            raise Refusal(Objection.NO_REVIEW) from error

    def _whole(self, game: GameFacts) -> Game:
        return self._games[game] if isinstance(game, TableView) else cast("Game", game)

    # Changing

    async def require_room(self, guild_id: int) -> None:
        """Refuses if the server can have no further game."""
        await self.store.require_room(guild_id)

    async def open(
        self,
        caller: Caller,
        *,
        guild_id: int,
        channel_id: int,
        game_map: GameMap,
        options: Options,
        cpus: int = 0,
        level: Level = Level.NORMAL,
        turn_seconds: int | None = DEFAULT_TURN,
        clock_chosen: bool = False,
        allow_away: bool = True,
        hints: bool | None = None,
        thread: OwnThread | None = None,
        arrange: Callable[[Change], None] | None = None,
        offers_guide: bool = False,
        friendly: bool = False,
        missed_turns: int = MISSES_ALLOWED,
        language: str | None = None,
        start_chosen: bool = True,
    ) -> Game:
        """Opens a lobby with the caller seated. `arrange` edits it before it is stored."""
        table = Table(
            host_id=caller.user_id,
            host_name=caller.name,
            options=options,
            entrants=[],
            level=level,
            turn_seconds=turn_seconds,
            clock_chosen=clock_chosen,
            allow_away=allow_away,
            hints=hints,
            offers_guide=offers_guide,
            thread=thread,
            friendly=friendly,
            missed_turns=missed_turns,
            language=language or await self.preferences.language_in(guild_id, caller.user_id),
            start_chosen=start_chosen,
        )
        game = Game(
            id=0,
            guild_id=guild_id,
            channel_id=channel_id,
            status=Status.LOBBY,
            map=game_map,
            table=table,
        )
        table.size = lobby.most_seats(game)
        change = Change(game, self.now())
        lobby.join(change, caller)
        for _ in range(cpus):
            lobby.add_cpu(change, caller)
        if arrange:
            arrange(change)
        lobby.fit_table(game)
        upkeep.set_alarm(change, Preferences())
        await self.store.create(change)
        self.changes.publish(game.id)
        return game

    async def rematch(self, caller: Caller, before: GameFacts, game_map: GameMap) -> Game:
        """A lobby like that game's, with its CPUs. The other people join for themselves."""
        before = self._whole(before)
        table = before.table
        game = await self.open(
            caller,
            guild_id=before.guild_id,
            channel_id=before.channel_id,
            game_map=game_map,
            options=table.options,
            level=table.level,
            turn_seconds=table.turn_seconds,
            clock_chosen=table.clock_chosen,
            allow_away=table.allow_away,
            hints=table.hints,
            friendly=table.friendly,
            missed_turns=table.missed_turns,
            language=(await self.preferences.of_server(before.guild_id)).language or table.language,
            start_chosen=table.start_chosen,
        )
        return (
            await self.change(game.id, lambda change: lobby.seat_as_before(change, before))
        ).game

    @asynccontextmanager
    async def changing(self, game_id: int, seen: TableView | None = None) -> AsyncIterator[Change]:
        """Holds the table's lock. The change is stored if the block ends well, else dropped."""
        async with self._locks[game_id]:
            game, person = await self.store.game_and_awaited(
                game_id, self._games[seen] if seen else None
            )
            change, wait = Change(game, self.now()), game.table.wait
            upkeep.upgrade_old_game(change)
            yield change
            upkeep.follow_up(change)
            if game.table.wait is not wait:
                person = await self._awaited(game)
            upkeep.set_alarm(change, person)
            await self.store.save(change, read_back=seen is not None)
            _log(change)
            self.changes.publish(game_id)

    async def change(
        self,
        game_id: int,
        edit: Callable[[Change], Awaitable[None] | None],
        seen: TableView | None = None,
    ) -> Change:
        """As `changing`, but if another writer saved first, the edit is made on their game."""
        tries_left = SAVE_TRIES
        while True:
            try:
                async with self.changing(game_id, seen) as change:
                    if waiting := edit(change):
                        await waiting
            except Outdated:
                if not (tries_left := tries_left - 1):
                    raise
            else:
                return change

    async def apply(self, game_id: int, edit: Callable[[Change], None]) -> bool:
        """`change` for front ends, where no person asks. Returns whether a message is now owed."""
        return bool((await self.change(game_id, edit)).owed)

    async def request(
        self, game_id: int, caller: Caller, request: Request, seen: TableView | None = None
    ) -> Change:
        """Carries out a person's request once, however often it arrives."""

        def once(change: Change) -> None:
            table = change.game.table
            if caller.request_id in table.requests:
                raise Refusal(Objection.REPEATED)
            change.by = caller.user_id
            request(change, caller)
            table.requests = [*table.requests, caller.request_id][-REQUESTS_REMEMBERED:]

        self.throttle.take(Quota.MOVES, caller.user_id)
        change = await self.change(game_id, once, seen)
        metrics.MOVES.inc()
        return change

    async def submit(
        self,
        game_id: int,
        caller: Caller,
        request: Request,
        *,
        batched: bool = False,
        seen: TableView | None = None,
    ) -> TableView:
        """As `request`, but returns only what the caller may know.

        `batched` is for moves from outside Discord, where each edit of the channel's board counts
        against the rate limit: all moves within `BATCH_SECONDS` share one.
        """

        def carry_out(change: Change, caller: Caller) -> None:
            request(change, caller)
            if batched and change.owed == [BoardDue()]:
                # The game's id staggers the batches of different games.
                phase = (change.now + game_id / 7) % BATCH_SECONDS
                change.deliver_at = change.now + BATCH_SECONDS - phase

        game = (await self.request(game_id, caller, carry_out, seen)).game
        self.store.share(game)
        return self.view_for(game, caller.user_id)

    async def catch_up(self, game_id: int) -> None:
        """Does all that is due in a game, in order."""

        async def ring(change: Change) -> None:
            upkeep.ring(change, await self._awaited(change.game))

        while True:
            game = await self.play_cpus(game_id)
            if game.wake_at is None or game.wake_at > self.now() or not self.uptime.reachable:
                return
            await self.change(game_id, ring)

    async def play_cpus(self, game_id: int) -> Game:
        """Plays every CPU step that is due. A CPU thinks outside the lock."""
        game = await self.store.game(game_id)
        while game.cpu_due_at is not None and game.cpu_due_at <= self.now():
            play = partial(_play_if_current, game.table.revision, await self._plan(game))
            game = (await self.change(game_id, play)).game
        return game

    async def set_preferences(self, user_id: int, preferences: Preferences) -> None:
        await self.preferences.save_person(user_id, preferences)
        for game in await self.store.open_games_of(user_id):
            if game.awaited() == user_id:
                # Storing a game times its pings afresh.
                await self.change(game.id, lambda _: None)

    async def rename(self, guild_id: int, user_id: int, name: str) -> None:
        """In the server's open games and on its leaderboard."""
        await self.ratings.rename(guild_id, user_id, name)
        for game in await self.store.open_games_of(user_id):
            if game.guild_id == guild_id and renaming.is_outdated(game, user_id, name):
                await self.change(game.id, partial(renaming.rename, user_id=user_id, name=name))

    async def set_shut_out(self, game: GameFacts, *, shut_out: bool) -> None:
        """While the bot cannot post in a game's channel, its clock stands still."""
        if game.status is Status.PLAYING and shut_out != (game.table.shut_out_at is not None):
            await self.change(game.id, partial(pauses.set_shut_out, shut_out=shut_out))

    async def remind_again(self, game: GameFacts, given_up: list[Owed]) -> None:
        """A reminder that never got through is due again once the clock runs."""
        notices = (row.message for row in given_up if isinstance(row.message, NoticeDue))
        turns = [each.turn for each in notices if each.news is News.REMINDER]

        def forget_reminder(change: Change) -> None:
            if (wait := change.game.table.wait) and wait.turn in turns:
                wait.reminded = False

        if turns:
            await self.change(game.id, forget_reminder)

    async def try_channel_again(self, game: GameFacts) -> None:
        if game.table.shut_out_at is not None:
            await self.change(game.id, pauses.retry_channel)
            await self.outbox.hurry(game.id, self.now())

    async def open_channels_in(self, guild_id: int) -> list[tuple[int, int, bool]]:
        """For each of a server's open games: its channel, its id, and whether it is shut out."""
        shut_out = await self.store.shut_out_in(guild_id)
        games = await self.store.open_channels_in(guild_id)
        return [(channel, game_id, game_id in shut_out) for channel, game_id in games.items()]

    async def close_channel(self, channel_id: int) -> None:
        with suppress(Unreadable):
            game = await self.store.latest_in(channel_id)
            if game and game.is_open:
                await self.change(game.id, ending.close)
                await self.outbox.drop_for_channel(game.id)

    async def _plan(self, game: Game) -> list[Action]:
        state, speed = game.started_state(), game.table.speed
        if game.table.guided:
            return await asyncio.to_thread(learning.rivals_turn, state, _cpu_chance(game))
        if state.cpu_of(state.seat) is Level.EXPERT:
            try:
                return await self.workers.run(
                    cpu_turns.plan_step, state, speed, _cpu_chance(game), server=game.guild_id
                )
            except WorkerError as error:
                log.warning("game %d: hard moves for the expert: %s", game.id, error)
                state = cpu_turns.with_hard_for_expert(state)
        return await asyncio.to_thread(cpu_turns.plan_step, state, speed, _cpu_chance(game))

    async def _awaited(self, game: Game) -> Preferences:
        wait = game.table.wait
        if wait is None or (wait.called and (wait.reminded or wait.left is None)):
            return Preferences()
        return await self.preferences.of_person(wait.user_id)


def _play_if_current(revision: int, step: list[Action], change: Change) -> None:
    if change.game.table.revision == revision:
        cpu_turns.play_step(change, step)


def _log(change: Change) -> None:
    game = change.game
    if game.status is not change.status_before:
        log.info("game %d, in channel %d: %s", game.id, game.channel_id, game.status)
    if change.events and log.isEnabledFor(logging.DEBUG):
        kinds = dict.fromkeys(type(event).__name__ for event in change.events)
        log.debug("game %d, move %d: %s", game.id, game.table.revision, ", ".join(kinds))


def _cpu_chance(game: Game) -> Random:
    """Apart from the game's seed, which no CPU may know, and the same after a restart."""
    return Random(f"{game.id}:{game.table.revision}")
