"""Standings, walkovers and the organiser's powers, with results written in."""

from contextlib import suppress
from random import Random

import pytest

from bot.cups import export, progress, requests
from bot.cups.model import Cup, Format, Outcome, Result, Stage
from bot.cups.objections import CupObjection
from bot.cups.standings import standings
from bot.tables.model.table import Caller
from engine.refusal import Refusal
from tests.bot.cups.paper_cups import play_out, play_round, started
from tests.bot.tables.bare_tables import refused

ORGANISER = Caller(100, "Organiser", 0)


def with_upsets(*upsets):
    """The better seed wins, except in these games, each given as (winner, loser)."""
    return lambda players: sorted(players, reverse=tuple(sorted(players))[::-1] in upsets)


def table_of(cup):
    return [(each.seed, each.points, *each.tie_breaks) for each in standings(cup)]


def test_in_a_round_robin_the_game_between_two_who_are_level_decides():
    cup = play_out(started(Format.ROUND_ROBIN, 4), with_upsets((1, 0), (3, 1)))
    assert table_of(cup) == [(1, 2, 1, 3), (0, 2, 0, 2), (2, 1, 1, 1), (3, 1, 0, 2)]
    assert cup.winner == 1


def test_the_seeding_breaks_a_tie_that_nothing_else_does_and_a_round_robins_bye_scores_nothing():
    cup = play_out(started(Format.ROUND_ROBIN, 3), with_upsets((2, 0)))
    assert table_of(cup) == [(0, 1, 1, 1), (1, 1, 1, 1), (2, 1, 1, 1)]


def test_in_a_swiss_cup_a_bye_is_a_point_and_stronger_rivals_break_a_tie():
    cup = play_out(started(Format.SWISS, 3), with_upsets((2, 0)))
    assert [each.players for each in cup.matches] == [[0, 1], [2], [0, 2], [1]]
    assert table_of(cup) == [(2, 2, 1, 0), (0, 1, 3, 1), (1, 1, 1, 0)]


def test_a_knock_outs_game_waits_only_for_its_own_players():
    cup = started(Format.KNOCKOUT, 5)
    assert [(each.round, each.players) for each in cup.live_matches()] == [(1, [3, 4]), (2, [1, 2])]


def test_whoever_is_dropped_from_a_round_robin_gives_walkovers_and_ranks_last():
    cup = started(Format.ROUND_ROBIN, 4)
    play_round(cup)
    requests.drop(cup, ORGANISER, 1)
    progress.advance(cup, 0)
    play_out(cup)
    assert [each.result.outcome for each in cup.matches_of(0)][1:] == [Outcome.WALKOVER] * 2
    assert [row[:2] for row in table_of(cup)] == [(1, 3), (2, 2), (3, 0), (0, 1)]


def test_a_decided_game_can_be_restarted_until_its_winners_next_is_drawn():
    cup = started(Format.KNOCKOUT, 4)
    progress.give_to(cup, cup.matches[0], 3, Outcome.PLAYED)
    progress.advance(cup, 0)
    requests.restart(cup, ORGANISER, 1, None)
    assert not cup.is_out(0)
    play_round(cup)
    with refused(CupObjection.CUP_MOVED_ON):
        requests.restart(cup, ORGANISER, 4, None)


@pytest.mark.parametrize("kind", Format)
def test_whatever_befalls_its_games_a_cup_ends_and_nobody_who_left_plays_on(kind):
    for seed in range(60):
        chance = Random(seed)
        cup = started(kind, chance.randint(2, 11), chance.choice([2, 2, 3, 6]))
        for _ in range(1000):
            if not cup.is_open:
                break
            live = cup.live_matches()
            assert all(len(cup.contenders(each)) >= 2 for each in live)
            with suppress(Refusal):
                cup = _befall(cup, chance)
            progress.advance(cup, 0)
        assert cup.stage is Stage.FINISHED
        assert all(each.result for each in cup.matches)
        assert cup.winner is None or not cup.is_out(cup.winner)
        assert Cup.model_validate_json(cup.model_dump_json()) == cup
        assert all(game["outcome"] for game in export.to_json(cup)["games"])


def _befall(cup, chance):
    match, user_id = chance.choice(cup.live_matches()), chance.randint(1, len(cup.players))
    players = cup.contenders(match)
    match chance.randrange(12):
        case 0:
            requests.drop(cup, ORGANISER, user_id)
        case 1:
            requests.restart(cup, ORGANISER, user_id, None)
        case 2:
            progress.replay(cup, match, chance.sample(players, chance.randrange(len(players))))
        case 3:
            progress.decide(cup, match, Result(outcome=Outcome.NO_WINNER, ranks=[players]))
        case 4:
            return requests.without(cup, user_id)
        case _:
            progress.give_to(cup, match, chance.choice(players), Outcome.PLAYED)
    return cup
