"""Kills the real process at random moments of busy games, and checks what players would notice.

What the channels showed is compared with itself over time, and with a copy of the database taken
after each kill. The bot has to recover from the original.
"""

import asyncio
import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import pairwise
from math import inf
from random import Random

from bot.chat.messages.controls import NO_GAME, Control, Verb
from tests.bot.harness.loopback import TOKEN, Board, Fault, Party, StandIn, boards_in

SEATINGS = ((2, 0), (3, 0), (1, 2), (2, 1))
"""People and CPUs, table by table."""
LATENCY_SECONDS = 0.03
"""From a request's taking effect to its answer, which is when a kill does most harm."""
THINKING_SECONDS = 0.15
PLAYING_SECONDS = (0.3, 1.5)
RECOVERING_SECONDS = (0, 0.5)
SHARE_KILLED_WHILE_RECOVERING = 0.2
LONG_DOWN_SECONDS = 600
SETTLING_SECONDS = 60

_CALL = re.compile(r"🔔 <@(\d+)>, it's your turn .*(round \d+)")
_STANDING = re.compile(r"\d+ territor\w+, \d+ arm\w+, \+\d+ a turn, \d+ card")
_TIME = re.compile(r"<t:\d+")


def _call_in(words):
    """Whose turn a ping announces, and in which round."""
    call = _CALL.match(words)
    return call and call.groups()


class Table:
    """One game, and all that was ever seen of it."""

    def __init__(self, party, cpus, faults):
        self.party, self.channel, self.cpus = party, party.channel, cpus
        self._faults = faults
        self.stored_moves = set()
        self.events = []
        self._shown = {}
        self.channel.watchers.append(self._watch)

    def _fault(self, kind, detail):
        self._faults.setdefault((kind, self.channel.id), f"channel {self.channel.id}: {detail}")

    def _watch(self, message):
        if not message.files:
            return
        revision = Board(message).revision
        if revision is None:
            return
        if revision < max(self._shown, default=0):
            self._fault("lost", f"move {revision} was shown after move {max(self._shown)}")
        facts = [line for line in message.text.splitlines() if "🎲" in line]
        facts += _STANDING.findall(message.alt)
        if self._shown.setdefault(revision, facts) != facts:
            self._fault("rerolled", f"move {revision} showed {self._shown[revision]}, then {facts}")

    def compare_with(self, database, moves):
        """`moves` are the interactions that its people have sent as moves."""
        [(game_id, table)] = database.execute(
            "SELECT id, table_json FROM games WHERE channel_id = ?", (self.channel.id,)
        )
        table = json.loads(table)
        query = "SELECT event_json FROM events WHERE game_id = ? ORDER BY number"
        events = database.execute(query, (game_id,)).fetchall()
        if events[: len(self.events)] != self.events:
            self._fault("rerolled", "events that were stored before have changed")
        self.events = events
        self.stored_moves |= {each.id for each in moves} & set(table["requests"])
        if max(self._shown, default=0) > table["revision"]:
            self._fault("lost", f"move {max(self._shown)} was shown, and is not stored")
        for move in moves:
            is_shown = move.acknowledged_at and move.pictured_at and not move.said_in_private
            if is_shown and move.id not in self.stored_moves:
                self._fault("lost", f"{move.data} was answered with a board, and is not stored")
        if not self.cpus and table["revision"] != len(self.stored_moves):
            self._fault("twice", f"{len(self.stored_moves)} moves made {table['revision']} changes")

    def check_at_rest(self, database):
        [(live, table)] = database.execute(
            "SELECT board_message_id, table_json FROM games WHERE channel_id = ?",
            (self.channel.id,),
        )
        table, boards = json.loads(table), boards_in(self.channel)
        if [each.id for each in boards] != [live]:
            self._fault("boards", f"{len(boards)} boards, of which {live} should be the one")
        elif Board(boards[0]).revision not in (None, table["revision"]):
            self._fault("boards", f"the board is behind move {table['revision']}")
        pings = Counter(_call_in(words) for _, words in self.channel.pings)
        for call in filter(None, pings):
            if pings[call] != 1:
                self._fault("pings", f"{call} was pinged {pings[call]} times")
        wait = table["wait"]
        is_called = wait and wait["ping_in_channel"] and not wait["answered"]
        calls = [call for each in self.channel.messages.values() if (call := _call_in(each.text))]
        if is_called and not calls:
            self._fault("pings", f"turn {wait['turn']} has no ping")
        if len(calls) > 1 or any(not wait or int(user) != wait["user_id"] for user, _ in calls):
            self._fault("pings", f"a ping of an earlier turn is left among {calls}")
        inboxes = self.party.discord.world.inboxes
        for place in (self.channel, *filter(None, (inboxes.get(p.id) for p in self.party.people))):
            texts = [_TIME.sub("", each.text) for each in place.messages.values()]
            for earlier, later in pairwise(texts):
                if earlier == later:
                    self._fault("repeats", f"said twice: {later[:200]}")


