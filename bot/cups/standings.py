"""The table of a round robin or a Swiss cup, with its tie-breaks."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations, permutations, product

from bot.cups.model import Cup, Format, Outcome


@dataclass(frozen=True, slots=True)
class Standing:
    seed: int
    points: int
    tie_breaks: tuple[int, int]
    """Strength and head to head in a Swiss cup, and the other way round in a round robin.

    Head to head is how often they finished ahead of a player who has the same points. Strength is
    the points of those they met (Swiss), or of those they finished ahead of (round robin).
    """


def points(cup: Cup) -> Counter[int]:
    """One for a win. A bye counts in a Swiss cup only, since in a round robin all get one."""
    results = (each.result for each in cup.matches if each.result)
    return Counter(
        each.winner
        for each in results
        if each.winner is not None
        and (each.outcome is not Outcome.BYE or cup.rules.format is Format.SWISS)
    )


def standings(cup: Cup) -> list[Standing]:
    """Best first. Those who have left come last."""
    scored, is_swiss = points(cup), cup.rules.format is Format.SWISS
    head_to_head: Counter[int] = Counter()
    strength: Counter[int] = Counter()
    for match in cup.matches:
        if match.result is None:
            continue
        ranks = combinations(match.result.ranks, 2)
        ahead = [pair for better, worse in ranks for pair in product(better, worse)]
        head_to_head.update(one for one, other in ahead if scored[one] == scored[other])
        for one, other in permutations(match.players, 2) if is_swiss else ahead:
            strength[one] += scored[other]

    first, second = (strength, head_to_head) if is_swiss else (head_to_head, strength)
    rows = [Standing(at, scored[at], (first[at], second[at])) for at in range(len(cup.players))]
    # The sort is stable, so the seeding breaks the last tie.
    return sorted(
        rows,
        key=lambda row: (not cup.players[row.seed].has_left, row.points, row.tie_breaks),
        reverse=True,
    )
