from random import Random

import pytest

from bot.tables.rules import learning
from bot.words.lessons import Lesson, lesson_for, sentence
from engine import actions, choices
from engine.cards import is_set
from engine.cpu import choose
from engine.options import Goal, Level, Options, Player, Sets, Setup, Start, Teams
from engine.play import play
from engine.position import Phase
from engine.setup import draw_seat_order, start
from engine.simulation import cpu_moves
from engine.view import view
from maps import load_builtin

BOARD = load_builtin(learning.MAP_ID).board


def guided(base):
    return start(BOARD, learning.OPTIONS, learning.PLAYERS, learning.seed_for(BOARD, base))[0]


def lessons_met(state, decide, rounds=5):
    """Seat 0 plays by `decide`. Every lesson on the way must make a whole sentence."""
    met, rng = set(), Random(1)
    while state.phase is not Phase.OVER and state.round <= rounds:
        for seen in (view(state, 0), *([] if state.options.fog else [view(state, None)])):
            if lesson := lesson_for(seen):
                assert "{" not in sentence(seen, lesson)
                met.add(lesson)
        play(state, 0, decide(view(state, 0)))
        list(cpu_moves(state, rng))
    return met


@pytest.mark.parametrize("base", "abcd")
def test_the_learner_starts_and_draws_a_set_whatever_the_rival_draws(base):
    state = guided(base)
    assert draw_seat_order(learning.PLAYERS, state.seed)[0].cpu is None
    top = state.deck[::-1]
    for draws in ((0, 1, 2), (0, 1, 3), (0, 2, 3), (0, 2, 4)):
        assert is_set([top[each] for each in draws])
    assert max(choices.share_held(view(state, 0), 0, each) for each in BOARD.regions) == 0.8


def test_someone_who_never_attacks_and_loses_land_meets_all_five_topics():
    def passive(seen):
        is_placing = seen.phase is Phase.REINFORCE
        return actions.Place(choices.placements(seen)[0]) if is_placing else actions.EndTurn()

    state = guided("a")
    met = lessons_met(state, passive)
    assert state.held_by([0]) < 10
    assert met >= {Lesson.PLACE, Lesson.ATTACK, Lesson.REGIONS, Lesson.FORTIFY, Lesson.CARDS}


def test_the_rival_takes_one_territory_a_turn_however_weak_the_learner_is():
    state = guided("a")
    state.armies |= dict.fromkeys(state.territories_of(0), 1)
    play(state, 0, actions.Place(state.territories_of(0)[0]))
    play(state, 0, actions.EndTurn())
    for action in learning.rivals_turn(state, Random(1)):
        play(state, 1, action)
    assert (state.held_by([1]), state.seat, state.round) == (11, 0, 2)


@pytest.mark.parametrize(
    "options",
    [
        Options(setup=Setup.CLAIM, fog=True),
        Options(teams=Teams.TWO_OF_TWO, sets=Sets.NONE),
        Options(start=Start.BALANCED, goal=Goal.CAPITALS),
    ],
)
def test_any_game_has_lessons_for_its_first_round(options):
    seats = [Player("Ada"), *[Player("CPU", Level.EASY)] * 3]
    state, rng = start(BOARD, options, seats, "seed")[0], Random(1)
    met = lessons_met(state, lambda seen: choose(seen, Level.NORMAL, rng), rounds=1)
    assert met >= {Lesson.PLACE, Lesson.ATTACK}
    assert not met & {Lesson.CARDS, Lesson.EARN_CARD, Lesson.TRADE}