class Ordeal:
    def __init__(self, discord, folder, seed):
        self.discord, self.folder, self.random = discord, folder, Random(seed)
        self.tables = []
        self.faults = {}
        """The first of each kind at each table."""
        self.kills = Counter()
        self._process = None

    async def run(self, kills, tables, progress=lambda _: None):
        self.discord.inject(Fault("", delay=LATENCY_SECONDS, carried_out=True, times=inf))
        # Waiting for a channel's bucket would leave the bot idle for most kills.
        self.discord.rest.rates.enforced = False
        try:
            await self._start()
            await asyncio.gather(*(self._open(*SEATINGS[n % len(SEATINGS)]) for n in range(tables)))
            for number in range(kills):
                if number and self.random.random() < SHARE_KILLED_WHILE_RECOVERING:
                    self.kills["while_recovering"] += 1
                    await asyncio.sleep(self.random.uniform(*RECOVERING_SECONDS))
                    await self._kill()
                else:
                    await self._settle()
                    await self._play_until_killed()
                if number % 2 == 0:
                    self.kills["then_ten_minutes_down"] += 1
                    self.discord.world.shift += LONG_DOWN_SECONDS
                await self._start()
                progress(number + 1)
            await self._settle()
        finally:
            if self._process and self._process.returncode is None:
                self._process.kill()
                await self._process.communicate()
        for line in (self.folder / "log").read_text().splitlines():
            if " ERROR " in line:
                self.faults.setdefault(("errors", 0), line)

    async def _start(self):
        identified = self.discord.gateway.identified
        with (self.folder / "log").open("a") as log:
            self._process = await self.discord.start_bot(self.folder, log=log, DISCORD_TOKEN=TOKEN)
        await self.discord.until(lambda: self.discord.gateway.identified > identified, 180)

    async def _open(self, people, cpus):
        discord = self.discord
        channel = discord.add_channel(discord.guild)
        party = Party(discord, channel, [discord.add_user() for _ in range(people)], self.random)
        table = Table(party, cpus, self.faults)
        asked = await party.type(party.people[0], "notify")
        both = Control(Verb.NOTIFY, NO_GAME, argument="both")
        chosen = await discord.tap(asked.original, party.people[0], both.custom_id)
        await discord.until(lambda: chosen.acknowledged_at)
        await party.open_game(cpus=cpus, turn_time="24h", map="usa")
        if cpus:
            board = party.board
            game_id = Control.parse(board.buttons[Verb.CARDS][0]).game_id
            instant = Control(Verb.SPEED, game_id, argument="instant").custom_id
            sent = await discord.tap(board.message, party.people[0], instant)
            await discord.until(lambda: sent.acknowledged_at)
        self.tables.append(table)

    async def _play_until_killed(self):
        async def play(party):
            while await party.play():  # noqa: ASYNC110
                await asyncio.sleep(self.random.uniform(0, THINKING_SECONDS))

        playing = [asyncio.create_task(play(table.party)) for table in self.tables]
        await asyncio.sleep(self.random.uniform(*PLAYING_SECONDS))
        await self._kill()
        for task in playing:
            task.cancel()
        for outcome in await asyncio.gather(*playing, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _kill(self):
        self._process.kill()
        await self._process.communicate()
        self.kills["in_all"] += 1
        for stale in self.folder.glob("copy.db*"):
            stale.unlink()
        for ending in ("", "-wal"):
            shutil.copy(self.folder / f"marchlands.db{ending}", self.folder / f"copy.db{ending}")
        moves = [each for each in self.discord.world.interactions.values() if each.is_move]
        with closing(sqlite3.connect(self.folder / "copy.db")) as database:
            [(owed,)] = database.execute("SELECT count(*) FROM owed")
            self.kills["with_messages_owed"] += bool(owed)
            for table in self.tables:
                table.compare_with(database, [m for m in moves if m.channel is table.channel])

    async def _settle(self):
        """Nobody plays until the bot has nothing left to do. Finished games make way for new."""
        address = f"file:{self.folder / 'marchlands.db'}?mode=ro"
        busy = (
            "SELECT 1 FROM owed UNION ALL"
            " SELECT 1 FROM games WHERE cpu_due_at NOT NULL OR wake_at <= ?"
        )
        with closing(sqlite3.connect(address, uri=True)) as database:
            await self.discord.until(
                lambda: not database.execute(busy, (self.discord.world.now() + 5,)).fetchall(),
                SETTLING_SECONDS,
            )
            for table in self.tables:
                table.check_at_rest(database)
        for table in [each for each in self.tables if each.party.is_over]:
            self.tables.remove(table)
            await self._open(len(table.party.people), table.cpus)


async def put_through(folder, *, kills, tables, seed, progress=lambda _: None):
    """What was done, and under "faults" what went wrong."""
    async with StandIn() as discord:
        ordeal = Ordeal(discord, folder, seed)
        await ordeal.run(kills, tables, progress)
    world = discord.world
    moves = [each for each in world.interactions.values() if each.is_move and each.acknowledged_at]
    return {
        "kills": dict(ordeal.kills),
        "moves": len(moves),
        "pings": sum(len(each.pings) for each in world.channels.values()),
        "dms": sum(len(each.messages) for each in world.inboxes.values()),
        "looks_in_history": discord.rest.counts["history"],
        "faults": [f"{kind}: {detail}" for (kind, _), detail in ordeal.faults.items()],
    }
