"""The easy level: no aims but a mission, and no attack without a big advantage."""

from engine.actions import Blitz, Place
from engine.cpu.style import Style
from engine.odds import win_chance
from engine.position import MoveIn

SAFE_CHANCE = 0.85
SAFE_RATIO = 1.5
"""Fighters per defender. Between large stacks, even a slim lead gives a high chance."""
SMALLEST_SAFE_STACK = 4
"""With under three dice, not even a lone defender is a safe target."""


class Easy(Style):
    def claim(self) -> Place:
        empty = self.view.territories_of(None)
        adjoining = [each for each in empty if self.view.attackers_of(each, self.seat)]
        return Place(self.rng.choice(adjoining or empty))

    def garrison(self) -> Place:
        return Place(self.rng.choice(self.front))

    def place(self) -> Place:
        if not self.view.missions:
            return Place(self.rng.choice(self.front))
        facing = [each for each in self.front if self.named.intersection(self.targets_of(each))]
        return Place(self.rng.choice(facing or self.front))

    def attack(self) -> Blitz | None:
        armies, owner, seat = self.view.armies, self.view.owner, self.seat
        safe = []
        for source, count in armies.items():
            if count >= SMALLEST_SAFE_STACK and owner[source] == seat:
                most = (count - 1) / SAFE_RATIO
                for target in self.view.board.borders[source]:
                    beatable = owner[target] != seat and armies[target] <= most
                    if beatable and win_chance(count, armies[target]) >= SAFE_CHANCE:
                        safe.append((source, target))
        return Blitz(*self.rng.choice(safe)) if safe else None

    def move_in(self, move: MoveIn) -> int:
        dead_end = not self.on_front(move.target) and self.on_front(move.source)
        return move.least if dead_end else move.most
