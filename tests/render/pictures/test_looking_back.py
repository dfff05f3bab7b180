import pickle
from collections import Counter
from dataclasses import replace
from functools import cache
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageSequence

from engine.record import DiceTally, Standing, dice_tallies, moment_count, moments, standings
from maps import load_builtin
from render import SEAT_STYLES, draw_chart, draw_dice, draw_timelapse
from render.drawing import gif, palette
from render.layers.panels import HEADER_HEIGHT
from render.pictures import chart, dice, timelapse
from tests.engine.records import played

DUEL = load_builtin("duel")
NAMES = ("Ada", "W" * 200, "漢字", "", "Борис", "Farah")


def duel(rounds=None):
    return played("film", 2, board=DUEL.board, rounds=rounds)


def frames(film):
    opened = ImageSequence.Iterator(Image.open(BytesIO(film)))
    return [(each.convert("RGB"), each.info["duration"]) for each in opened]


@cache
def whole_film():
    return draw_timelapse(DUEL, duel())


def commonest_seat_colour(frame, territory):
    """Round the territory's badge, in a frame of half the map's size."""
    x, y = (each / 2 for each in DUEL.layout.shapes[territory].badge)
    y += HEADER_HEIGHT + timelapse.PROGRESS_HEIGHT
    seen = {c: n for n, c in frame.crop((x - 25, y - 25, x + 25, y + 25)).getcolors(2500)}
    colours = [each for style in SEAT_STYLES for each in (style.land, style.colour)]
    return max(colours, key=lambda each: seen.get(palette.channels(each), 0))


def test_each_frame_shows_its_turn_with_the_conquests_lit():
    story, shown = list(moments(duel())), frames(whole_film())
    assert len(shown) == len(story) + 1
    conquests = 0
    for before, moment, (frame, _) in zip([story[0], *story], story, shown, strict=False):
        for territory, owner in moment.view.owner.items():
            style, found = SEAT_STYLES[owner], commonest_seat_colour(frame, territory)
            taken = owner != before.view.owner[territory]
            conquests += taken
            assert found == style.colour if taken else found in (style.land, style.colour)
    assert conquests > 10


def test_the_film_loops_and_holds_its_last_frame():
    assert Image.open(BytesIO(whole_film())).info["loop"] == 0
    *pauses, held = (pause for _, pause in frames(whole_film()))
    assert held > 3 * max(pauses)
    assert min(pauses) >= timelapse.QUICKEST_MS


@pytest.mark.parametrize(
    "limits", [{"MOST_FRAMES": 3}, {"LEAST_FRAMES": 3, "EVENT_WORK": timelapse.MOST_WORK}]
)
def test_a_long_game_drops_turns_and_keeps_its_ends(monkeypatch, limits):
    whole = frames(whole_film())
    for name, value in limits.items():
        monkeypatch.setattr(timelapse, name, value)
    short = frames(draw_timelapse(DUEL, duel()))
    assert moment_count(duel()) > len(short) == 5
    assert (short[0], short[-1]) == (whole[0], whole[-1])


def test_frames_of_pure_noise_are_dropped_to_keep_within_the_limit(monkeypatch):
    rng, size = Random(0), (200, 150)

    def noise(*_):
        return Image.frombytes("L", size, bytes(rng.choices(range(255), k=size[0] * size[1])))

    monkeypatch.setattr(timelapse, "_picture", noise)
    worst = gif.largest_frame(size)
    assert 0.85 * worst < len(gif.frame(noise(), noise(), 10)) <= worst
    counts = []
    for limit in 2 * worst + 1000, 4 * worst, 7 * worst:
        film = draw_timelapse(DUEL, duel(), most_bytes=limit)
        assert len(film) <= limit
        counts.append(len(frames(film)))
    assert 2 == counts[0] < counts[1] < counts[2]
    with pytest.raises(ValueError, match="needs room"):
        draw_timelapse(DUEL, duel(), most_bytes=worst)


