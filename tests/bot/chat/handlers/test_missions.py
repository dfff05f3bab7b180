from engine.mission import Kind, Mission
from engine.position import Phase

SOUTH_WEST = Mission(Kind.REGIONS, ("pacific-coast", "midwest"))
KNOCK_OUT = Mission(Kind.KNOCK_OUT, territories=49, target=2)


async def assign(club, *missions):
    async with club.bot.tables.changing((await club.game()).id) as change:
        change.game.state.missions = dict(enumerate(missions))


async def test_a_mission_comes_by_dm_is_shown_with_the_cards_and_wins(club):
    await club.start(club.ada, club.bob, cpus=1, goal="missions", hints=True)
    await club.wait(10)
    for person in (club.ada, club.bob):
        [dm] = club.dms(person)
        assert "Your secret mission" in dm.text
    assert "Complete your secret mission to win. **My cards** shows it." in club.board.text
    assert "**Missions.**" in (await club.type(club.sam, "rules")).text

    await assign(club, Mission(Kind.TERRITORIES, territories=4), KNOCK_OUT, SOUTH_WEST)
    await club.arrange("0: ohio 40, kentucky 1 | 2: indiana 1")
    shown = await club.tap(club.bob, "My cards")
    assert shown.private
    assert "has 1 territory left" in shown.text
    assert "Progress: 2 of 4 territories." in (await club.type(club.ada, "cards")).text
    assert "for your mission" in (await club.type(club.ada, "hint")).text

    await club.type(club.ada, "turn", orders="blitz indiana")
    await club.wait(10)
    assert len(club.dms(club.ada)) == 1
    assert "**Hold 49 territories.**" in club.dms(club.bob)[-1].text
    assert "but someone else did that" in club.dms(club.bob)[-1].text

    await club.type(club.ada, "turn", orders="blitz illinois; done")
    result = club.board.text
    assert "Mission completed, in round 1." in result
    for told in (
        "**Ada**: Hold 4 territories.",
        "Hold 49",
        "Hold all of Pacific Coast and Midwest",
    ):
        assert told in result


async def test_a_mission_is_sent_after_the_setup_and_to_whoever_takes_the_seat_over(club):
    await club.start(club.ada, club.bob, club.member("Cy"), goal="missions", setup="deal")
    assert "Secret missions are dealt when the setup ends." in club.board.text
    async with club.bot.tables.changing((await club.game()).id) as change:
        change.game.state.reserve = [1, 0, 0]
    state = (await club.game()).state
    await club.type(club.ada, "place", territory=state.territories_of(0)[0])
    await club.wait(10)
    assert (await club.game()).state.phase is Phase.REINFORCE
    [dealt] = club.dms(club.bob)

    await club.tap(club.bob, "Resign", await club.type(club.bob, "resign"))
    assert (await club.game()).view(club.bob.id).missions == {}
    await club.tap(club.sam, "Take Bob", await club.type(club.sam, "takeover"))
    await club.wait(10)
    assert "Your secret mission" in dealt.text
    assert club.dms(club.sam)[-1].text == dealt.text
