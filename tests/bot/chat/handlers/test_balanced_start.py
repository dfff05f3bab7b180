from engine.board import NEUTRAL
from engine.options import Start


async def start_of(club):
    return (await club.game()).table.options.start


async def test_a_lobby_is_balanced_while_two_people_are_seated(club):
    await club.type(club.ada, "new", cpus=1)
    assert "Balanced start" not in club.board.text
    await club.type(club.bob, "join")
    assert "some land is neutral" in club.board.text
    await club.type(club.bob, "leave")
    assert await start_of(club) is Start.PLAIN
    await club.type(club.bob, "join")
    await club.type(club.ada, "start")
    assert (await club.game()).state.held_by([NEUTRAL]) == 12
    assert "12 territories are neutral." in club.board.alt
    assert "Knock out every rival to win." in (await club.type(club.sam, "rules")).text


async def test_the_hosts_choice_stands(club):
    await club.type(club.ada, "new", start="plain")
    await club.type(club.bob, "join")
    assert await start_of(club) is Start.PLAIN


async def test_a_server_can_choose_the_plain_start(club):
    admin = club.member("Al", manage_guild=True)
    assert "**Start:** plain" in (await club.type(admin, "config", start="plain")).text
    await club.type(club.ada, "new")
    await club.type(club.bob, "join")
    assert await start_of(club) is Start.PLAIN


async def test_neutral_land_is_named_attacked_and_left_at_the_end(club):
    await club.start(club.ada, club.bob, start="balanced", hints=True)
    assert "Neutral at the start" in (await club.type(club.sam, "log")).text
    await club.arrange("0: ohio 60 | 1: indiana 1", rest=NEUTRAL)
    told = await club.type(club.ada, "odds", target="ohio", **{"from": "kentucky"})
    assert "neutral armies never attack" in told.text
    assert "Indiana" in (await club.type(club.ada, "hint")).text
    await club.type(club.ada, "turn", orders="blitz kentucky")
    assert "Kentucky from the neutrals" in (await club.type(club.sam, "log")).text
    await club.type(club.ada, "turn", orders="blitz indiana")
    assert "Every rival knocked out" in club.board.text
