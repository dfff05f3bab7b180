import logging

import pytest

from tests.bot.tables.bare_tables import BareTables


@pytest.fixture
async def bare(tmp_path, caplog, fixed_chance, seated_as_joined):
    """Fails the test on any error in the log."""
    bare = BareTables(tmp_path / "games.db")
    await bare.start_up()
    yield bare
    await bare.shut_down()
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []
