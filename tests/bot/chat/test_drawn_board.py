import asyncio
from dataclasses import replace

import pytest

from bot.chat.messages.controls import NO_CHOICE
from bot.chat.screens import board, phases
from bot.chat.screens.console import Console
from bot.words import languages
from tests.bot.tables.concurrency.test_painter import until_apart
from tests.bot.tables.conftest import bare as bare


def as_sent(post):
    return post.for_sending()["view"].to_components(), post.uploads


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_the_drawing_process_makes_the_board_that_the_bot_itself_would(bare, language):
    await bare.start()
    tables = bare.tables
    game = await tables.view(bare.game_id)
    with languages.speaking(language):
        controls = phases.controls(Console(game, game.view(), NO_CHOICE))
        in_a_thread = await board.live(tables, game)
    running = asyncio.create_task(tables.painter.run_forever())
    with languages.speaking(language):
        process = await until_apart(tables.painter)
        apart = await board.live(tables, game)
        assert await until_apart(tables.painter) == process
    running.cancel()
    await asyncio.wait([running])

    assert as_sent(apart) == as_sent(in_a_thread)
    assert as_sent(apart)[0][1 : 1 + len(controls)] == [
        each.to_component_dict() for each in controls
    ]
    marked, _ = as_sent(replace(apart, marks=[7, 8, 9]))
    assert [each["id"] for each in marked[:3]] == [7, 8, 9]
