from bot.tables.rules import ending, substitutes
from bot.tables.storage.ratings import Standing, Tally
from tests.bot.tables.bare_tables import MODERATOR


async def user_1_wins(bare, **settings):
    await bare.start(**settings)
    await bare.play_rounds(2)
    await bare.ask(2, substitutes.concede, winner=1)


async def test_a_first_game_ranks_the_winner_above_the_loser(bare):
    await user_1_wins(bare)
    ratings = bare.tables.ratings
    assert await ratings.leaders(1, 10) == [
        Standing(1, "User 1", points=1138, games=1, wins=1, place=1),
        Standing(2, "User 2", points=927, games=1, wins=0, place=2),
    ]
    assert await ratings.changes_in(bare.game_id) == {1: 138, 2: -73}
    assert await ratings.leaders(2, 10) == []


async def test_a_second_win_over_the_same_person_earns_less(bare):
    await user_1_wins(bare)
    await user_1_wins(bare)
    gain = (await bare.tables.ratings.changes_in(bare.game_id))[1]
    assert 0 < gain < 138
    assert await bare.tables.ratings.standing(1, 1) == Standing(1, "User 1", 1138 + gain, 2, 2, 1)


async def test_a_game_with_hints_is_counted_but_not_rated(bare):
    await user_1_wins(bare, hints=True)
    assert await bare.tables.ratings.leaders(1, 10) == []
    assert await bare.tables.ratings.tallies(1, 1) == {None: Tally(games=1, wins=1)}


async def test_an_abandoned_game_is_not_counted(bare):
    await bare.start()
    await bare.ask(MODERATOR, ending.abandon)
    assert await bare.tables.ratings.tallies(1, 1) == {}
