from datetime import time

import pytest

from bot.tables.model.durations import DAY, HOUR, MINUTE
from bot.tables.model.messages import CallDue, News
from bot.tables.model.preferences import Notify, Preferences
from tests.bot.tables.bare_tables import NEW_YEAR, news_in


async def hand_to_user_2(bare, turn_seconds=HOUR, **preferences):
    """At midnight UTC. Returns the pings that this sends."""
    await bare.start(turn_seconds=turn_seconds)
    await bare.tables.set_preferences(2, Preferences(**preferences))
    await bare.pass_turn(1)
    return pings_in(await bare.wait())


def pings_in(messages):
    in_channel = [
        Notify.CHANNEL for each in messages if getattr(each, "ping_turn", None) is not None
    ]
    return in_channel + [Notify.DM for each in messages if isinstance(each, CallDue)]


@pytest.mark.parametrize(
    ("notify", "pings"),
    [("channel", ["channel"]), ("dm", ["dm"]), ("both", ["channel", "dm"]), ("none", [])],
)
async def test_a_turn_is_announced_where_its_person_chose(bare, notify, pings):
    assert await hand_to_user_2(bare, notify=notify) == pings


@pytest.mark.parametrize(("seconds", "pings"), [(119, []), (120, ["channel"])])
async def test_whoever_moved_within_two_minutes_is_not_pinged(bare, seconds, pings):
    await hand_to_user_2(bare)
    await bare.wait(seconds)
    await bare.pass_turn(2)
    assert pings_in(await bare.wait()) == pings


async def test_one_reminder_comes_with_a_quarter_of_the_time_left(bare):
    await hand_to_user_2(bare)
    assert await bare.wait(45 * MINUTE - 1) == []
    assert news_in(await bare.wait(1)) == [News.REMINDER]
    assert await bare.wait(14 * MINUTE) == []


async def test_a_ping_waits_for_the_end_of_quiet_hours_in_the_persons_zone(bare):
    assert await hand_to_user_2(bare, DAY, quiet=(time(22), time(8)), zone="Europe/Berlin") == []
    assert await bare.wait(7 * HOUR - 1) == []
    assert pings_in(await bare.wait(1)) == ["channel"]


async def test_a_turn_that_would_end_within_quiet_hours_is_announced_at_once(bare):
    assert await hand_to_user_2(bare, quiet=(time(22), time(8)), zone="UTC") == ["channel"]


async def test_a_reminder_comes_before_the_quiet_hours_in_which_it_would_fall(bare):
    await hand_to_user_2(bare, DAY, quiet=(time(17), time(23)), zone="UTC")
    assert (await bare.game()).wake_at == NEW_YEAR + 16 * HOUR + 45 * MINUTE
