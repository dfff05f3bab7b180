import asyncio
import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.bot.harness.crashes import Table
from tests.bot.harness.loopback import TOKEN, Party, StandIn


class Rig:
    """The real process, with a duel between two people in a thread."""

    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.thread = discord.add_channel(discord.guild, parent=discord.channel)
        people = [discord.ada, discord.add_user()]
        self.party = Party(discord, self.thread, people, Random(1))
        self._faults = {}
        self._seen = Table(self.party, 0, self._faults)
        self.process = None

    async def start(self):
        identified = self.discord.gateway.identified
        with (self.folder / "log").open("a") as log:
            self.process = await self.discord.start_bot(self.folder, log=log, DISCORD_TOKEN=TOKEN)
        await self.discord.until(lambda: self.discord.gateway.identified > identified)

    async def open_game(self):
        """A third person hosts, since whoever starts a game counts as watching and gets no ping."""
        host, party = self.discord.add_user(), self.party
        await party.type(host, "new", thread=False, map="duel", turn_time="24h")
        await party.type(host, "leave")
        for person in party.people:
            await party.type(person, "join")
        await party.type(host, "start")

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.communicate()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def _database(self):
        return closing(sqlite3.connect(f"file:{self.folder / 'marchlands.db'}?mode=ro", uri=True))

    def ask(self, query):
        with self._database() as database:
            [(answer,)] = database.execute(query)
        return answer

    @property
    def table(self):
        return json.loads(self.ask("SELECT table_json FROM games"))

    async def until_clock(self, *, stands):
        await self.discord.until(lambda: (self.table["shut_out_at"] is not None) == stands)

    async def reach_attack(self):
        """Plays until the turn can be ended with a ping for the other, and returns whose it is."""
        while "attack" not in self.party.board.menus:
            await self.party.play()
        await self.check()
        return self.party.on_turn()[1]

    async def end_turn(self, person):
        sent = await self.discord.command(self.thread, person, "done")
        sent.is_move = True
        return sent

    async def check(self):
        """Once nothing is owed: every move once, one live board, and each turn's ping once."""
        await self.discord.until(lambda: not self.ask("SELECT count(*) FROM owed"))
        moves = [each for each in self.discord.world.interactions.values() if each.is_move]
        with self._database() as database:
            self._seen.compare_with(database, moves)
            self._seen.check_at_rest(database)
        assert self._faults == {}


@pytest.fixture
async def rig(tmp_path):
    async with StandIn() as discord:
        rig = Rig(discord, tmp_path)
        # These people play faster than a channel's own limit allows.
        discord.rest.rates.enforced = False
        await rig.start()
        try:
            await rig.open_game()
            await asyncio.wait_for(rig.thread.until(rig.party.on_turn), 60)
            yield rig
        finally:
            await rig.kill()
    assert " ERROR " not in rig.log
