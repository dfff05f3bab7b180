from functools import partial
from itertools import product

import pytest
from hypothesis import seed, settings
from hypothesis.stateful import run_state_machine_as_test

from engine.options import Setup
from tests.bot.tables.random_play import SETTINGS, RandomPlay

SEED = 100
OPENINGS = list(product(Setup, (False, True)))
"""So short a run would miss some of these if they were drawn like the other options."""


@pytest.mark.parametrize(("setup", "fog"), OPENINGS)
def test_whatever_happens_a_game_goes_on_or_ends_and_its_record_verifies(setup, fog):
    machine = partial(RandomPlay, ["duel", "usa"], setup=setup, fog=fog)
    quick = settings(SETTINGS, max_examples=6, stateful_step_count=20)
    run_state_machine_as_test(seed(SEED + OPENINGS.index((setup, fog)))(machine), settings=quick)
