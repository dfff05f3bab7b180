"""The public part of a game's state, and queries on it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from operator import countOf

from engine.board import NEUTRAL, Board, Region, Seat
from engine.cards import FULL_HAND, Card, fixed_value, sets_in
from engine.options import Fortifying, Level, Options, Player, Sets
from engine.walk import walk

MIN_INCOME = 3
TERRITORIES_PER_ARMY = 3
SUBSTITUTE = Level.NORMAL
"""Plays a seat whose person resigned or is absent, and a setup that was handed over."""


class Phase(StrEnum):
    """What the game waits for. Fortifying has no phase: it is the move that ends ATTACK."""

    CLAIM = "claim"
    SETUP = "setup"
    REINFORCE = "reinforce"
    ATTACK = "attack"
    OCCUPY = "occupy"
    OVER = "over"


SETUP_PHASES = (Phase.CLAIM, Phase.SETUP)


@dataclass(frozen=True, slots=True)
class MoveIn:
    """The pending choice of how many armies move into a conquered territory."""

    source: str
    target: str
    least: int
    most: int
    default: int


@dataclass(frozen=True, slots=True)
class Step:
    """A placement, or with `move_in` a move-in, that can still be taken back."""

    territory: str
    armies: int
    move_in: MoveIn | None = None


@dataclass(slots=True, kw_only=True)
class Position(ABC):
    board: Board = field(repr=False)
    options: Options
    seats: tuple[Player, ...]
    owner: dict[str, Seat | None]
    """In map order; None while unclaimed, and `NEUTRAL` for neutral land."""
    armies: dict[str, int]
    reserve: list[int]
    """Each seat's armies still to place."""
    phase: Phase
    seat: Seat = 0
    """Whose turn it is."""
    round: int = 0
    """0 during setup."""
    turn: int = 0
    """Counts the turns, including those of the setup."""
    sets_traded: int = 0
    conquered: bool = False
    """Whether the seat has taken a territory this turn, and so earned a card."""
    move_in: MoveIn | None = None
    undoable: tuple[Step, ...] = ()
    fallen: tuple[Seat, ...] = ()
    """Seats that resigned or were knocked out, lowest rank first."""
    eliminated: tuple[Seat, ...] = ()
    resigned: tuple[Seat, ...] = ()
    delegated: tuple[Seat, ...] = ()
    covered_turn: int | None = None
    """The latest turn that a CPU played for a person who was away."""
    missed: tuple[Seat, ...] = ()
    """A seat once for each turn that it missed."""
    absent: tuple[Seat, ...] = ()
    """Seats that missed too many, and that a CPU plays until their person is back."""
    capitals: tuple[str, ...] = ()
    winner: Seat | None = None
    """One seat of the winning team. Under fair play a game can be over without one."""
    forfeit_after: int | None = None
    """The missed turns at which a person forfeits. None in a game without fair play."""
    moved: tuple[Seat, ...] = ()
    """Under fair play, the seats whose own player has made a move that cannot be undone."""

    @abstractmethod
    def hand_size(self, seat: Seat) -> int: ...

    @property
    def in_setup(self) -> bool:
        return self.phase in SETUP_PHASES

    @property
    def in_hand(self) -> int:
        """Armies that the seat on turn has still to place."""
        return self.reserve[self.seat]

    @property
    def next_set_value(self) -> int:
        return self.options.preset.set_value(self.sets_traded)

    def value_of(self, cards: Sequence[Card]) -> int:
        return fixed_value(cards) if self.options.sets is Sets.FIXED else self.next_set_value

    def sets_of(self, seat: Seat | None, hand: Sequence[Card]) -> list[tuple[Card, ...]]:
        """Best first."""
        return sorted(sets_in(hand, self.territories_of(seat)), key=self.value_of, reverse=True)

    @property
    def must_trade(self) -> bool:
        return self.hand_size(self.seat) >= FULL_HAND and self.phase is Phase.REINFORCE

    @property
    def may_trade(self) -> bool:
        """Whether the seat may trade a set now. After a knock-out, only if it must."""
        return self.must_trade or (self.phase is Phase.REINFORCE and not self.conquered)

    def is_out(self, seat: Seat) -> bool:
        return seat in self.eliminated

    def team_of(self, seat: Seat) -> tuple[Seat, ...]:
        """The seat and its teammates. Teams sit alternately."""
        teams = self.options.teams
        if not teams or seat == NEUTRAL:
            return (seat,)
        return tuple(range(seat % teams.number, len(self.seats), teams.number))

    def enemies_of(self, seat: Seat) -> list[Seat]:
        return [each for each in range(len(self.seats)) if each not in self.team_of(seat)]

    def winners(self) -> tuple[Seat, ...]:
        team = () if self.winner is None else self.team_of(self.winner)
        return tuple(seat for seat in team if not self.has_forfeited(seat))

    @property
    def fair_play(self) -> bool:
        return self.forfeit_after is not None

    def has_forfeited(self, seat: Seat) -> bool:
        return self.fair_play and (seat in self.resigned or seat in self.absent)

    def plays_on(self, seat: Seat) -> bool:
        return not self.is_out(seat) and not self.has_forfeited(seat)

    def can_win(self, seat: Seat) -> bool:
        """Whether the seat's side is still in. It forfeits when all of its people have."""
        team = self.team_of(seat)
        people = [each for each in team if self.seats[each].cpu is None]
        gave_up = bool(people) and all(map(self.has_forfeited, people))
        return not gave_up and any(map(self.plays_on, team))

    def sides(self) -> list[tuple[Seat, ...]]:
        """The teams, or each seat by itself."""
        return list(dict.fromkeys(map(self.team_of, range(len(self.seats)))))

    def contenders(self) -> list[tuple[Seat, ...]]:
        return [side for side in self.sides() if self.can_win(side[0])]

    def movers(self) -> tuple[Seat, ...]:
        """`moved`, and the seat on turn if all that it has done could still be undone."""
        is_first = self.fair_play and self.undoable and self.seat not in self.moved
        return (*self.moved, self.seat) if is_first and self.plays_on(self.seat) else self.moved

    def held_by(self, seats: Sequence[Seat]) -> int:
        return sum(countOf(self.owner.values(), seat) for seat in seats)

    def cpu_of(self, seat: Seat) -> Level | None:
        """The CPU that moves for this seat now, if one does."""
        if (
            seat in self.resigned
            or seat in self.absent
            or (seat in self.delegated and self.in_setup)
            or (self.covered_turn == self.turn and seat == self.seat)
        ):
            return SUBSTITUTE
        return self.seats[seat].cpu

    def people(self) -> list[Seat]:
        """The seats whose person is still in the game."""
        return [
            seat
            for seat, player in enumerate(self.seats)
            if player.cpu is None and seat not in self.fallen
        ]

    def present(self) -> list[Seat]:
        """The people who play their seats themselves."""
        return [seat for seat in self.people() if seat not in self.absent]

    def vacant(self) -> list[Seat]:
        """The seats that a newcomer could take over."""
        return sorted(seat for seat in (*self.resigned, *self.absent) if not self.is_out(seat))

    def territories_of(self, seat: Seat | None) -> list[str]:
        return [territory for territory, owner in self.owner.items() if owner == seat]

    def armies_of(self, seat: Seat) -> int:
        return sum(self.armies[territory] for territory in self.territories_of(seat))

    def holder_of(self, region: str) -> Seat | None:
        """The seat that holds the region whole."""
        members = self.board.members[region]
        holder = self.owner[members[0]]
        for territory in members:
            if self.owner[territory] != holder:
                return None
        return None if holder == NEUTRAL else holder

    def regions_of(self, seat: Seat) -> list[Region]:
        owner, regions = self.owner, self.board.regions
        return [
            regions[region]
            for region, members in self.board.members.items()
            if owner[members[0]] == seat == self.holder_of(region)
        ]

    def income(self, seat: Seat) -> int:
        """Armies due at the start of a turn."""
        bonus = sum(region.bonus for region in self.regions_of(seat))
        held = countOf(self.owner.values(), seat)
        return max(MIN_INCOME, held // TERRITORIES_PER_ARMY) + bonus

    def attackers_of(self, target: str, seat: Seat) -> list[str]:
        """The seat's territories that border the target: most armies first, then map order."""
        own = [each for each in self.board.approaches[target] if self.owner[each] == seat]
        return sorted(own, key=lambda each: -self.armies[each])

    def friends_of(self, territory: str) -> tuple[Seat | None, ...]:
        """The team of the territory's owner."""
        owner = self.owner[territory]
        return (owner,) if owner is None else self.team_of(owner)

    def reachable_from(self, source: str) -> list[str]:
        """Where armies can be moved from the source by fortifying, nearest first."""
        return list(self.reach_of(source))

    def reach_of(self, source: str) -> Iterator[str]:
        """A lazy `reachable_from`."""
        if self.options.fortify is Fortifying.ADJACENT:
            team = self.friends_of(source)
            return (each for each in self.board.borders[source] if self.owner[each] in team)
        return self.joined_to(source)

    def joined_to(self, source: str) -> Iterator[str]:
        """The territories linked to the source through its team's land, nearest first."""
        owner, borders, team = self.owner, self.board.borders, self.friends_of(source)
        joined = walk([source], lambda at: [each for each in borders[at] if owner[each] in team])
        return islice(joined, 1, None)

    def strength_of(self, seat: Seat) -> tuple[int, int]:
        """The territories and the armies of the seat's side."""
        team = self.team_of(seat)
        return self.held_by(team), sum(map(self.armies_of, team))

    def by_strength(self, seats: Sequence[Seat]) -> list[Seat]:
        """Sorts seats by their team's territories, then its armies, then seat order."""

        def weakness(seat: Seat) -> tuple[int, ...]:
            held, armies = self.strength_of(seat)
            return -held, -armies, self.team_of(seat)[0], -self.held_by([seat]), seat

        return sorted(seats, key=weakness)

    def ranking(self) -> list[Seat]:
        """The seats, best first. One that resigned ranks low, however well its CPU did."""
        standing = [seat for seat in range(len(self.seats)) if seat not in self.fallen]
        # The winner need not be the strongest.
        ranked = sorted(
            self.by_strength(standing),
            key=lambda seat: (seat not in self.winners(), self.has_forfeited(seat)),
        )
        ranked += reversed(self.fallen)
        if self.options.teams is None:
            return ranked
        stayed = [seat for seat in ranked if seat not in self.resigned]
        teams = list(map(self.team_of, (*self.winners(), *stayed)))
        stayed.sort(key=lambda seat: teams.index(self.team_of(seat)))
        return stayed + [seat for seat in ranked if seat in self.resigned]
