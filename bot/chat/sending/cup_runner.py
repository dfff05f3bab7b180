"""Does a cup's due work on Discord: a thread for each game, and the cup's own messages."""

import logging
from collections import defaultdict, deque
from contextlib import suppress

import discord

from bot.chat.sending import access, threads
from bot.chat.sending.channel_calls import UNKNOWN_CHANNEL, ChannelCalls
from bot.chat.sending.courier import Courier
from bot.chat.sending.cup_messages import CupMessages
from bot.chat.sending.rate_limit import Urgency
from bot.chat.sending.reply import UNREACHABLE, error_code
from bot.cups import progress
from bot.cups.cups import Cups
from bot.cups.model import Cause, Cup, Holdup, Match, News
from bot.cups.objections import CupObjection
from bot.tables.concurrency.locks import Locks
from bot.tables.concurrency.scheduler import SET_BACK_SECONDS, STORAGE_REST_SECONDS
from bot.tables.model.durations import DAY, MINUTE
from bot.tables.model.objections import Objection
from bot.tables.storage.database import NotSaved
from bot.tables.storage.store import Unreadable
from bot.words import cups as words
from bot.words import languages
from engine.refusal import Refusal

log = logging.getLogger(__name__)

THREADS_AT_A_TIME, THREAD_WINDOW = 40, 5 * MINUTE
"""Discord lets a bot make about 50 threads in five minutes. A round of 32 fits once."""
TOO_MANY_THREADS = (160006, 160007)
RETRY_SECONDS = (5, 30, 2 * MINUTE, 10 * MINUTE)
"""The waits after each failure in a row. The last is repeated."""
PASSING_FAILURES = 2
"""So many failures of Discord's own are not worth a message."""


class _HeldUp(Exception):
    def __init__(self, cause: Cause, missing: list[str] | None = None) -> None:
        super().__init__(cause)
        self.holdup = Holdup(cause=cause, missing=missing or [])


