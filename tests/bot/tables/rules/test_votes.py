from bot.tables.model.objections import Objection
from bot.tables.model.pending import Pause
from bot.tables.model.table import Status
from bot.tables.rules import moves, pauses, substitutes, votes
from tests.bot.tables.bare_tables import refused


async def test_a_concession_takes_every_rival(bare):
    await bare.start(people=3)
    assert (await bare.ask(2, substitutes.concede, winner=1)).game.status is Status.PLAYING
    with refused(Objection.ALREADY_AGREED, waiting=1):
        await bare.ask(2, substitutes.concede, winner=1)
    game = (await bare.ask(3, substitutes.concede, winner=1)).game
    assert (game.status, game.state.winner, game.table.motions) == (Status.FINISHED, 0, [])


async def test_a_person_backs_one_winner_at_a_time(bare):
    await bare.start(people=3)
    await bare.ask(3, substitutes.concede, winner=1)
    [motion] = (await bare.ask(3, substitutes.concede, winner=2)).game.table.motions
    assert (motion.seat, motion.ayes) == (1, [3])


async def test_a_motion_lapses_at_the_end_of_the_next_round(bare):
    await bare.start()
    [motion] = (await bare.ask(1, pauses.pause)).game.table.motions
    for user in (1, 2, 1):
        assert (await bare.pass_turn(user)).game.table.motions == [motion]
    await bare.pass_turn(2)
    with refused(Objection.MOTION_GONE):
        await bare.ask(2, votes.agree, key=motion.key)


async def test_a_motion_is_carried_when_the_last_holdout_resigns(bare):
    await bare.start(people=3)
    for user in (1, 2):
        await bare.ask(user, pauses.pause)
    assert (await bare.ask(3, moves.resign)).game.table.paused is Pause.AGREED
