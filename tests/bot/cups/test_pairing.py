"""Who meets whom, for every number of players."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from bot.cups import pairing
from bot.cups.model import Format
from bot.cups.standings import points
from tests.bot.cups.paper_cups import play_out, play_round, started

ANY_NUMBER = range(2, 65)
SOME_NUMBERS = (*range(2, 18), 23, 32)
LARGER_TABLES = (3, 4, 5, 6)


def at_random(seed):
    chance = Random(seed)
    return lambda players: chance.sample(players, len(players))


def meetings(games):
    return Counter(pair for game in games for pair in combinations(sorted(game), 2))


def assert_seats_everyone_once(games, players, seats):
    assert sorted(chain(*games)) == list(range(players))
    sizes = [len(game) for game in games]
    assert max(sizes) <= seats
    assert max(sizes) - min(sizes) <= 1
    assert seats == 2 or min(sizes) >= 2


@pytest.mark.parametrize("seats", [2, *LARGER_TABLES])
def test_each_round_of_a_bracket_seats_all_who_are_left_until_one_game_remains(seats):
    for players in ANY_NUMBER:
        left = players
        for games in pairing.knockout(players, seats):
            assert_seats_everyone_once(games, left, seats)
            left = len(games)
        assert left == 1


def test_in_a_knock_out_of_duels_the_best_seeds_get_the_byes_and_meet_last():
    for players in ANY_NUMBER:
        cup = play_out(started(Format.KNOCKOUT, players))
        byes = [each for each in cup.matches if each.is_bye]
        assert [each.players for each in byes] == [[at] for at in range(2**cup.rounds - players)]
        assert all(each.round == 1 for each in byes)
        for number in range(2, cup.rounds + 1):
            still_in = 2 ** (cup.rounds - number + 1)
            games = [each.players for each in cup.matches if each.round == number]
            assert games == [[at, still_in - 1 - at] for at in range(still_in // 2)]


def test_in_a_round_robin_of_duels_everyone_meets_everyone_once():
    for players in ANY_NUMBER:
        rounds = pairing.round_robin(players, 2)
        assert len(rounds) == players - 1 + players % 2
        for games in rounds:
            assert_seats_everyone_once(games, players, 2)
        assert meetings(chain(*rounds)) == dict.fromkeys(combinations(range(players), 2), 1)
        assert [0, 1] in rounds[-1]


@pytest.mark.parametrize("seats", LARGER_TABLES)
def test_at_larger_tables_everyone_meets_everyone_and_all_play_as_often(seats):
    for players in (*SOME_NUMBERS, *([64] if seats == 6 else [])):
        rounds = pairing.round_robin(players, seats)
        for games in rounds:
            assert_seats_everyone_once(games, players, seats)
        assert set(meetings(chain(*rounds))) == set(combinations(range(players), 2))


def test_a_swiss_cup_of_duels_has_no_rematch_and_no_second_bye():
    for players in (*range(2, 21), 31, 33, 64):
        cup = play_out(started(Format.SWISS, players), at_random(players))
        assert cup.round == pairing.halvings(players)
        for number in range(1, cup.round + 1):
            games = [each.players for each in cup.matches if each.round == number]
            assert_seats_everyone_once(games, players, 2)
            assert len(games) == (players + 1) // 2
        assert set(Counter(frozenset(each.players) for each in cup.matches).values()) == {1}
        assert list(points(cup).values()).count(cup.rounds) <= 1


def test_a_swiss_cup_opens_with_the_upper_half_against_the_lower():
    first = pairing.swiss(dict.fromkeys(range(9), 0), [], 2)
    assert first == [[0, 4], [1, 5], [2, 6], [3, 7], [8]]


def test_swiss_duels_are_between_players_who_are_level_wherever_that_is_possible():
    cup = started(Format.SWISS, 16)
    while cup.is_open:
        scored = points(cup)
        assert all(len({scored[seed] for seed in m.players}) == 1 for m in cup.live_matches())
        play_round(cup, at_random(cup.round))


def test_when_too_few_are_left_a_rematch_is_better_than_no_game():
    assert pairing.swiss({0: 1, 1: 0}, [[0, 1]], 2) == [[0, 1]]


@pytest.mark.parametrize("seats", LARGER_TABLES)
def test_a_swiss_cup_of_larger_tables_seats_everyone_in_every_round(seats):
    for players in (*SOME_NUMBERS, *([64] if seats == 3 else [])):
        cup = play_out(started(Format.SWISS, players, seats), at_random(players))
        for number in range(1, cup.rounds + 1):
            games = [each.players for each in cup.matches if each.round == number]
            assert_seats_everyone_once(games, players, seats)


def test_the_winners_of_swiss_tables_meet_next_and_the_others_meet_strangers():
    cup = started(Format.SWISS, 16, 4)
    play_round(cup)
    assert cup.live_matches()[0].players == [0, 1, 2, 3]
    assert set(meetings(each.players for each in cup.matches).values()) == {1}
