"""Boards and positions in one line each, so that a test states its position at a glance.

    position("red: ohio 4, indiana 1 +3 [foot horse@ohio wild] | blue: kentucky 2", dice=[6, 1])

The first seat is on turn. `+3` is armies in hand, and makes it the reinforce phase. Cards stand in
brackets. Territories that are not named are the last seat's, with one army or with `rest N`.
Dice are listed as they are rolled: the attacker's, then the defender's.
"""

import re
from dataclasses import dataclass, field

import pytest

from engine.board import Board, Region, Territory
from engine.cards import Card, Symbol
from engine.chance import Stream
from engine.options import Options, Player, Setup
from engine.play import play
from engine.position import Phase
from engine.refusal import Refusal
from engine.setup import start
from engine.snapshot import state_to_json
from engine.state import State
from engine.view import view

RED, BLUE, GREEN = 0, 1, 2


def sketch(regions, borders):
    """`sketch("north 2: a b | south 1: c", "a-b b>c")`, where `>` is a one-way border."""
    bonuses, homes = [], {}
    for part in regions.split("|"):
        heading, members = part.split(":")
        name, bonus = heading.split()
        bonuses.append(Region(name, name.title(), int(bonus)))
        homes |= dict.fromkeys(members.split(), name)
    neighbours = {territory: [] for territory in homes}
    for chain in borders.split():
        stops = re.split("([->])", chain)
        for here, link, there in zip(stops[::2], stops[1::2], stops[2::2], strict=False):
            neighbours[here].append(there)
            if link == "-":
                neighbours[there].append(here)
    territories = (
        Territory(each, each.title(), region, tuple(neighbours[each]))
        for each, region in homes.items()
    )
    return Board("sketch", bonuses, territories)


BOARD = sketch(
    "lakes 2: ohio indiana michigan illinois"
    " | south 3: kentucky tennessee georgia florida"
    " | west 1: utah nevada oregon hawaii",
    "ohio-indiana-michigan-ohio-kentucky-indiana-illinois-utah-nevada-oregon-hawaii"
    " kentucky-tennessee-georgia-florida",
)


def grid(width, height):
    """Squares that border their four neighbours, with each column a region."""
    cells = [[f"x{x}y{y}" for y in range(height)] for x in range(width)]
    regions = " | ".join(f"column{x} 3: {' '.join(column)}" for x, column in enumerate(cells))
    return sketch(regions, " ".join("-".join(line) for line in [*cells, *zip(*cells, strict=True)]))


def cards(text):
    parts = (word.partition("@") for word in text.split())
    return tuple(Card(Symbol(symbol), territory or None) for symbol, _, territory in parts)


@dataclass
class ScriptedDice(Stream):
    faces: tuple = field(default=())

    def dice(self, count):
        rolled = self.faces[self.used : self.used + count]
        assert len(rolled) == count, "the test scripted too few dice"
        self.used += count
        return tuple(sorted(rolled, reverse=True))


@dataclass
class Game:
    state: State
    events: list

    def play(self, *actions, seat=None):
        """Plays for the seat on turn, and returns what the last action caused."""
        for action in actions:
            caused = play(self.state, self.state.seat if seat is None else seat, action)
            self.events += caused
        return caused

    def refuses(self, action, seat=None):
        """The reason, once it is certain that nothing changed."""
        return self.refusal(action, seat).reason

    def refusal(self, action, seat=None):
        before = state_to_json(self.state)
        with pytest.raises(Refusal) as raised:
            self.play(action, seat=seat)
        assert state_to_json(self.state) == before
        return raised.value

    def armies(self, *territories):
        return tuple(self.state.armies[each] for each in territories)

    def of_kind(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def view(self):
        return view(self.state, self.state.seat)


def new_game(seats=2, *, setup=Setup.QUICK, rules="classic", board=BOARD, seed="seed", **options):
    """`seats` is a number of people, or a list of levels with None for a person."""
    levels = [None] * seats if isinstance(seats, int) else seats
    players = [Player(f"Seat {index}", level) for index, level in enumerate(levels)]
    chosen = Options.from_json({"rules": rules, "setup": setup, **options})
    return Game(*start(board, chosen, players, seed))


def position(text, *, dice=None, cpus=None, sets_traded=0, **settings):
    parts = [part.split(":") for part in text.split("|")]
    state = new_game(cpus or len(parts), setup=Setup.CLAIM, **settings).state
    rest = re.search(r"\brest (\d+)", text)
    state.owner = dict.fromkeys(state.owner, len(parts) - 1)
    state.armies = dict.fromkeys(state.owner, int(rest[1]) if rest else 1)
    for seat, (_, holdings) in enumerate(parts):
        state.hands[seat] = list(cards(" ".join(re.findall(r"\[(.*)]", holdings))))
        state.reserve[seat] = sum(map(int, re.findall(r"\+(\d+)", holdings)))
        for territory, armies in re.findall(r"(\w+) (\d+)", holdings):
            if territory != "rest":
                assert territory in state.owner, f"the board has no {territory}"
                state.owner[territory], state.armies[territory] = seat, int(armies)
    state.phase = Phase.REINFORCE if state.in_hand else Phase.ATTACK
    state.round = state.turn = 1
    state.sets_traded = sets_traded
    if dice is not None:
        state.dice = ScriptedDice(state.seed, "dice", faces=tuple(dice))
    return Game(state, [])
