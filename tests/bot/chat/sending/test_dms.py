"""What goes by DM, and what happens when Discord will not take one."""

import pytest

from bot.tables.model.durations import DAY
from bot.tables.storage.outbox import RETRY_SECONDS

OPENING_A_DM = ("POST", "/users/@me/channels")


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    return club


async def earn_a_card(club):
    await club.arrange("0: ohio 90")
    answer = await club.type(club.ada, "turn", orders="blitz indiana from ohio; done")
    assert not answer.private, answer.text


def dms_opened(club):
    return sum((each.method, each.path) == OPENING_A_DM for each in club.wire.requests)


async def test_notify_none_stops_every_dm_and_my_cards_still_works(duel):
    await duel.type(duel.ada, "notify", where="none")
    await earn_a_card(duel)
    await duel.wait(60)
    assert duel.dms(duel.ada) == []
    assert (await duel.tap(duel.ada, "My cards")).files


async def test_hands_can_be_turned_off_by_someone_who_keeps_their_pings(duel):
    panel = await duel.type(duel.ada, "notify", where="dm")
    await duel.tap(duel.ada, "No cards by DM", panel)
    await earn_a_card(duel)
    await duel.wait(DAY)
    [ping] = duel.dms(duel.ada)
    assert "our turn" in ping.text


async def test_a_dm_channel_is_opened_once_for_good(duel):
    await earn_a_card(duel)
    await duel.pass_turn(duel.bob)
    await duel.restart()
    await earn_a_card(duel)
    assert (len(duel.dms(duel.ada)), dms_opened(duel)) == (2, 1)


async def test_opening_dms_too_fast_is_not_taken_for_closed_dms(duel):
    duel.env.inject_error(*OPENING_A_DM, status=403, code=40003)
    await earn_a_card(duel)
    assert duel.dms(duel.ada) == []
    await duel.wait(RETRY_SECONDS[0])
    assert len(duel.dms(duel.ada)) == 1
    assert (await duel.game()).table.told_dms_closed == []


WAYS = [("channel", 1, 0), ("dm", 0, 1), ("both", 1, 1), ("none", 0, 0)]


def told(club, person, words):
    """How often by a ping in the channel, and how often by DM."""
    pings = [each for each in club.wire.requests if person.id in each.pinged]
    return (
        sum(words in " ".join(each.texts) for each in pings),
        sum(words in each.text for each in club.dms(person)),
    )


@pytest.mark.parametrize(("where", "in_channel", "by_dm"), WAYS)
async def test_the_end_of_a_game_is_told_as_each_person_chose(duel, where, in_channel, by_dm):
    await duel.type(duel.bob, "notify", where=where)
    await duel.wait(600)
    await duel.tap(duel.ada, "Concede", await duel.type(duel.ada, "concede"))
    assert told(duel, duel.bob, "**Bob** wins") == (in_channel, by_dm)
    assert told(duel, duel.ada, "wins") == (0, 0)


@pytest.mark.parametrize(("where", "in_channel", "by_dm"), WAYS)
async def test_a_lost_seat_is_told_as_its_person_chose(club, where, in_channel, by_dm):
    await club.start(club.ada, club.bob, turn_time="1h")
    await club.type(club.ada, "notify", where=where)
    while not (await club.game()).state.absent:
        if await club.on_turn() is club.bob:
            await club.pass_turn(club.bob)
        await club.wait(3600)
    assert told(club, club.ada, "That is a forfeit") == (in_channel, by_dm)


async def test_news_for_closed_dms_comes_in_the_channel(duel):
    await duel.type(duel.bob, "notify", where="dm")
    duel.close_dms(duel.bob)
    await duel.wait(600)
    await duel.tap(duel.ada, "Concede", await duel.type(duel.ada, "concede"))
    assert told(duel, duel.bob, "**Bob** wins") == (1, 0)
