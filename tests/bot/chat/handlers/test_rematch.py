import pytest

from bot.tables.model.durations import DAY
from bot.tables.model.table import Speed, Status
from bot.tables.rules import lobby


async def end(club):
    """The result of the game, once a moderator has ended it."""
    moderator = club.member("Mod", manage_channels=True)
    await club.tap(moderator, "End the game", await club.type(moderator, "abandon"))
    return club.board


async def sides(club):
    game = await club.game()
    teams = [lobby.team_at(game, place) for place in range(len(game.table.entrants))]
    named = list(zip(teams, (each.name for each in game.table.entrants), strict=True))
    return sorted(sorted(name for at, name in named if at == team) for team in set(teams))


async def test_a_duel_stays_a_duel_and_the_rival_is_pinged_in_plain_text(club):
    await club.start(club.ada, club.bob)
    result, pinged = await end(club), len(club.pings())
    await club.tap(club.bob, "Rematch", result)
    assert (await club.game()).table.size == 2
    assert club.pings()[pinged:] == [club.ada.id]
    [invitation] = club.said("asks for a rematch")
    stored = club.env.backend.get_message(invitation.channel_id, invitation.id)
    assert stored.content.startswith(f"<@{club.ada.id}>, **Bob** asks for a rematch on")
    assert f"Invited: <@{club.ada.id}>" in club.boards()[-1].text
    await club.tap(club.ada, "Join", club.boards()[-1])
    assert "The table is full" in club.boards()[-1].text


async def test_someone_who_was_removed_is_not_invited(club):
    await club.start(club.ada, club.bob, club.sam)
    moderator = club.member("Kim", manage_channels=True)
    await club.tap(moderator, "Remove", await club.type(moderator, "kick", player=club.bob))
    result, pinged = await end(club), len(club.pings())
    await club.tap(club.ada, "Rematch", result)
    assert club.pings()[pinged:] == [club.sam.id]


async def test_a_host_who_watched_a_full_table_of_cpus_watches_the_same_table(club):
    await club.type(club.ada, "new", map="usa", cpus=5)
    for command in ("leave", "cpu add", "start"):
        await club.type(club.ada, command)
    await club.tap(club.ada, "Rematch", await end(club))
    assert [each.cpu for each in (await club.game()).table.entrants] == ["normal"] * 6


async def test_a_host_who_watched_takes_no_seat_that_is_kept_for_a_player(club):
    await club.type(club.sam, "new", map="usa")
    for person, command in ((club.ada, "join"), (club.bob, "join"), (club.sam, "leave")):
        await club.type(person, command)
    await club.type(club.sam, "start")
    result = await end(club)
    await club.tap(club.ada, "Rematch", result)
    assert (await club.tap(club.sam, "Rematch", result)).private
    assert [each.name for each in (await club.game()).table.entrants] == ["Ada"]


async def test_the_clock_that_playing_alone_dropped_is_back_for_a_friend(club):
    await club.start(club.ada, cpus=1)
    assert (await club.game()).table.turn_seconds is None
    await club.tap(club.ada, "Rematch", await end(club))
    for person, command in ((club.ada, "cpu remove"), (club.bob, "join"), (club.ada, "start")):
        await club.type(person, command)
    assert await club.time_left() == DAY


@pytest.mark.parametrize("chosen", [Speed.SLOW, Speed.INSTANT])
async def test_the_speed_is_the_one_played_at_and_not_that_of_a_skip(club, chosen):
    await club.start(club.ada, cpus=1, rounds=2)
    await club.drop_fair_play()
    await club.pass_turn(club.ada)
    await club.tap(club.ada, chosen.title())
    await club.tap(club.ada, "Resign", await club.type(club.ada, "resign"))
    await club.tap(club.ada, "Skip to the result")
    await club.let_cpus_play()
    await club.tap(club.ada, "Rematch")
    game = await club.game()
    assert (game.status, game.table.speed) == (Status.LOBBY, chosen)


@pytest.mark.parametrize("first", ["ada", "bob"])
async def test_the_sides_hold_while_a_player_is_missing_and_when_a_cpu_fills_in(club, first):
    await club.type(club.ada, "new", map="usa", teams="2v2", cpus=1)
    for person, command in ((club.bob, "join"), (club.ada, "cpu add"), (club.ada, "start")):
        await club.type(person, command)
    await club.tap(getattr(club, first), "Rematch", await end(club))
    missing = "Bob" if first == "ada" else "Ada"

    def with_(*names):
        old = (["Ada", "Brass"], ["Bob", "Gizmo"])
        return sorted(
            sorted([*set(side) - {missing}, *names]) if missing in side else side for side in old
        )

    assert await sides(club) == with_()
    await club.type(getattr(club, first), "cpu add")
    assert await sides(club) == with_("Piston")


async def test_the_invitation_reaches_each_person_the_way_they_chose(club):
    kim, lee, max_ = map(club.member, ("Kim", "Lee", "Max"))
    for person, where in ((kim, "dm"), (lee, "none"), (max_, "dm")):
        await club.type(person, "notify", where=where)
    await club.start(club.ada, club.bob, club.sam, kim, lee, max_)
    result, pinged = await end(club), len(club.pings())
    club.close_dms(max_)
    await club.tap(club.ada, "Rematch", result)
    await club.wait(1)
    assert club.pings()[pinged:] == [club.bob.id, club.sam.id, max_.id]
    assert club.dms(kim)[-1].text.startswith(f"<@{kim.id}>, **Ada** asks for a rematch")
    assert club.dms(lee) == club.dms(club.bob) == []


async def test_a_kept_place_is_listed_on_its_own_side(club):
    await club.type(club.ada, "new", map="usa", teams="2v2", cpus=1)
    for person, command in ((club.bob, "join"), (club.ada, "cpu add"), (club.ada, "start")):
        await club.type(person, command)
    await club.tap(club.bob, "Rematch", await end(club))
    both = club.boards()[-1].text.split("-# against")
    [short] = [side for side in both if "1 open seat" in side]
    assert "Brass" in short
