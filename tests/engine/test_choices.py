"""Menus offer every legal move, and no other."""

from itertools import islice, product
from random import Random

from engine import choices
from engine.actions import Attack, Fortify, Place
from engine.options import Level, Options, Player, Setup
from engine.play import play
from engine.refusal import Refusal
from engine.setup import start
from engine.simulation import cpu_moves
from engine.view import view
from maps import load_builtin


def is_legal(state, action):
    try:
        play(state.copy(), state.seat, action)
    except Refusal:
        return False
    return True


def test_the_choices_offered_are_exactly_the_legal_ones():
    board = load_builtin("usa").board
    players = [Player(name, Level.NORMAL) for name in "abc"]
    state, _ = start(board, Options("classic", Setup.CLAIM), players, "choices")
    phases = set()
    for _ in islice(cpu_moves(state, Random(1)), 0, 320, 7):
        seen = view(state, state.seat)
        phases.add(seen.phase)
        assert set(choices.placements(seen)) == {
            each for each in board.territories if is_legal(state, Place(each))
        }
        own = state.territories_of(state.seat)
        assert {(each.source, each.target) for each in choices.attacks(seen)} == {
            (source, target)
            for source in own
            for target in board.borders[source]
            if is_legal(state, Attack(source, target))
        }
        assert {
            (source, target)
            for source in choices.fortify_sources(seen)
            for target in choices.fortify_targets(seen, source)
        } == {pair for pair in product(own, own) if is_legal(state, Fortify(*pair))}
    assert len(phases) == 5
