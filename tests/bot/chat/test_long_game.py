"""Four people over several weeks: a sleeper, a resignation, a takeover, a holiday and restarts."""

import json
from collections import Counter
from random import Random

from bot.tables.model.durations import DAY, HOUR
from bot.tables.model.table import Status
from engine.cpu import choose
from engine.options import Level
from engine.record import Record, replay
from tests.bot.harness.players import Typist


class Weeks:
    """Plays the game, and keeps its own count of the pings that each turn should have."""

    def __init__(self, club):
        self.club, self.rng = club, Random(3)
        self.expected, self.heard = Counter(), Counter()
        self.last_seen = {club.ada: club.now}
        self._read = 0

    async def wait(self, hours):
        await self.club.wait(hours * HOUR)
        await self.listen()

    async def listen(self):
        club, turn = self.club, (await self.club.game()).state.turn
        inboxes = {each.user.dm_channel.id: each for each in club.people}
        for request in club.wire.requests[self._read :]:
            text = " ".join(request.texts)
            kind = "reminder" if "⏰" in text else "start" if "'s your turn" in text else None
            if not request.creates_message or kind is None:
                continue
            for user in request.pinged:
                self.heard[turn, user, kind, "channel"] += 1
            for inbox, person in inboxes.items():
                if request.path == f"/channels/{inbox}/messages":
                    self.heard[turn, person.id, kind, "dm"] += 1
        self._read = len(club.wire.requests)

    async def play_turn(self, person):
        club, turn = self.club, (await self.club.game()).state.turn
        while (game := await club.game()).is_open and game.state.turn == turn:
            view = game.view(person.id)
            # Cautious at first, so that the game lasts.
            level = Level.EASY if view.round < 9 else Level.HARD
            await Typist(club).make(person, view, choose(view, level, self.rng))
        self.last_seen[person] = club.now
        await self.listen()


async def test_a_game_of_several_weeks_reaches_a_winner_with_every_ping_sent_once(club):
    ada, bob, sleeper, newcomer = club.ada, club.bob, club.sam, club.member("Nia")
    quitter = club.member("Quin")
    ways = {ada: ["channel", "dm"], newcomer: ["dm"]}
    await club.type(ada, "notify", where="both")
    await club.type(newcomer, "notify", where="dm")
    await club.type(bob, "notify", where="dm")
    club.close_dms(bob)
    await club.start(ada, bob, sleeper, quitter)
    began, weeks, restarts = club.now, Weeks(club), [2, 4, 7]

    while (game := await club.game()).is_open:
        state, person = game.state, await club.on_turn()
        if game.cpu_due_at is not None:
            await weeks.wait(1 / 1800)
            continue
        # Whoever has only just moved, or typed /start, is still looking.
        due = ["start"] * (club.now - weeks.last_seen.get(person, 0) >= 120)
        if restarts and state.round == restarts[0] and person is bob:
            await weeks.wait(10)
            await club.restart(down=restarts.pop(0) * DAY / 2)
        if person is sleeper:
            await weeks.wait(19)
            await weeks.wait(5)
            due.append("reminder")
        elif (person, state.round) == (quitter, 3):
            await weeks.wait(2)
            await club.tap(quitter, "Resign", await club.type(quitter, "resign"))
        else:
            if (person, state.round) == (ada, 5):
                await club.tap(newcomer, "Take Quin", await club.type(newcomer, "takeover"))
                await club.type(bob, "away", days=6)
            if (person, state.round) == (bob, 5):
                await weeks.wait(5 * 24)
                await club.type(bob, "back")
            await weeks.wait(weeks.rng.choice([1, 5, 9, 13]))
            if await club.time_left() <= 6 * HOUR:
                due.append("reminder")
            await weeks.play_turn(person)
        for kind in due:
            for way in ways.get(person, ["channel"]):
                weeks.expected[state.turn, person.id, kind, way] += 1

    state = game.state
    assert game.status is Status.FINISHED
    assert f"**{state.seats[state.winner].name}** wins" in club.board.text
    assert club.now - began > 21 * DAY
    assert restarts == []
    assert weeks.heard == weeks.expected
    assert len(weeks.heard) > 40
    [export] = (await club.type(ada, "export")).files.values()
    events = json.loads(export)["events"]
    assert [each["seat"] for each in events if each["type"] == "timed_out"] == [2, 2, 2]
    assert [each["name"] for each in events if each["type"] == "took_over"] == ["Nia"]
    assert replay(Record.from_json(json.loads(export))).armies == state.armies