def test_the_largest_frames_that_any_map_can_have_fit_discords_limit():
    # Rounding to a factor of 1 leaves a map at its widest.
    widest, tallest = timelapse.WIDTH * 3 // 2, timelapse.TALLEST_MAP + 2 * HEADER_HEIGHT
    assert 2 * gif.largest_frame((widest, tallest)) < timelapse.MOST_BYTES < 10 * 2**20


def test_a_game_that_has_not_begun_is_drawn_from_pickled_arguments():
    job = pickle.dumps((draw_timelapse, DUEL, replace(duel(), events=()), NAMES[1:3]))
    draw, *arguments = pickle.loads(job)
    assert len(frames(draw(*arguments))) == 2


def seat_box(png, seat, within=None):
    picture = Image.open(BytesIO(png))
    entries = Image.frombytes("L", picture.size, picture.tobytes()).crop(within)
    own = palette.entry(palette.bright_of(seat))
    return entries.point(lambda entry: 255 * (entry == own)).getbbox()


@pytest.mark.parametrize("rounds", [0, 1, 300])
@pytest.mark.parametrize("seats", [2, 6])
def test_a_chart_shows_each_seat_at_its_height(seats, rounds):
    held = tuple(range(1, seats + 1))
    png = draw_chart([Standing(n, held, held[::-1]) for n in range(rounds + 1)], NAMES[:seats])
    width, height = Image.open(BytesIO(png)).size
    floor = height - chart.AXIS_HEIGHT
    panel = chart.TITLE_HEIGHT + chart.PLOT_HEIGHT + chart.PLOT_GAP
    for bottom, values in (floor - panel, held), (floor, held[::-1]):
        for seat, value in enumerate(values):
            top = bottom - chart.PLOT_HEIGHT - 30
            _, high, _, low = seat_box(png, seat, (0, top, width, bottom + 30))
            expected = bottom - chart.PLOT_HEIGHT * value / seats
            assert top + (high + low) / 2 == pytest.approx(expected, abs=5)


def test_a_line_ends_where_its_seat_was_knocked_out():
    rows = [Standing(n, (5, 5 * (n < 50)), (9, 9 * (n < 50))) for n in range(101)]
    png = draw_chart(rows, NAMES[:2])
    right = seat_box(png, 1, (0, 150, 1200, 900))[2]
    assert right == pytest.approx((chart.PLOT_LEFT + chart.PLOT_RIGHT) / 2, abs=25)


def test_dice_bars_follow_the_faces_and_the_marker_follows_the_luck():
    throws = Counter({(1, 1, False): 36})
    lucky, unlucky = (DiceTally(0, (0, 6, 6, 6, 6, 12), lost, throws) for lost in (15, 36))
    for tally, deviations in (lucky, 6 / lucky.deviation), (unlucky, -dice.GAUGE_DEVIATIONS):
        png = draw_dice([tally], NAMES)
        left, _, right, _ = seat_box(png, 0, (dice.BARS_RIGHT, 0, 1200, 300))
        reach = (dice.GAUGE_RIGHT - dice.GAUGE_MIDDLE) * deviations / dice.GAUGE_DEVIATIONS
        marker = dice.BARS_RIGHT + (left + right) / 2
        assert marker == pytest.approx(dice.GAUGE_MIDDLE + reach, abs=3)
    lefts = (dice.BARS_LEFT + face * dice.BAR_PITCH for face in range(6))
    bars = [seat_box(png, 0, (left, 0, left + dice.BAR_PITCH, 300)) for left in lefts]
    heights = [bar[3] - bar[1] if bar else 0 for bar in bars]
    assert heights == pytest.approx([0, 50, 50, 50, 50, 100], abs=6)


@pytest.mark.parametrize("events", [0, None])
def test_long_and_undrawable_names_stay_in_their_column(events):
    record = played("six", 6)
    record = replace(record, events=record.events[:events])
    plain, odd = (
        Image.open(BytesIO(draw_dice(dice_tallies(record), names))).convert("RGB")
        for names in ("abcdef", NAMES)
    )
    assert ImageChops.difference(plain, odd).getbbox()[2] < dice.BARS_LEFT
    numbered = ("Ada", NAMES[1], "#3", "#4", *NAMES[4:])
    assert draw_chart(standings(record), NAMES) == draw_chart(standings(record), numbered)
