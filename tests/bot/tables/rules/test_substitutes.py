from bot.tables.model.durations import HOUR
from bot.tables.model.messages import News, NoticeDue
from bot.tables.model.objections import Objection
from bot.tables.rules import moves, pauses, substitutes, votes
from engine.refusal import Reason
from tests.bot.tables.bare_tables import MODERATOR, news_in, refused


async def user_3_misses_turns(bare):
    """Until a CPU stands in. Returns how many turns that took."""
    await bare.start(people=3)
    for missed in range(1, 6):
        await bare.pass_turn(1)
        await bare.pass_turn(2)
        if News.ABSENT in news_in(await bare.wait(HOUR)):
            return missed
    return None


async def test_a_cpu_stands_in_after_three_missed_turns_until_the_person_is_back(bare):
    assert await user_3_misses_turns(bare) == 3
    assert (await bare.game()).present() == [1, 2]
    with refused(Objection.STOOD_IN):
        await bare.ask(3, pauses.pause)
    assert (await bare.ask(3, substitutes.come_back)).game.present() == [1, 2, 3]


async def test_an_absent_persons_seat_is_taken_over_once_the_others_agree(bare):
    await user_3_misses_turns(bare)
    [motion] = (await bare.ask(4, substitutes.ask_for_seat, seat=2)).game.table.motions
    assert (await bare.ask(1, votes.agree, key=motion.key)).game.people() == [1, 2, 3]
    assert (await bare.ask(2, votes.agree, key=motion.key)).game.people() == [1, 2, 4]
    with refused(Objection.SEAT_TAKEN_OVER):
        await bare.ask(3, substitutes.come_back)


async def test_a_resigned_seat_goes_at_once_to_anyone_who_has_not_played(bare):
    await bare.start(people=3)
    await bare.ask(3, moves.resign)
    with refused(Objection.SECOND_SEAT):
        await bare.ask(3, substitutes.ask_for_seat, seat=2)
    with refused(Reason.SEAT_NOT_VACANT):
        await bare.ask(4, substitutes.ask_for_seat, seat=1)
    change = await bare.ask(4, substitutes.ask_for_seat, seat=2)
    assert change.game.people() == [1, 2, 4]
    assert NoticeDue(news=News.TOOK_OVER, seat=2, name="User 3") in change.owed


async def test_only_a_moderator_removes_a_player(bare):
    await bare.start(people=3)
    with refused(Objection.MODERATOR_ONLY):
        await bare.ask(1, substitutes.kick, user_id=3)
    change = await bare.ask(MODERATOR, substitutes.kick, user_id=3)
    assert (change.game.people(), news_in(change.owed)) == ([1, 2], [News.REMOVED])
