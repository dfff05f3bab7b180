import asyncio
import os

import pytest

from bot.tables.concurrency import painter as module
from bot.tables.concurrency.painter import Painter
from engine.options import Level, Options, Player
from engine.setup import start
from engine.view import view
from maps import load_builtin
from render import Scene, draw_board


def process_id(_):
    return str(os.getpid()).encode()


def die_away_from(_, home):
    return b"at home" if os.getpid() == home else os._exit(1)


def scene_on(game_map, seed):
    state, _ = start(game_map.board, Options(), [Player(name, Level.EASY) for name in "AB"], seed)
    return Scene(view(state, None), ("Ada", "Bob"))


async def until_apart(painter):
    """Returns the id of the process that draws."""
    async with asyncio.timeout(60):
        while (found := int(await painter.draw(process_id, load_builtin("duel")))) == os.getpid():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


@pytest.fixture
async def painter(monkeypatch):
    monkeypatch.setattr(module, "REST_SECONDS", 0)
    painter = Painter()
    running = asyncio.create_task(painter.run_forever())
    yield painter
    running.cancel()
    await asyncio.wait([running])


async def test_each_order_gets_its_own_picture_with_more_maps_than_are_kept(painter, monkeypatch):
    monkeypatch.setattr(module, "GROUNDS_KEPT", 1)
    before = await until_apart(painter)
    maps = [load_builtin(each) for each in ("duel", "usa", "usa", "duel")]
    orders = [(each, scene_on(each, str(seed))) for seed, each in enumerate(maps)]
    drawn = await asyncio.gather(*(painter.board(*order) for order in orders))
    assert drawn == [draw_board(*order, compact=True) for order in orders]
    assert await until_apart(painter) == before


async def test_a_process_that_dies_costs_no_picture_and_is_replaced(painter):
    before = await until_apart(painter)
    assert await painter.draw(die_away_from, load_builtin("duel"), os.getpid()) == b"at home"
    assert await until_apart(painter) != before
