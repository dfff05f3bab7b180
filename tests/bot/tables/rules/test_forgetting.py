from bot.tables.model.durations import DAY, MINUTE
from bot.tables.model.personal import FORGOTTEN, NOBODY
from bot.tables.model.preferences import Notify, Preferences
from bot.tables.model.table import Status
from bot.tables.rules import ending, forgetting, moves, pauses, queued_orders, substitutes
from engine.options import Options
from engine.record import verify

USER = 987654321012345678


async def forget(bare, user):
    await forgetting.forget(bare.tables, bare.tables.database, user)


def files_holding(bare, text):
    return [each.name for each in bare.path.parent.iterdir() if text.encode() in each.read_bytes()]


async def test_no_trace_is_left_on_the_disk_and_the_record_still_verifies(bare):
    await bare.start(people=3)
    await bare.ask(3, moves.resign)
    await bare.ask(USER, substitutes.ask_for_seat, seat=2)
    await bare.tables.set_preferences(USER, Preferences(notify=Notify.DM))
    await bare.ask(USER, pauses.pause)
    await bare.ask(USER, pauses.go_away, seconds=DAY)
    await bare.ask(USER, ending.abandon)
    await bare.ask(USER, queued_orders.queue_line, line="", orders=await bare.quiet_turn(USER))
    assert files_holding(bare, str(USER))
    await forget(bare, USER)
    assert files_holding(bare, str(USER)) == []
    assert await bare.tables.preferences.of_person(USER) == Preferences()
    game = (await bare.ask(2, substitutes.concede, winner=1)).game
    assert [each.name for each in game.state.seats] == ["User 1", "User 2", FORGOTTEN]
    assert verify((await bare.tables.record(game)).to_json()).winner == 0


async def test_the_host_on_turn_hands_the_table_to_the_next_person(bare):
    await bare.start(people=3)
    await forget(bare, 1)
    await bare.wait(10 * MINUTE)
    game = await bare.game()
    assert (game.table.host_id, game.table.host_name, game.awaited()) == (2, "User 2", 2)


async def test_a_lobby_closes_with_its_last_person(bare):
    await bare.open("usa", Options(), 1, cpus=1)
    await forget(bare, 1)
    game = await bare.game()
    assert game.status is Status.ABANDONED
    assert (game.table.host_id, game.table.host_name) == (NOBODY, FORGOTTEN)


async def test_a_motion_that_its_mover_no_longer_backs_loses_their_name(bare):
    await bare.start(people=5)
    for user, winner in ((3, 1), (4, 1), (3, 2)):
        await bare.ask(user, substitutes.concede, winner=winner)
    await forget(bare, 3)
    [motion] = (await bare.game()).table.motions
    assert (motion.mover_name, motion.ayes) == (FORGOTTEN, [4])


async def test_an_unreadable_game_is_deleted(bare, caplog):
    await bare.start()
    await bare.tables.database.execute("UPDATE games SET state_json = '{'")
    await forget(bare, 1)
    assert await bare.tables.store.latest_in(1) is None
    caplog.clear()
