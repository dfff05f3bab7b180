from dataclasses import replace

import pytest
from PIL import ImageChops

from engine.options import Options, Sets, Teams
from engine.position import Phase
from render import draw_board
from render.drawing import palette
from render.drawing.lettering import width_of
from render.layers import standings
from render.layers.standings import figures, headings, set_worth, standings_height, team_letter


@pytest.fixture
def table(usa, opened):
    def drawn(scene):
        picture = opened(draw_board(usa, scene, compact=True))
        top = picture.height - standings_height(picture.width, len(scene.names))
        return picture.crop((0, top, *picture.size))

    return drawn


def test_a_row_tells_territories_armies_income_and_cards(usa, deal):
    view = deal(usa).view
    view.owner.update(dict.fromkeys(view.owner, 1) | dict.fromkeys(usa.board.members["midwest"], 0))
    view.armies.update(dict.fromkeys(view.armies, 2))
    view.hand_sizes = (4, 0, 0, 0, 0, 0)
    assert dict(zip(headings(view), figures(view, 0), strict=True)) == {
        "Territories": "5",
        "Armies": "10",
        "Income": "+6",
        "Cards": "4",
    }


def test_in_the_setup_a_row_tells_what_is_left_to_place(usa, deal):
    view = deal(usa).view
    view.phase, view.round, view.reserve[2] = Phase.CLAIM, 0, 17
    assert (headings(view)[-1], figures(view, 2)[-1], set_worth(view)) == ("To place", "17", "")


def test_in_fog_only_the_viewers_team_has_figures(usa, deal):
    view = deal(usa).view
    view.options, view.viewer = Options(fog=True, teams=Teams.TWO_OF_THREE), 0
    view.hidden = frozenset({"texas"})
    assert [figures(view, seat) == ("?", "?", "?", "0") for seat in range(6)] == [False, True] * 3


@pytest.mark.parametrize(
    ("sets", "note", "columns"),
    [(Sets.RISING, "Next set +4", 4), (Sets.FIXED, "Sets +4 to +10", 4), (Sets.NONE, "", 3)],
)
def test_the_table_says_what_a_set_pays(usa, deal, sets, note, columns):
    view = deal(usa).view
    view.options = Options("classic", sets=sets)
    assert (set_worth(view), len(headings(view)), len(figures(view, 0))) == (note, columns, columns)


@pytest.mark.parametrize(
    ("teams", "letters"),
    [(None, ""), (Teams.TWO_OF_THREE, "ABABAB"), (Teams.THREE_OF_TWO, "ABCABC")],
)
def test_each_seat_carries_its_teams_letter(usa, deal, teams, letters):
    view = deal(usa).view
    view.options = Options(teams=teams)
    assert "".join(team_letter(view, seat) for seat in range(6)) == letters


@pytest.mark.parametrize(
    "change",
    [
        {"hand_sizes": (0, 0, 0, 0, 0, 3)},
        {"sets_traded": 3},
        {"options": Options(teams=Teams.TWO_OF_THREE)},
    ],
)
def test_cards_the_next_set_and_teams_reach_the_picture(usa, deal, table, change):
    scene = deal(usa)
    changed = replace(scene, view=replace(scene.view, **change))
    assert ImageChops.difference(table(scene), table(changed)).getbbox()


@pytest.mark.parametrize(("winner", "filled"), [(None, [2]), (4, [1, 4])])
def test_the_row_on_turn_is_filled_and_then_those_of_the_winners(usa, deal, table, winner, filled):
    scene = deal(usa)
    scene.view.options = Options(teams=Teams.THREE_OF_TWO)
    scene.view.seat, scene.view.winner = 2, winner
    counts = table(scene).histogram()
    assert [s for s in range(6) if counts[palette.entry(palette.bright_of(s))] > 5000] == filled


def test_on_a_phone_no_text_is_under_8_px_and_figures_have_12():
    shrink = 400 / (standings.SIDE_BY_SIDE * standings.SEAT_WIDTH)
    assert min(standings.HEADING_SIZE, standings.LEAST_NAME_SIZE, standings.TEAM_SIZE) * shrink >= 8
    assert standings.FIGURE_SIZE * shrink >= 12


def test_large_figures_keep_clear_of_the_name_and_of_each_other():
    edge = standings.NAME_LEFT + standings.NAME_ROOM
    for middle, text in zip(standings.COLUMNS[4], ("300", "8888", "+888", "20"), strict=True):
        half = width_of(text, standings.FIGURE_SIZE) / 2
        assert middle - half > edge, text
        edge = middle + half
    assert edge < standings.SEAT_WIDTH
