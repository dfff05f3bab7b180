"""The exact outcomes of small blitzes, by the number of fighters and then of defenders."""

from engine.odds import roll_outcomes

MOST_FIGHTERS = 10
MOST_DEFENDERS = 18


def _tabulate() -> tuple[list[list[list[float]]], list[list[float]]]:
    counts = range(MOST_DEFENDERS + 1)
    ends = [[[0.0] * (fighters + 1) for _ in counts] for fighters in range(MOST_FIGHTERS + 1)]
    left = [[0.0 for _ in counts] for _ in ends]
    for fighters, row in enumerate(ends):
        for defenders in counts:
            if not fighters or not defenders:
                row[defenders][fighters], left[fighters][defenders] = 1.0, float(defenders)
                continue
            for lost, killed, share in roll_outcomes(min(fighters, 3), min(defenders, 2)):
                left[fighters][defenders] += share * left[fighters - lost][defenders - killed]
                for survivors, chance in enumerate(ends[fighters - lost][defenders - killed]):
                    row[defenders][survivors] += share * chance
    return ends, left


ENDS, LEFT = _tabulate()
"""The chance of each number of surviving fighters, and the defenders left on average."""
