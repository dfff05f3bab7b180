import pytest

from bot.tables import team_talk
from bot.tables.model.durations import DAY
from bot.tables.model.objections import Objection
from bot.tables.model.talk import LONGEST_MESSAGE, MESSAGES_KEPT
from bot.tables.rules import moves
from bot.tables.rules.forgetting import forget
from engine.options import Options, Teams
from tests.bot.tables.bare_tables import refused


@pytest.fixture
async def pairs(bare):
    """Users 1 and 2 against 3 and 4."""
    await bare.start(4, Options(teams=Teams.TWO_OF_TWO))
    return bare


async def write(bare, user, text):
    await team_talk.write(bare.tables, bare.game_id, bare.caller(user), text)


async def read(bare, user):
    game = await bare.tables.view(bare.game_id, user)
    return [each.text for each in await team_talk.read(bare.tables, game, user)]


async def test_only_the_team_reads_it_and_nobody_who_has_resigned(pairs):
    await write(pairs, 1, "take Ohio")
    assert [await read(pairs, user) for user in (2, 3)] == [["take Ohio"], []]
    assert "Ohio" not in (await pairs.game()).table.model_dump_json()
    await pairs.ask(2, moves.resign)
    for user in (2, 5):
        with refused(Objection.NO_TEAM):
            await read(pairs, user)
    with refused(Objection.NO_LISTENER):
        await write(pairs, 1, "anyone?")


async def test_length_rate_and_number_are_limited(pairs):
    with refused(Objection.MESSAGE_TOO_LONG):
        await write(pairs, 1, "x" * (LONGEST_MESSAGE + 1))
    for number in range(MESSAGES_KEPT + 2):
        pairs.now += 5
        await write(pairs, 1, str(number))
    assert await read(pairs, 2) == [str(each + 2) for each in range(MESSAGES_KEPT)]
    with refused(Objection.TOO_OFTEN):
        for _ in range(21):
            await write(pairs, 3, "again")


async def test_it_goes_with_its_author_and_with_its_server(pairs):
    for user in (1, 2):
        await write(pairs, user, f"secret of {user}")
    await forget(pairs.tables, pairs.tables.database, 1)
    assert await read(pairs, 2) == ["secret of 2"]
    assert not any(b"secret of 1" in each.read_bytes() for each in pairs.path.parent.iterdir())
    await pairs.tables.removed_servers.left(1)
    pairs.now += 31 * DAY
    await pairs.tables.removed_servers.sweep()
    assert not await pairs.tables.database.fetch("SELECT 1 FROM team_messages")
