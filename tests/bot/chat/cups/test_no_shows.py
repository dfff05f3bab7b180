"""Players who never turn up, and what the others are told of walkovers."""

from bot.cups import progress
from bot.cups.model import Format, Outcome, Result
from bot.tables.model.durations import HOUR
from tests.bot.cups import paper_cups


async def test_a_player_who_misses_two_games_in_a_row_is_dropped_for_all_to_see(club, cup):
    await cup.start(4, format="round_robin", turn_time="1h", missed_turns=1)
    assert "misses two games in a row" in (await club.tap(club.sam, "How it", cup.live)).text
    vanished = cup.player("P1")
    for _ in range(2):
        assert not club.said("is out of")
        for names, thread in (await cup.running()).items():
            if "P1" not in names:
                await cup.resign(cup.player(names[0]), thread)
        await club.wait(HOUR + 60)
        await club.wait(0)
    [notice] = club.said("is out of **Spring Cup**, after two games in a row without a move")
    assert f"<@{vanished.id}>" in notice.text
    assert [each["left"] for each in (await cup.export())["players"]] == [True, False, False, False]
    [names] = await cup.running()
    assert "P1" not in names


def left_after(rounds, players=6):
    """In each of `rounds` seed 0 is a no-show (n), moves (m), or never gets a turn (-)."""
    cup = paper_cups.started(Format.ROUND_ROBIN, players)
    for did in rounds:
        for match in cup.live_matches():
            own = [0] if 0 in match.players else []
            result = Result(outcome=Outcome.FORFEIT, winner=max(match.players))
            result.no_shows, result.movers = own * (did == "n"), own * (did == "m")
            progress.decide(cup, match, result)
        progress.advance(cup, 0)
    return cup.players[0].has_left


def test_only_a_move_clears_a_no_show_and_nobody_is_dropped_after_the_last_round():
    assert left_after("nn")
    assert left_after("n-n")
    assert not left_after("nmnm")
    assert not left_after("mmmnn")


async def test_a_walkover_is_called_one_wherever_the_game_is_named(club, cup):
    await cup.start(3)
    [thread] = (await cup.running()).values()
    assert "Spring Cup · Island Duel" in (await club.type(club.sam, "lobbies")).text
    question = await club.type(cup.player("P2"), "resign", channel=thread)
    assert "The game ends at once. In the cup, P3 gets a walkover." in question.text
    await club.tap(cup.player("P2"), "Resign", question)
    await club.wait(0)
    assert club.said("with no winner. In the cup, P3 gets a walkover.", thread)
    assert "P3 gets a walkover" in (await club.type(club.sam, "lobbies")).text
    assert "a walkover against P2" in (await club.tap(cup.player("P3"), "My games", cup.live)).text
