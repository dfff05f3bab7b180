import re
import threading

import discord
import pytest

from bot.tables.model.table import Status
from bot.tables.rules import learning
from bot.tables.rules.learning import LEFT_AFTER
from engine.options import Level
from engine.record import verify

OFFER = "Learn in 5 minutes"


def lesson(board):
    return next(iter(re.findall(r"> 🎓 (.*)", board.text)), "")


async def take_one_territory(club):
    """With taps alone, by the first entry of each menu."""
    while not (await club.game()).state.conquered:
        await club.pick(club.ada, "Choose an attack", "")
        await club.tap(club.ada, "Blitz")
    if (await club.game()).state.move_in:
        await club.tap(club.ada, "All")


async def test_a_newcomer_is_taught_each_rule_and_trades_a_set(club):
    await club.type(club.ada, "learn")
    game = await club.game()
    assert [each.cpu for each in game.table.entrants] == [None, Level.EASY]
    assert (game.table.rated, game.table.turn_seconds) == (False, None)

    read = []
    while (game := await club.game()).is_open:
        read.append(lesson(club.board))
        if game.state.round == 4:
            await club.tap(club.ada, "Trade for", await club.tap(club.ada, "Trade"))
        await club.pick(club.ada, "Place", "")
        await club.tap(club.ada, "All")
        read.append(lesson(club.board))
        await take_one_territory(club)
        read.append(lesson(club.board))
        await club.tap(club.ada, "End turn")
        await club.let_cpus_play()
        if game.state.round == 2:
            await club.restart()

    topics = dict.fromkeys(re.findall(r"^\*\*([\w ]+):", "\n".join(read), re.MULTILINE))
    assert list(topics) == ["Placing", "Attacking", "Regions", "Fortifying", "Cards", "Final turn"]
    assert "That was the guided game" in club.board.text
    assert await club.bot.tables.ratings.tallies(club.guild.id, club.ada.id) == {}
    verify((await club.bot.tables.record(game)).to_json())


async def test_each_step_of_a_first_turn_has_its_own_lesson(club):
    await club.type(club.ada, "learn")
    [mark] = re.findall(r"(\S+) \*\*Ada's turn", club.board.text)
    assert f"your land is marked {mark}" in lesson(club.board)
    await club.pick(club.ada, "Place", "")
    await club.tap(club.ada, "All")
    await club.tap(club.ada, "Fortify")
    assert lesson(club.board).startswith("**Fortifying")
    await club.tap(club.ada, "Back")
    await club.pick(club.ada, "Choose an attack", "")
    assert "The defender wins ties" in lesson(club.board)


async def test_the_lesson_follows_an_undo_and_a_typed_turn(club):
    await club.type(club.ada, "learn")
    first = lesson(club.board)
    await club.type(club.ada, "place", territory=re.search(r"on \*\*(\w+)", first)[1])
    assert lesson(club.board).startswith("**Attacking")
    await club.tap(club.ada, "Undo")
    assert lesson(club.board) == first

    await club.play_rounds(1)
    assert lesson(club.board).startswith("**Regions")


async def test_only_a_first_lobby_offers_it_and_one_tap_starts_it(club):
    await club.type(club.ada, "new", map="usa", fog=True, cpus=3, turn_time="5m", hints=False)
    await club.tap(club.ada, OFFER)
    game = await club.game()
    assert (game.map.id, game.is_fogged, len(game.table.entrants)) == ("duel", False, 2)
    assert lesson(club.board).startswith("**Placing")
    assert "Hint" in club.board.buttons

    await club.type(club.ada, "new", map="duel")
    assert (await club.game()).status is Status.LOBBY
    assert OFFER not in club.boards()[-1].buttons


@pytest.mark.parametrize(("rounds", "threads"), [(0, 0), (1, 1)])
async def test_it_replaces_a_game_against_cpus_only_before_a_turn_is_played(club, rounds, threads):
    await club.start(club.ada, cpus=1, map="duel")
    await club.play_rounds(rounds)
    await club.type(club.ada, "learn")
    assert len(club.channel.threads) == threads
    assert (await club.game()).table.guided == (not threads)


async def test_its_rematch_is_an_open_lobby_that_another_guided_game_replaces(club):
    await club.type(club.ada, "learn")
    await club.tap(club.ada, "End the game", await club.type(club.ada, "abandon"))
    await club.tap(club.ada, "Rematch")
    assert not (await club.game()).table.closed
    await club.type(club.ada, "learn")
    assert (await club.game()).table.guided
    assert club.channel.threads == []


async def test_a_second_learn_shows_the_same_game(club):
    await club.type(club.ada, "learn")
    game = await club.game()
    await club.type(club.ada, "learn")
    assert (await club.game()).state == game.state
    assert lesson(club.board).startswith("**Placing")

    other = club.guild.create_text_channel("other")
    answer = await club.type(club.ada, "learn", channel=other)
    assert answer.private
    assert f"<#{club.channel.id}>" in answer.text
    assert await club.game(other) is None


@pytest.mark.parametrize("second_deal_takes", [0, 0.3])
async def test_two_at_the_same_moment_start_one_game(club, monkeypatch, second_deal_takes):
    delays, seed_for = [second_deal_takes, 0], learning.seed_for

    def dealt_slowly(*arguments):
        threading.Event().wait(delays.pop())
        return seed_for(*arguments)

    monkeypatch.setattr(learning, "seed_for", dealt_slowly)
    await club.together(club.typing(club.ada, "learn"), club.typing(club.ada, "learn"))
    assert len(await club.bot.tables.open_games_of(club.ada.id)) == 1
    assert lesson(club.board).startswith("**Placing")


@pytest.mark.parametrize("started", [False, True])
async def test_it_takes_a_thread_where_others_are_playing(club, started):
    await club.type(club.ada, "new", map="duel")
    await club.type(club.bob, "join")
    if started:
        await club.type(club.ada, "start")
    before = await club.game()
    await club.type(club.ada, "learn")

    [thread] = club.channel.threads
    [board] = club.boards(thread)
    assert lesson(board).startswith("**Placing")
    assert club.said(f"your guided game is in <#{thread.id}>")
    assert (await club.game()).table == before.table

    refused = await club.type(club.bob, "learn", channel=thread)
    assert "`/learn` in another channel" in refused.text


async def test_without_threads_a_busy_channel_is_refused(club):
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = club.guild.create_text_channel(
        "strict", overwrites={club.guild.default_role: no_threads}
    )
    await club.type(club.ada, "new", map="duel", channel=channel)
    refused = await club.type(club.bob, "learn", channel=channel)
    assert "`/learn` in another channel" in refused.text


async def test_a_guided_game_that_was_left_gives_up_its_channel(club):
    await club.type(club.ada, "learn")
    assert "already has a game" in (await club.type(club.bob, "new", map="duel")).text
    await club.wait(LEFT_AFTER)
    await club.type(club.bob, "new", map="duel")
    assert (await club.game()).table.host_id == club.bob.id
    assert await club.bot.tables.open_games_of(club.ada.id) == []


async def test_hint_is_a_button_only_where_hints_are_allowed(club):
    await club.start(club.ada, cpus=1, map="duel")
    assert lesson(club.board) == ""
    close_up = await club.tap(club.ada, "Play close up")
    hint = await club.tap(club.ada, "Hint", close_up)
    assert hint.private
    assert "The expert CPU would" in hint.text
    assert close_up.files

    await club.tap(club.ada, "Turn hints off", hint)
    assert "Hint" not in club.board.buttons
