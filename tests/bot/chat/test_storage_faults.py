"""A full disk, a locked database and a damaged game."""

import logging
import sqlite3
from contextlib import closing
from unittest.mock import AsyncMock, Mock

import pytest

from bot.running import restoring
from bot.tables.model.durations import DAY
from bot.tables.rules.forgetting import forget
from bot.tables.storage import backups, database


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 3000 | 1: indiana 3000")
    return club


def errors(caplog):
    found = [
        each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR
    ]
    caplog.clear()
    return found


def run_sql(club, statement, *values):
    with closing(sqlite3.connect(club.database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


async def test_on_a_full_disk_the_move_is_refused_and_the_game_is_as_it_was(duel, caplog):
    async def allow_pages(most):
        async with duel.bot.database.reading() as connection:
            await connection.execute_fetchall(f"PRAGMA max_page_count = {most}")

    before = await duel.game()
    await allow_pages(1)
    answer = await duel.type(duel.ada, "blitz", target="indiana")
    assert "storage is full" in answer.text
    assert await duel.game() == before
    [logged] = errors(caplog)
    assert f"(game {before.id}, move 0)" in logged
    await allow_pages(10**6)
    assert "🎲" in (await duel.type(duel.ada, "blitz", target="indiana")).text


async def test_while_the_database_is_locked_moves_are_refused_and_looking_works(
    club, caplog, monkeypatch
):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    await club.restart()
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 3")
    before = await club.game()
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "another program" in (await club.tap(club.ada, "End turn")).text
        assert "Your cards" in (await club.type(club.ada, "cards")).text
    assert await club.game() == before
    assert "locked" in errors(caplog)[0]
    await club.tap(club.ada, "End turn")
    assert await club.on_turn() is club.bob


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET state_json = substr(state_json, 1, 300) WHERE id = 1",
        "UPDATE games SET table_json = '[]' WHERE id = 1",
        "UPDATE games SET state_json = json_remove(state_json, '$.owner') WHERE id = 1",
        "UPDATE events SET event_json = 'x' WHERE game_id = 1",
        "UPDATE events SET event_json = json_set(event_json, '$.type', 'new') WHERE game_id = 1",
    ],
)
async def test_an_unreadable_game_is_set_aside_and_the_others_go_on(club, caplog, damage):
    other = club.guild.create_text_channel("other")
    await club.start(club.ada, club.bob)
    await club.type(club.ada, "new", channel=other, cpus=1, turn_time="1d")
    await club.type(club.ada, "start", channel=other)
    run_sql(club, damage)
    await club.wait(DAY)
    await club.wait(60)
    assert (await club.game(other)).state.missed == (0,)
    [logged] = errors(caplog)
    assert logged.startswith("game 1 cannot be read")
    assert backups.inspect(club.database).set_aside == [1]
    assert "set aside" in (await club.type(club.ada, "done")).text
    assert "1 game" in (await club.type(club.ada, "games")).text
    assert "Join" in (await club.type(club.ada, "new")).buttons


async def test_a_game_that_reads_again_is_back_at_the_next_start(duel, caplog):
    await duel.type(duel.ada, "attack", target="indiana")
    [(sound,)] = run_sql(duel, "SELECT state_json FROM games")
    run_sql(duel, "UPDATE games SET state_json = '{'")
    await duel.type(duel.ada, "done")
    run_sql(duel, "UPDATE games SET state_json = ?", sound)
    await duel.wait(3 * DAY)
    await duel.restart()
    await duel.wait(0)
    assert (await duel.on_turn(), await duel.time_left()) == (duel.ada, DAY)
    assert len(errors(caplog)) == 1


async def test_a_backup_of_a_live_database_restores_the_game_as_it_was(duel, tmp_path):
    backup = tmp_path / "backup.db"
    await duel.type(duel.ada, "attack", target="indiana")
    before = (await duel.game()).state
    backups.back_up(duel.database, backup)
    await duel.type(duel.ada, "blitz", target="indiana")
    after = (await duel.game()).state

    await duel.bot.close()
    assert backups.inspect(backups.restore(backup, duel.database)).games == 1
    await duel.restart()
    assert (await duel.game()).state == before
    await duel.type(duel.ada, "blitz", target="indiana")
    assert (await duel.game()).state == after


