import pytest

from tests.bot.harness.cups import CupNight


@pytest.fixture
def cup(club):
    return CupNight(club)