class CupRunner:
    def __init__(self, client: discord.Client, cups: Cups, courier: Courier) -> None:
        self._client, self._cups, self._courier = client, cups, courier
        self._tables = cups.tables
        self._locks = Locks()
        self._resting: dict[int, float] = {}
        """Each cup's next try after an error. In memory, since the database may be failing."""
        self._threads_asked: dict[int, deque[float]] = defaultdict(
            lambda: deque(maxlen=THREADS_AT_A_TIME)
        )
        """When each server's cups last asked for threads."""

    async def serve(self, cup_id: int) -> None:
        """Does all that is due in a cup, unless that is under way already."""
        now = self._tables.now
        if self._locks[cup_id].locked() or self._resting.get(cup_id, 0) > now():
            return
        self._resting.pop(cup_id, None)
        try:
            async with self._locks[cup_id]:
                await self._serve(cup_id)
        except NotSaved as error:
            log.error("cup %d: due work could not be saved: %s", cup_id, error)
            self._resting[cup_id] = now() + STORAGE_REST_SECONDS
        except Exception as error:
            if getattr(error, "reason", None) is not CupObjection.CUP_UNREADABLE:
                log.exception("cup %d: due work failed, and is put off", cup_id)
                self._resting[cup_id] = now() + SET_BACK_SECONDS

    async def show(self, cup_id: int) -> None:
        """Sends a cup's messages ahead of the scheduler, which also retries any that fail."""
        if not self._locks[cup_id].locked():
            async with self._locks[cup_id]:
                with suppress(*UNREACHABLE):
                    await self._send_messages(cup_id)

    async def _serve(self, cup_id: int) -> None:
        cups = self._cups
        wakes = await cups.store.wakes(cup_id)
        cup, next_thread_at, has_failed = await cups.catch_up(cup_id), None, False
        try:
            next_thread_at = await self._open_games(cup)
        except (_HeldUp, *UNREACHABLE) as error:
            has_failed = True
            await self._note_failure(cup, error, holds_up=True)
        try:
            await self._send_messages(cup_id)
        except UNREACHABLE as error:
            has_failed = True
            await self._note_failure(cup, error, holds_up=False)
        cup, now = await cups.store.cup(cup_id), self._tables.now()
        if has_failed or cup.failures:
            async with cups.noting(cup_id) as cup:
                cup.failures = cup.failures + 1 if has_failed else 0
        times = [next_thread_at, progress.expiry_at(cup)]
        if has_failed and (cup.is_open or now < cup.active_at + DAY):
            times.append(now + RETRY_SECONDS[min(cup.failures, len(RETRY_SECONDS)) - 1])
        await cups.store.rest(cup_id, min(filter(None, times), default=None), wakes)

    async def _send_messages(self, cup_id: int) -> None:
        cup = await self._cups.store.cup(cup_id)
        channel = self._client.get_partial_messageable(cup.channel_id, guild_id=cup.guild_id)
        pace = self._courier.rate_limit
        calls = ChannelCalls(self._client, channel, pace, cup.guild_id, Urgency.NEWS)
        with languages.speaking(cup.language):
            await CupMessages(self._cups, calls, cup).send()

    async def _note_failure(self, cup: Cup, error: Exception, *, holds_up: bool) -> None:
        log.warning(
            "cup %d: could not %s: %s", cup.id, "open a game" if holds_up else "post", error
        )
        if error_code(error) == UNKNOWN_CHANNEL:
            await self._cups.close_channel(cup.channel_id)
            return
        holdup = _holdup(error)
        if not holds_up or (holdup.cause is Cause.DISCORD and cup.failures < PASSING_FAILURES):
            return
        async with self._cups.noting(cup.id) as cup:
            if cup.holdup != holdup:
                cup.holdup = holdup
                cup.announce(News.HELD_UP, about=cup.organiser)

    async def _open_games(self, cup: Cup) -> float | None:
        """Opens them one by one. Returns when to go on, if Discord's limit on threads is near."""
        while waiting := [each for each in cup.live_matches() if each.game_id is None]:
            match = waiting[0]
            if not (match.thread_id and await self._is_free(cup, match.thread_id)):
                asked, now = self._threads_asked[cup.guild_id], self._tables.now()
                if len(asked) == THREADS_AT_A_TIME and now < asked[0] + THREAD_WINDOW:
                    return asked[0] + THREAD_WINDOW
                await self._give_thread(cup, match)
            try:
                await self._cups.open_game(cup.id, match.number)
            except Refusal as refusal:
                if refusal.reason is Objection.SERVER_FULL:
                    raise _HeldUp(Cause.SERVER_FULL) from None
                if refusal.reason is not Objection.CHANNEL_BUSY:
                    raise
            cup = await self._cups.store.cup(cup.id)
        return None

    async def _is_free(self, cup: Cup, thread_id: int) -> bool:
        """Whether a thread that the match has used before can take its next game."""
        with suppress(Unreadable):
            if before := await self._tables.view_in(thread_id):
                if before.is_open:
                    return False
                # So that the end of that game is not told after the start of this one.
                await self._courier.flush(before.id)
        await self._courier.rate_limit.wait(cup.guild_id, Urgency.NEWS)
        try:
            thread = await self._client.fetch_channel(thread_id)
        except discord.NotFound:
            return False
        return isinstance(thread, discord.Thread) and not thread.locked

    async def _give_thread(self, cup: Cup, match: Match) -> None:
        with languages.speaking(cup.language):
            channel, name = await self._channel(cup), words.thread_name(cup, match)
        thread = None if match.thread_id else await self._find_thread(cup, match, channel, name)
        if thread is None:
            self._threads_asked[cup.guild_id].append(self._tables.now())
            async with self._cups.noting(cup.id) as noted:
                noted.matches[match.number].thread_id = None
                noted.matches[match.number].thread_asked_at = self._tables.now()
            await self._courier.rate_limit.wait(cup.guild_id, Urgency.NEWS)
            thread = await threads.create(channel, name)
        async with self._cups.noting(cup.id) as noted:
            noted.matches[match.number].thread_id = thread.id
            # Discord tells the channel of each new thread.
            noted.bury()

    async def _find_thread(
        self, cup: Cup, match: Match, channel: discord.TextChannel, name: str
    ) -> discord.Thread | None:
        """A thread that Discord made, although its answer was never stored."""
        if match.thread_asked_at is None:
            return None
        await self._courier.rate_limit.wait(cup.guild_id, Urgency.NEWS)
        taken = {each.thread_id for each in cup.matches}
        for thread in await channel.guild.active_threads():
            is_like = thread.parent_id == channel.id and thread.name == name
            is_ours = self._client.user is not None and thread.owner_id == self._client.user.id
            if is_like and is_ours and thread.id not in taken and not thread.locked:
                with suppress(Unreadable):
                    if await self._tables.view_in(thread.id) is None:
                        return thread
        return None

    async def _channel(self, cup: Cup) -> discord.TextChannel:
        client = self._client
        channel = client.get_channel(cup.channel_id) or await client.fetch_channel(cup.channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise _HeldUp(Cause.DISCORD)
        me = channel.guild.me
        if me and (missing := access.missing_for_threads(channel.permissions_for(me))):
            raise _HeldUp(Cause.PERMISSIONS, missing)
        return channel


def _holdup(error: Exception) -> Holdup:
    if isinstance(error, _HeldUp):
        return error.holdup
    if error_code(error) in TOO_MANY_THREADS:
        return Holdup(cause=Cause.TOO_MANY_THREADS)
    if isinstance(error, discord.Forbidden):
        return Holdup(cause=Cause.PERMISSIONS, missing=["create_public_threads"])
    return Holdup(cause=Cause.DISCORD)