async def restore(club, backup, *, old_is_lost=False):
    await club.bot.close()
    kept = backups.restore(backup, club.database)
    if old_is_lost:
        kept.write_bytes(b"\0" * 8192)
    with club.env.time_context():
        since = await restoring.catch_up(club.database, kept, club.bot.tables.now)
    await club.restart()
    await club.wait(60)
    return since


async def test_after_a_restore_the_games_that_went_back_say_so_and_have_one_board(duel, tmp_path):
    quiet = duel.guild.create_text_channel("quiet")
    await duel.type(duel.ada, "new", channel=quiet)
    untouched = duel.boards(quiet)[0].id
    backups.back_up(duel.database, tmp_path / "backup.db")
    await duel.wait(600)
    await duel.type(duel.ada, "done")
    await duel.type(duel.ada, "new", thread=True)
    await restore(duel, tmp_path / "backup.db")
    [board] = duel.boards()
    assert "Ada" in board.text.splitlines()[0]
    assert duel.said("moves made since then are undone")
    assert [each.id for each in duel.boards(quiet)] == [untouched]
    await duel.type(duel.ada, "new", channel=duel.channel.threads[0])
    assert (await duel.game(duel.channel.threads[0])).id > 3


@pytest.mark.parametrize("old_is_lost", [False, True])
async def test_a_restore_brings_back_no_session_that_forgetme_deleted(duel, tmp_path, old_is_lost):
    token = await duel.bot.tables.web_keys.issue(duel.sam.id, 1, is_link=False)
    backups.back_up(duel.database, tmp_path / "backup.db")
    await forget(duel.bot.tables, duel.bot.database, duel.sam.id)
    await restore(duel, tmp_path / "backup.db", old_is_lost=old_is_lost)
    assert await duel.bot.tables.web_keys.find(token, is_link=False) is None


@pytest.mark.parametrize("old_is_lost", [False, True])
async def test_a_restore_repeats_forgetme_and_warns_of_a_public_seed(duel, tmp_path, old_is_lost):
    backups.back_up(duel.database, tmp_path / "backup.db")
    await duel.wait(600)
    for person in (duel.ada, duel.bob):
        await duel.tap(person, "End the game", await duel.type(person, "abandon"))
    await forget(duel.bot.tables, duel.bot.database, duel.bob.id)
    since = await restore(duel, tmp_path / "backup.db", old_is_lost=old_is_lost)
    assert (since is None) == old_is_lost
    assert (duel.bob.id in (await duel.game()).people()) == old_is_lost
    assert duel.said("are undone" if old_is_lost else "Its seed has been shown")


@pytest.mark.parametrize("old_is_lost", [False, True])
async def test_a_tap_on_a_game_lost_in_a_restore_says_so_and_retires_its_board(
    club, tmp_path, old_is_lost
):
    backups.back_up(club.database, tmp_path / "backup.db")
    await club.start(club.ada, club.bob)
    board = club.board
    await restore(club, tmp_path / "backup.db", old_is_lost=old_is_lost)
    await club.type(club.ada, "new", thread=True)
    assert "backup" in (await club.tap(club.ada, "My cards", board)).text
    assert "was lost" in board.text
    assert not board.buttons


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (sqlite3.OperationalError("disk I/O error"), "storage"),
        (sqlite3.OperationalError("attempt to write a readonly database"), "storage"),
        (TypeError("a bug"), "on my side"),
    ],
)
async def test_a_failed_save_is_not_blamed_on_a_full_disk(duel, monkeypatch, caplog, error, said):
    monkeypatch.setattr("bot.tables.storage.outbox.add", AsyncMock(side_effect=error))
    answer = await duel.type(duel.ada, "done")
    assert said in answer.text
    assert "full" not in answer.text
    assert str(error) in caplog.text
    caplog.clear()


@pytest.mark.parametrize("reader", ["state_from_json", "event_from_json"])
async def test_a_bug_in_reading_sets_no_game_aside(duel, monkeypatch, caplog, reader):
    await duel.type(duel.ada, "attack", target="indiana")
    await duel.restart()
    with monkeypatch.context() as broken:
        broken.setattr(
            f"bot.tables.storage.parsed_games.{reader}", Mock(side_effect=TypeError("a bug"))
        )
        assert "on my side" in (await duel.type(duel.ada, "log")).text
    assert len(errors(caplog)) == 1
    assert backups.inspect(duel.database).set_aside == []
    assert not (await duel.type(duel.ada, "done")).private
