"""The load benchmark's people. They move when their time comes, however far behind the bot is."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tests.bot.harness.loopback import Party, StandIn
from tests.bot.harness.loopback.world import Interaction

PATIENCE_SECONDS = 30
"""Whatever has no picture by then is lost."""
BOARDS_AT_ONCE = 8


@dataclass(frozen=True, slots=True)
class Offer:
    """A move, with the pick from a menu that came before it if it needed one."""

    at: float
    late: float
    """Seconds by which the benchmark itself was behind its plan."""
    sent: list[Interaction]
    """Empty if no table was waiting for a person."""


class Crowd:
    def __init__(self, discord: StandIn, parties: Sequence[Party], command_share: float) -> None:
        self.offers: list[Offer] = []
        self._discord, self._command_share = discord, command_share
        self._idle = list(parties)
        self._random = Random(0)

    async def call_up_boards(self) -> None:
        waiting = list(self._idle)

        async def call_up() -> None:
            while waiting:
                party = waiting.pop()
                await party.type(party.people[0], "map")

        await asyncio.gather(*(call_up() for _ in range(BOARDS_AT_ONCE)))

    async def play(self, rate: float, seconds: float) -> None:
        """Offers just so many moves, at random moments, and returns when all are answered."""
        now = self._discord.world.now
        began = now()
        moments = sorted(self._random.uniform(0, seconds) for _ in range(round(rate * seconds)))
        async with asyncio.TaskGroup() as moving:
            for moment in moments:
                await asyncio.sleep(began + moment - now())
                self.offers.append(offer := Offer(now(), now() - began - moment, []))
                moving.create_task(self._move(offer))

    async def _move(self, offer: Offer) -> None:
        if (party := self._take_party()) is None:
            return
        by_command = self._random.random() < self._command_share
        while party.on_turn():
            offer.sent.append(sent := await party.act(by_command=by_command))
            await party.outcome(sent, PATIENCE_SECONDS)
            if sent.is_move or sent.pictured_at is None:
                break
        self._idle.append(party)

    def _take_party(self) -> Party | None:
        """A random one of those that wait for a person."""
        idle = self._idle
        for untried in range(len(idle), 0, -1):
            pick = self._random.randrange(untried)
            idle[pick], idle[untried - 1] = idle[untried - 1], idle[pick]
            if idle[untried - 1].on_turn():
                return idle.pop(untried - 1)
        return None
