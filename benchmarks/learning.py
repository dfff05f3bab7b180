"""How long the guided game takes naive players, and which lessons they meet.

python benchmarks/learning.py [GAMES]
"""

import sys
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from random import Random
from statistics import median, quantiles

from bot.tables.rules import learning
from bot.words.lessons import Lesson, lesson_for
from engine import actions, choices
from engine.play import play
from engine.position import Phase
from engine.setup import start
from engine.view import View, view
from maps import load_builtin

TAPS = {
    actions.Place: 2,
    actions.Trade: 2,
    actions.Blitz: 2,
    actions.Occupy: 1,
    actions.Fortify: 4,
    actions.EndTurn: 1,
}
"""In chat, with a pick from a menu as one tap."""
SECONDS_A_TAP, SECONDS_A_LESSON, SECONDS_A_CPU_TURN = 3, 6, 2
"""Assumed, not measured on people."""


@dataclass(frozen=True)
class Naive:
    """Places everything at once, and blitzes wherever the odds shown are good enough."""

    least_chance: float
    at_random: bool = True
    """If not, it takes the first entry of each menu."""
    attack_share: float = 1
    """Of its turns, those in which it attacks at all."""
    stops_at_one: bool = False

    def move(self, seen: View, rng: Random, *, attacks: bool) -> actions.Action:
        if seen.move_in:
            return actions.Occupy(None)
        if seen.phase is Phase.REINFORCE:
            if seen.may_trade and seen.sets():
                return actions.Trade(None)
            front = [each for each in choices.placements(seen) if choices.threat(seen, each)]
            return actions.Place(rng.choice(front) if self.at_random else front[0], None)
        good = [each for each in choices.attacks(seen) if each.chance >= self.least_chance]
        if attacks and good and not (self.stops_at_one and seen.conquered):
            attack = rng.choice(good) if self.at_random else good[0]
            return actions.Blitz(attack.source, attack.target)
        for source in choices.fortify_sources(seen)[:1]:
            if lesson_for(seen) is Lesson.FORTIFY:
                return actions.Fortify(source, choices.fortify_targets(seen, source)[0], None)
        return actions.EndTurn()


PLAYERS = {
    "top of each menu, attacks from 65%": Naive(0.65, at_random=False),
    "at random, attacks from 65%": Naive(0.65),
    "at random, attacks from 30%": Naive(0.3),
    "at random, one conquest a turn": Naive(0.5, stops_at_one=True),
    "at random, no attack in one turn of four": Naive(0.65, attack_share=0.75),
}


@dataclass
class Played:
    turns: int = 0
    taps: int = 0
    won: bool = False
    met: set[Lesson] = field(default_factory=set)

    @property
    def minutes(self) -> float:
        reading, waiting = SECONDS_A_LESSON * len(self.met), SECONDS_A_CPU_TURN * self.turns
        return (SECONDS_A_TAP * self.taps + reading + waiting) / 60


@cache
def seed_of(number: int) -> str:
    return learning.seed_for(load_builtin(learning.MAP_ID).board, str(number))


def play_game(player: Naive, number: int) -> Played:
    board, rng, played = load_builtin(learning.MAP_ID).board, Random(number), Played()
    state, _ = start(board, learning.OPTIONS, learning.PLAYERS, seed_of(number))
    while state.phase is not Phase.OVER:
        played.turns += 1
        attacks = rng.random() < player.attack_share
        while state.seat == 0 and state.phase is not Phase.OVER:
            seen = view(state, 0)
            action = player.move(seen, rng, attacks=attacks)
            aims = {False, isinstance(action, actions.Blitz)}
            played.met.update(filter(None, (lesson_for(seen, aiming=each) for each in aims)))
            played.taps += TAPS[type(action)]
            play(state, 0, action)
        for action in learning.rivals_turn(state, rng):
            play(state, 1, action)
    played.won = state.winner == 0
    return played


def main(count: int) -> None:
    for name, player in PLAYERS.items():
        games = [play_game(player, number) for number in range(count)]
        print(f"{name}: wins {sum(each.won for each in games) / count:.0%}")
        for figure in ("turns", "taps", "minutes"):
            values = [getattr(each, figure) for each in games]
            low, *_, high = quantiles(values, n=10)
            print(f"  {figure}: median {median(values):.1f}, 8 in 10 from {low:.1f} to {high:.1f}")
        met = Counter(lesson for each in games for lesson in each.met)
        print("  " + ", ".join(f"{each} {met[each] / count:.0%}" for each in Lesson if met[each]))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
