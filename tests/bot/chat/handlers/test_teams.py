import io

import pytest
from PIL import Image

from bot.web.teams import team_colours
from bot.words import recap
from engine import events as ev
from engine.options import Teams
from render import seat_styles
from render.drawing.palette import colour_table

TRAP = "@everyone **go** <@1> https://example.com\n# now"


async def test_a_team_forms_sees_its_cards_and_talks_in_private(club):
    ada, bob, sam, eve = club.ada, club.bob, club.sam, club.member("Eve")
    await club.type(ada, "new", map="usa", teams="2v2")
    await club.tap(bob, "Take the empty side")
    await club.tap(sam, "Side with Ada")
    await club.tap(eve, "Side with Bob")
    await club.type(ada, "start")
    game = await club.game()
    seat = game.seat_of(sam.id)
    assert seat in game.state.team_of(game.seat_of(ada.id))
    assert seat_styles(game.table.options.teams)[0].emoji in club.board.text
    await club.arrange("0: ohio 3 | 2: utah 3 | 3: iowa 2", hands={seat: "texas maine"})
    assert "**Sam** holds Texas" in (await club.type(ada, "cards")).text
    assert "Texas" not in (await club.type(bob, "cards")).text

    await club.tap(ada, "Write", await club.tap(ada, "My team"))
    mine = await club.fill_in(ada, message=TRAP)
    assert mine.private
    assert "\\*\\*go\\*\\*" in mine.text
    [dm] = club.dms(sam)
    assert not [word for word in ("@everyone", "<@1>", "://", "\n") if word in dm.text]
    form = await sam.user.click(club._handle(dm), custom_id=dm.button("Reply"))
    club.close_dms(ada)
    await sam.user.submit_modal(form, {"message": "at dawn"})
    await club.type(sam, "team", message="or at dusk")
    [call] = club.said("a teammate has written")
    assert f"<@{ada.id}>" in call.text
    assert "at dusk" in (await club.tap(ada, "My team", call)).text
    assert "dawn" not in (await club.tap(bob, "My team", call)).text
    assert not club.said("dawn")


async def test_a_recap_tells_what_happened_to_the_partner(club):
    await club.start(club.ada, club.bob, club.sam, club.member("Eve"), teams="2v2")
    await club.arrange("0: ohio 3 | 2: utah 3, idaho 1 | 3: iowa 2")
    missed = [
        ev.Rolled(1, "nevada", "oregon", (6,), (1,), defender=2, fell=True),
        ev.TurnEnded(1),
        ev.Rolled(2, "utah", "idaho", (6,), (1,), defender=1, fell=True),
    ]
    told = "\n".join(recap.lines((await club.game()).view(), missed))
    assert "Your teammate Ada lost Oregon." in told
    assert "Your teammate Ada took Idaho." in told


@pytest.mark.parametrize("teams", [Teams.TWO_OF_TWO, None])
async def test_only_a_game_under_fair_play_has_team_colours_and_shared_hands(club, teams):
    await club.start(club.ada, club.bob, club.sam, club.member("Eve"), teams="2v2")
    if not teams:
        await club.drop_fair_play()
    await club.type(club.ada, "map")
    assert seat_styles(teams)[0].emoji in club.board.text
    for data in (
        *club.board.files.values(),
        (await club.type(club.ada, "replay")).files["replay.gif"],
    ):
        assert bytes(Image.open(io.BytesIO(data)).getpalette()[:300]) == colour_table(teams)[:300]
    assert bool(team_colours(await club.game())) == bool(teams)
    assert ("holds" in (await club.type(club.ada, "team")).text) == bool(teams)
    assert ("each other's cards" in (await club.type(club.ada, "rules")).text) == bool(teams)


async def test_a_team_is_spoken_to_as_a_team_from_the_private_board_to_its_win(club):
    people = club.ada, club.bob, club.sam, club.member("Eve")
    await club.start(*people, teams="2v2", goal="missions", fog=True, start="balanced")
    assert club.said("Grey land with armies on it is neutral")
    first = await club.on_turn()
    private = await club.tap(first, "My board")
    assert "your team's secret mission" in private.text
    assert "Team A" in (await club.tap(first, "My team", private)).text
    home = (await club.game()).state.territories_of(0)[0]
    await club.type(first, "turn", orders=f"place {home}; done")
    game = await club.game()
    for person in people:
        if game.seat_of(person.id) in game.state.enemies_of(0):
            await club.tap(person, "Resign", await club.type(person, "resign"))
    assert (await club.type(first, "log")).text.endswith("Team A won.")
