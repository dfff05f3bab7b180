from io import BytesIO

from PIL import Image

from engine.actions import Place
from engine.cpu.advice import Plan
from engine.options import Teams
from engine.review import Review
from render import draw_chances, plan_scene
from render.pictures.chart import legend_height
from tests.engine.positions import position

NAMES = ("Ada", "Bob", "Cy", "Di")


def test_the_legend_of_a_team_game_has_only_the_colours_of_its_lines():
    even = (0.5,) * len(NAMES)
    found = Review((even,), even, (0, 1), (1,), (), None, found_nothing_better=False)
    picture = Image.open(BytesIO(draw_chances(found, NAMES, Teams.TWO_OF_TWO))).convert("RGB")

    def colours(top, bottom):
        counted = picture.crop((0, top, picture.width, bottom)).getcolors()
        return {colour for pixels, colour in counted if pixels > 300}

    split = legend_height(NAMES)
    assert colours(0, split) <= colours(split, picture.height)


def test_a_plans_picture_shows_the_board_after_its_trade():
    seen = position(
        "red: ohio 4, utah 1 +3 [foot@ohio foot@kentucky foot] | blue: kentucky 2"
    ).view()
    plan = Plan(trades=(seen.hand,), placements=(Place("utah", 8),))
    shown = plan_scene(seen, plan, NAMES[:2], "").view
    bonus = seen.options.preset.territory_bonus
    assert [shown.armies[each] for each in ("ohio", "utah", "kentucky")] == [4 + bonus, 9, 2]
    assert (shown.hand_size(0), shown.sets_traded) == (0, 1)
