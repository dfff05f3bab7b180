"""Corrections to the network's judgement under fog. `benchmarks/tune_fog.py` tunes them.

Thin land is hard to guard against what one cannot see, so armies, cards and safety count more.
They suit only the present weights, and more than two sides.
"""

from engine.cpu.planner.scenario import Leaning

LEANINGS = {
    "power": Leaning(0, 0.0, 0.26),
    "lead in power": Leaning(1, 0.0, 0.54),
    "lead in armies": Leaning(3, 0.0, 1.5),
    "lead in income": Leaning(4, 0.0, -0.37),
    "income": Leaning(6, 0.1, 0.7),
    "land": Leaning(8, 0.25, -1.19),
    "cards": Leaning(14, 0.6, 0.8),
    "bonus": Leaning(17, 0.05, 0.5),
    "largest stack": Leaning(32, 0.2, 0.16),
    "chance of a knock-out": Leaning(40, 0.0, 0.5),
    "pressure": Leaning(44, 0.4, 1.41),
    "chance of being knocked out": Leaning(46, 0.05, -1.0),
    "land within reach": Leaning(49, 0.2, -0.8),
}
