"""A game's own thread: its name, its archiving, and its notice in the parent channel."""

import pytest

from bot.tables.model.durations import DAY, HOUR


@pytest.fixture
async def thread(club):
    await club.type(club.bob, "new", map="duel", thread=True)
    [thread] = club.channel.threads
    await club.type(club.ada, "join", channel=thread)
    return thread


def stored(club, thread):
    return club.env.backend.get_channel(thread.id)


def notices(club, thread):
    return club.said(f"<#{thread.id}>")


async def concede(club, thread):
    question = await club.type(club.bob, "concede", channel=thread)
    await club.tap(club.bob, "Concede", question)


async def test_the_name_and_the_notice_follow_the_game_and_a_day_later_it_is_archived(club, thread):
    [notice] = notices(club, thread)
    await club.type(club.bob, "start", channel=thread)
    assert stored(club, thread).name.startswith("Ada vs Bob · ")
    assert "**Ada vs Bob** is being played" in notice.text
    await club.restart()
    await concede(club, thread)
    assert "**Ada** wins" in notice.text
    await club.type(club.ada, "map", channel=thread)
    await club.wait(DAY - HOUR)
    assert not stored(club, thread).thread_metadata.archived
    await club.restart()
    await club.wait(HOUR)
    assert stored(club, thread).thread_metadata.archived
    assert len(notices(club, thread)) == 1


async def test_a_rematch_keeps_the_thread_open_until_a_day_after_its_own_end(club, thread):
    await club.type(club.bob, "start", channel=thread)
    await concede(club, thread)
    await club.tap(club.bob, "Rematch", club.boards(thread)[-1])
    await club.wait(DAY)
    assert not stored(club, thread).thread_metadata.archived
    await club.wait(6 * DAY)
    await club.wait(DAY)
    assert stored(club, thread).thread_metadata.archived
    assert "**Ada** wins" in notices(club, thread)[0].text


@pytest.mark.parametrize(("status", "is_retried"), [(429, True), (403, False)])
async def test_a_refused_rename_holds_nothing_up(club, thread, status, is_retried):
    club.env.inject_error("PATCH", f"/channels/{thread.id}", status=status, times=1)
    await club.type(club.bob, "start", channel=thread)
    await club.pass_turn(club.bob, thread)
    assert (await club.game(thread)).table.shut_out_at is None
    assert club.said(f"<@{club.ada.id}>, it's your", thread)
    await club.wait(60)
    assert stored(club, thread).name.startswith("Ada vs Bob") == is_retried


async def test_the_notice_of_a_deleted_thread_says_that_its_game_is_off(club, thread):
    await club.backstage("delete_channel", thread.id)
    await club.wait(0)
    assert "called off" in notices(club, thread)[0].text
    assert await club.bot.tables.store.due_games(float("inf")) == []
