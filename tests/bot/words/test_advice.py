from dataclasses import replace

import pytest

from bot.words import review as review_words
from bot.words.advice import hint
from engine.cpu.advice import Aim, Plan, PlannedAttack, PlannedChain
from engine.review import review
from tests.engine.positions import position
from tests.engine.records import played


@pytest.mark.parametrize(
    ("how", "told"),
    [
        ({}, "Blitz Ohio → **Indiana** (25%)."),
        (
            {"rolls_singly": True},
            "Blitz Ohio → **Indiana** (25%). "
            "Safer: take one roll at a time, and stop if it goes badly.",
        ),
        ({"stays": True}, "Blitz Ohio → **Indiana** (25%). Move in as few as you may."),
        ({"keep": 3}, "Attack Ohio → **Indiana** to wear it down, and stop with 3 left at home."),
    ],
)
def test_a_hint_says_how_the_expert_would_fight(how, told):
    view = position("0: ohio 6 | 1: indiana 7, rest 1").view()
    chain = PlannedChain(Aim.GROUND, (PlannedAttack("ohio", "indiana", 0.25),), 0.25, **how)
    assert hint(view, Plan(chains=(chain,)))[0] == f"1. {told}"


def test_a_hint_says_only_once_to_roll_singly():
    view = position("0: ohio 6 | 1: indiana 7, rest 1").view()
    attacks = (PlannedAttack("ohio", "indiana", 0.25),)
    chains = (
        PlannedChain(Aim.GROUND, attacks, 0.25, rolls_singly=it) for it in (False, True, True)
    )
    steps = hint(view, Plan(chains=tuple(chains)))
    assert ["Safer" in each for each in steps] == [False, True, False, False]


def test_a_turning_point_names_whose_chance_the_mover_changed():
    swing = review(played()).turning_points[0]
    mover = swing.turn.start.seat
    other = swing.turn.start.enemies_of(mover)[0]
    own, others = (
        review_words.turning_point(1, replace(swing, seat=seat))[-1] for seat in (mover, other)
    )
    assert own.startswith("Dice ")
    assert others.startswith(f"For {swing.turn.start.seats[other].name}: dice ")
