from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.bot.tables.random_play import SETTINGS, RandomPlay


def test_whatever_happens_a_game_goes_on_or_ends_and_its_record_verifies():
    quick = settings(SETTINGS, max_examples=30, stateful_step_count=25, derandomize=True)
    run_state_machine_as_test(RandomPlay, settings=quick)
