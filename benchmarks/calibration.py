"""Compares the model's chances with how often sides won, in games that training never saw.

python benchmarks/calibration.py [--games N] [--jobs N] [--cache FILE]
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from functools import partial
from math import log
from pathlib import Path

import numpy as np
from league import TRAINING_MAPS, UNSEEN_MAPS, Game, play_game, play_games

from engine.prospects import win_chances

MAPS = TRAINING_MAPS + UNSEEN_MAPS * (len(TRAINING_MAPS) // len(UNSEEN_MAPS))
"""Half of the games are on the maps that training never played."""
TENTHS = 10
Z_95 = 1.96


@dataclass(frozen=True)
class Tally:
    """One game's forecasts: one for each side that was still in, as each turn began."""

    by_tenth: np.ndarray
    """Their number, the sum of their chances, and how many came true."""
    turns: int
    log_loss: float
    even_log_loss: float
    is_unseen_map: bool
    players: tuple[str, ...]
    was_stopped: bool


def tally(game: Game) -> Tally:
    by_tenth, log_loss, even = np.zeros((TENTHS, 3)), 0.0, 0.0
    for position in game.positions:
        chances = win_chances(position)
        sides = [side for side in position.sides() if not all(map(position.is_out, side))]
        for side in sides:
            chance = chances[side[0]]
            by_tenth[min(int(chance * TENTHS), TENTHS - 1)] += 1, chance, game.winner in side
        log_loss -= log(chances[game.winner])
        even += log(len(sides))
    facts = game.map_name in UNSEEN_MAPS, game.players, game.was_stopped
    return Tally(by_tenth, len(game.positions), log_loss, even, *facts)


def gaps(tallies: list[Tally]) -> tuple[np.ndarray, ...]:
    """By tenth: forecasts, their mean, the share that won, and the gap's 95% margin.

    The margin counts games, not forecasts, since those of one game share a result.
    """
    counts, said, won = np.array([each.by_tenth for each in tallies]).transpose(2, 0, 1)
    total = np.maximum(counts.sum(axis=0), 1)
    gap = (won - said).sum(axis=0) / total
    margin = Z_95 * np.sqrt(((won - said - gap * counts) ** 2).sum(axis=0)) / total
    return counts.sum(axis=0), said.sum(axis=0) / total, won.sum(axis=0) / total, margin


def report(tallies: list[Tally]) -> None:
    print("tenth        forecasts  mean chance     won    gap   margin")
    for tenth, (count, said, won, margin) in enumerate(zip(*gaps(tallies), strict=True)):
        print(
            f"{10 * tenth:2} to {10 * tenth + 10:3}% {count:11,.0f} {said:12.1%} {won:7.1%}"
            f" {100 * (won - said):+6.1f} {100 * margin:8.1f}"
        )
    parts = {
        "all": tallies,
        "on unseen maps": [each for each in tallies if each.is_unseen_map],
        "with an expert": [each for each in tallies if "expert" in each.players],
    }
    for name, part in ((name, part) for name, part in parts.items() if part):
        _, said, won, margins = gaps(part)
        worst, turns = np.abs(won - said).argmax(), sum(each.turns for each in part)
        print(
            f"{name}: {len(part):,} games, largest gap {100 * (won - said)[worst]:+.1f}"
            f" ± {100 * margins[worst]:.1f}, log loss {sum(e.log_loss for e in part) / turns:.3f}"
            f" (even chances {sum(e.even_log_loss for e in part) / turns:.3f})"
        )
    seats = Counter(player for each in tallies for player in each.players)
    print("seats:", ", ".join(f"{name} {count:,}" for name, count in seats.most_common()))
    print("stopped early:", sum(each.was_stopped for each in tallies))


def main() -> None:
    parser = argparse.ArgumentParser(description="Checks the chances that a review shows.")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--cache", type=Path, help="keeps the games, to check another model on")
    args = parser.parse_args()
    if args.games < 1 or args.jobs < 1:
        parser.error("--games and --jobs must be 1 or more")
    game = partial(play_game, maps=MAPS, turns_kept=1.0, moves_kept=0.0)
    seeds = [f"calibration/{number}" for number in range(args.games)]
    report(list(map(tally, play_games(game, seeds, args.jobs, args.cache))))


if __name__ == "__main__":
    main()
