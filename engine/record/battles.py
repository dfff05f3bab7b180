"""Groups a record's rolls into battles, and picks the highlights."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.board import Seat
from engine.events import Rolled
from engine.odds import win_chance
from engine.record.document import Record
from engine.record.recount import positions

EVEN_ODDS = 0.5
"""Only a win with a lower chance counts as lucky."""


@dataclass(frozen=True, slots=True)
class Battle:
    """A run of rolls from one territory against another, in one turn."""

    round: int
    attacker: Seat
    defender: Seat
    """Or `NEUTRAL`."""
    source: str
    target: str
    armies: int
    """On the source before the first roll, with the one that stays behind."""
    defenders: int
    rolls: int = 0
    attacker_lost: int = 0
    defender_lost: int = 0

    @property
    def won(self) -> bool:
        return self.defender_lost == self.defenders

    @property
    def lost_in_all(self) -> int:
        return self.attacker_lost + self.defender_lost

    @property
    def chance(self) -> float:
        """The chance, before the first roll, that a full blitz would take the target."""
        return win_chance(self.armies, self.defenders)


@dataclass(frozen=True, slots=True)
class Highlights:
    biggest: Battle | None
    """The battle that cost most armies. None if no die was rolled."""
    luckiest: Battle | None
    """The conquest with the lowest chance. None if none was against the odds."""


def highlights(record: Record) -> Highlights:
    """The biggest and the luckiest battle. A tie goes to the earlier one."""
    fought = list(battles(record))
    upsets = (battle for battle in fought if battle.won and battle.chance < EVEN_ODDS)
    return Highlights(
        max(fought, key=lambda battle: battle.lost_in_all, default=None),
        min(upsets, key=lambda battle: battle.chance, default=None),
    )


def battles(record: Record) -> Iterator[Battle]:
    battle, front = None, None
    for position, roll in zip(positions(record), record.events, strict=False):
        if not isinstance(roll, Rolled) or (defender := position.owner[roll.target]) is None:
            continue
        if battle is None or front != (position.turn, roll.source, roll.target):
            if battle:
                yield battle
            front = position.turn, roll.source, roll.target
            sides = position.armies[roll.source], position.armies[roll.target]
            battle = Battle(position.round, roll.seat, defender, roll.source, roll.target, *sides)
        attacker_lost, defender_lost = roll.losses
        battle = replace(
            battle,
            rolls=battle.rolls + 1,
            attacker_lost=battle.attacker_lost + attacker_lost,
            defender_lost=battle.defender_lost + defender_lost,
        )
    if battle:
        yield battle
