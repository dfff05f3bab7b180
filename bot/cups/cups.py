"""All cups of one installation.

A cup and its games are stored in separate transactions. So the cup says what should be, and
`_settle` makes the games agree with it, and takes their results. It is safe to repeat.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from bot.cups import games, progress, requests
from bot.cups.model import Cup, Match, Rules, Stage
from bot.cups.objections import CupObjection
from bot.cups.storage import CupStore
from bot.tables.concurrency.locks import Locks
from bot.tables.model.change import Change
from bot.tables.model.game import Game
from bot.tables.model.limits import Quota
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller, Status
from bot.tables.rules import lobby
from bot.tables.storage.ratings import STARTING_POINTS
from bot.tables.storage.store import Unreadable
from bot.tables.tables import Tables
from engine.refusal import Reason, Refusal
from maps import GameMap

log = logging.getLogger(__name__)

Request = Callable[[Cup, Caller], None]
GAME_IS_GONE = (Objection.UNREADABLE, Objection.ENDED, Objection.LOST_IN_RESTORE)


class Cups:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.store = CupStore(tables.database)
        self._locks = Locks()

    async def open(
        self,
        caller: Caller,
        *,
        guild_id: int,
        channel_id: int,
        name: str,
        rules: Rules,
        game_map: GameMap,
    ) -> Cup:
        lobby.require_room(game_map, None, rules.seats)
        cup = Cup(
            guild_id=guild_id,
            channel_id=channel_id,
            name=name,
            organiser=requests.person(caller),
            rules=rules,
            map_digest=game_map.digest,
            map_name=game_map.name,
            map_id=game_map.id,
            language=await self.tables.preferences.language_in(guild_id, caller.user_id),
            active_at=self.tables.now(),
        )
        await self.store.create(cup, game_map)
        log.info("cup %d, in channel %d: %s", cup.id, channel_id, cup.stage)
        return cup

    async def request(self, cup_id: int, caller: Caller, request: Request) -> Cup:
        self.tables.throttle.take(Quota.MOVES, caller.user_id)
        async with self._settled(cup_id) as cup:
            request(cup, caller)
            cup.active_at = self.tables.now()
        return cup

    async def start(self, cup_id: int, caller: Caller) -> Cup:
        cup = await self.store.cup(cup_id)
        requests.require_organiser(cup, caller)
        # A negative limit is SQLite's word for none.
        rated = await self.tables.ratings.leaders(cup.guild_id, -1)
        ratings: dict[int | None, int] = defaultdict(lambda: STARTING_POINTS)
        ratings.update((each.user_id, each.points) for each in rated)
        return await self.request(cup_id, caller, partial(requests.start, ratings=ratings))

    async def award(self, cup_id: int, caller: Caller, user_id: int, number: int) -> Cup:
        """Settles a match in that user's favour, whether or not its game could be opened."""
        async with self._settled(cup_id) as cup:
            match, seed = requests.match_to_award(cup, caller, user_id)
            if match.number != number:
                raise Refusal(Objection.ENDED)
            game = await self._game(match.game_id) if match.game_id else None
            if game and not games.can_be_awarded(game, seed):
                raise Refusal(Reason.FORFEITED)
            requests.award(cup, caller, match, seed)
        return cup

    async def refresh(self, cup_id: int, caller: Caller) -> Cup:
        """Retries what has failed, and brings back a live message that was deleted."""
        self.tables.throttle.take(Quota.MOVES, caller.user_id)
        async with self._settled(cup_id) as cup:
            cup.touch()
        return cup

    async def catch_up(self, cup_id: int) -> Cup:
        async with self._locks[cup_id]:
            cup = await self.store.cup(cup_id)
            await self._settle(cup)
            return cup

    @asynccontextmanager
    async def noting(self, cup_id: int, *, wake: bool = False) -> AsyncIterator[Cup]:
        """For a front end to store how far it has got with threads and messages."""
        async with self._locks[cup_id]:
            cup = await self.store.cup(cup_id)
            yield cup
            await self.store.save(cup, wake=wake)

    async def open_game(self, cup_id: int, number: int) -> None:
        """Starts a match's game in its thread, unless it has one or no longer needs one."""
        async with self._locks[cup_id]:
            cup = await self.store.cup(cup_id)
            await self._settle(cup)
            match, tables = cup.matches[number], self.tables
            if match not in cup.live_matches() or match.game_id or not match.thread_id:
                return
            await tables.open(
                games.host(cup),
                guild_id=cup.guild_id,
                channel_id=match.thread_id,
                game_map=await tables.store.map_for(tables.database.reader, cup.map_digest),
                options=cup.rules.options,
                turn_seconds=cup.rules.turn_seconds,
                clock_chosen=True,
                allow_away=cup.rules.allow_away,
                hints=False,
                friendly=cup.rules.friendly,
                missed_turns=cup.rules.missed_turns,
                language=cup.language,
                arrange=partial(games.arrange, cup=cup, match=match),
            )
            await self._settle(cup)

    async def close_channel(self, channel_id: int) -> None:
        """Cancels the cup of a channel that was deleted."""
        if cup_id := await self.store.latest_in(channel_id):
            with suppress(Refusal):
                async with self._settled(cup_id) as cup:
                    if cup.is_open:
                        progress.cancel(cup)
                    cup.notices, cup.leftovers, cup.shown = [], [], cup.serial

    async def forget(self, user_id: int) -> None:
        """Erases the user. Call it before erasing them from games, so that no new one is opened."""
        for cup_id in await self.store.cups_of(user_id):
            async with self._locks[cup_id]:
                try:
                    cup = await self.store.cup(cup_id)
                except Refusal as refusal:
                    if refusal.reason is not CupObjection.CUP_UNREADABLE:
                        raise
                    await self.store.delete(cup_id)
                    continue
                await self._settle(cup)
                await self.store.save(requests.without(cup, user_id), wake=True)
        await self.store.delete_person(user_id)

    @asynccontextmanager
    async def _settled(self, cup_id: int) -> AsyncIterator[Cup]:
        """Holds the cup's lock. The change is stored if the block ends well, else dropped."""
        async with self._locks[cup_id]:
            cup = await self.store.cup(cup_id)
            await self._settle(cup)
            yield cup
            await self.store.save(cup, wake=True)
            await self._settle(cup)

    async def _settle(self, cup: Cup) -> None:
        before, stage = cup.model_dump_json(), cup.stage
        live = cup.live_matches()
        for match in live:
            await self._adopt_lobby(cup, match)
        playing = await self.store.playing([each.game_id for each in live if each.game_id])
        for match in live:
            has_leaver = any(cup.players[seed].has_left for seed in match.players)
            if match.game_id and (has_leaver or match.ruling or match.game_id not in playing):
                await self._follow_game(cup, match, match.game_id)
        while cup.to_close:
            if (game := await self._game(cup.to_close.pop())) and game.is_open:
                await self.tables.change(game.id, games.close)
        await asyncio.to_thread(progress.advance, cup, self.tables.now())
        if cup.model_dump_json() != before:
            await self.store.save(cup)
        if cup.stage is not stage and cup.stage is not Stage.RUNNING:
            log.info("cup %d, in channel %d: %s", cup.id, cup.channel_id, cup.stage)

    async def _adopt_lobby(self, cup: Cup, match: Match) -> None:
        """A game is found by its thread, so one that was opened just before a crash is too."""
        if match.thread_id and not match.game_id:
            with suppress(Unreadable):
                game = await self.tables.store.latest_in(match.thread_id)
                if game and games.belongs_to(game, cup, match):
                    match.game_id = game.id
                    cup.touch()

    async def _follow_game(self, cup: Cup, match: Match, game_id: int) -> None:
        async def change(edit: Callable[[Change, Cup], None]) -> Game:
            return (await self.tables.change(game_id, lambda change: edit(change, cup))).game

        game = await self._game(game_id)
        if game and game.status is Status.LOBBY:
            game = await change(games.start)
        if game and games.leavers(game, cup):
            game = await change(games.unseat_leavers)
        if game and match.ruling and games.can_be_awarded(game, match.ruling.winner):
            game = (
                await self.tables.change(game_id, partial(games.award, ruling=match.ruling))
            ).game
        if game is None or not game.is_open:
            games.take_result(cup, match, game)
        match.ruling = None

    async def _game(self, game_id: int) -> Game | None:
        try:
            return await self.tables.store.game(game_id)
        except Refusal as refusal:
            if refusal.reason not in GAME_IS_GONE:
                raise
            return None
