from bot.tables.model.durations import DAY
from bot.tables.model.messages import OpeningDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Status
from bot.tables.rules import lobby
from engine.options import Options
from tests.bot.tables.bare_tables import refused


def names(change):
    return [each.name for each in change.game.table.entrants]


async def test_people_and_cpus_are_listed_in_the_order_of_joining(bare):
    await bare.open("usa", Options(), 2)
    await bare.ask(1, lobby.add_cpu)
    assert names(await bare.ask(3, lobby.join)) == ["User 1", "User 2", "Brass", "User 3"]
    assert names(await bare.ask(2, lobby.leave)) == ["User 1", "Brass", "User 3"]


async def test_nobody_joins_twice_or_joins_a_full_table(bare):
    await bare.open("usa", Options(), 2)
    with refused(Objection.ALREADY_SEATED):
        await bare.ask(2, lobby.join)
    while (await bare.game()).table.size > 2:
        await bare.ask(1, lobby.remove_seat, key=None)
    with refused(Objection.TABLE_FULL):
        await bare.ask(3, lobby.join)


async def test_a_guest_can_start_only_once_the_host_has_left(bare):
    await bare.open("usa", Options(), 3)
    with refused(Objection.HOST_ONLY, host="User 1"):
        await bare.ask(2, lobby.start)
    await bare.ask(1, lobby.leave)
    change = await bare.ask(2, lobby.start)
    assert (change.game.status, change.game.people()) == (Status.PLAYING, [2, 3])
    assert OpeningDue() in change.owed
    with refused(Objection.ALREADY_STARTED):
        await bare.ask(4, lobby.join)


async def test_one_person_needs_cpus_and_gets_no_clock_unless_they_chose_one(bare):
    await bare.open("usa", Options(), 1)
    with refused(Objection.TOO_FEW_SEATS):
        await bare.ask(1, lobby.start)
    change = await bare.ask(1, lobby.start_solo)
    table = change.game.table
    assert names(change) == ["User 1", "Brass", "Gizmo", "Piston"]
    assert (table.turn_seconds, table.dropped_turn_seconds, table.rated) == (None, DAY, False)


async def test_a_channel_holds_one_open_game(bare):
    await bare.open("usa", Options(), 1)
    with refused(Objection.CHANNEL_BUSY, started=False):
        await bare.open("usa", Options(), 1)
