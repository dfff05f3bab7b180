"""Corrections to the network's judgement under fog, tuned with `benchmarks/tune_fog.py`.

Regions are hard to guard against what one cannot see, so cards and a force to strike count more.
They suit only the present weights, and more than two sides.
"""

from engine.cpu.planner.scenario import Leaning

LEANINGS = {
    "power": Leaning(0, 0.0, 0.26),
    "lead in power": Leaning(1, 0.0, 0.54),
    "lead in income": Leaning(4, 0.0, -0.37),
    "land": Leaning(8, 0.25, -1.19),
    "cards": Leaning(14, 0.6, 0.69),
    "bonus": Leaning(17, 0.05, -0.88),
    "largest stack": Leaning(32, 0.2, 0.16),
    "chance of a knock-out": Leaning(40, 0.0, 0.5),
    "pressure": Leaning(44, 0.4, 1.41),
}
