"""In every language, all fits: Discord's limits, and the room that a picture has."""

import re
from itertools import product

import pytest

from bot.chat.messages.widgets import BUTTON_LABEL_LIMIT
from bot.words import languages
from maps import builtin_ids, load_builtin
from maps.layout import BADGE_SIZE, box_around, plate_scale, plate_size
from maps.translated import translated
from render.drawing.lettering import drawable, in_two_lines, width_of
from render.layers import crowding, plates
from render.pictures.hand import CARD_WIDTH
from tests.bot.harness.limits import units
from tests.bot.languages import tour
from tests.bot.languages.speakers import PSEUDO, REAL

LEAST_ON_A_CARD, LEAST_ON_A_PLATE = 22, 24


@pytest.fixture(params=REAL or [PSEUDO])
def language(request):
    return request.getfixturevalue("greek") if request.param == PSEUDO else request.param


def said(part, key, locale):
    return part.get(f"{key}_localizations", {}).get(locale, part.get(key, ""))


def faults_in(siblings, locale):
    for part in siblings:
        name, others = said(part, "name", locale), [each for each in siblings if each is not part]
        if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
            yield f"{name} is not one word in lower case"
        if any(name in (each["name"], said(each, "name", locale)) for each in others):
            yield f"{name} is taken"
        texts = [said(each, "name", locale) for each in part.get("choices", ())]
        texts.append(said(part, "description", locale))
        yield from (f"over 100: {each}" for each in texts if units(each) > 100)
        yield from faults_in(part.get("options", ()), locale)


def size_of(part):
    """As Discord counts it: each text in its longest language."""
    own = sum(
        max(map(len, [part.get(key, ""), *part.get(f"{key}_localizations", {}).values()]))
        for key in ("name", "description")
    )
    inner = [*part.get("options", ()), *part.get("choices", ())]
    return own + len(str(part.get("value", ""))) + sum(map(size_of, inner))


async def test_commands_and_the_longest_screens_fit(language, club, drawn):
    [commands] = [each.body for each in club.wire.requests if each.method == "PUT"]
    new = next(each for each in commands if each["name"] == "new")
    locales = [each for each in new["description_localizations"] if each[:2] == language[:2]]
    assert list(faults_in(commands, locales[0])) == []
    assert max(map(size_of, commands)) <= 8000

    await tour.longest_screens(club, language)
    texts = {text for request in club.wire.requests for text in tour.texts_of(request)}
    is_cut = (
        each for each in texts if each.endswith("…") and units(each) in (BUTTON_LABEL_LIMIT, 100)
    )
    assert [*is_cut, *(each for each in texts if each.endswith("\n…"))] == []
    assert drawn["cut"] == set()


def test_the_font_has_every_letter(language):
    catalogue = languages.catalogue_of(language)
    in_pictures = ("map:", "picture", "chart", "phase", "card")
    texts = [text for key, text in catalogue.texts.items() if key[0].startswith(in_pictures)]
    letters = {each for text in catalogue.texts.values() for each in text if each.isalpha()}
    assert [
        each for each in letters | set("".join(texts)) if each.strip() and not drawable(each)
    ] == []


def test_names_fit_cards_and_close_ups(language):
    with languages.speaking(language):
        boards = [translated(load_builtin(each)).board for each in builtin_ids()]
    names = {each.name for board in boards for each in board.territories.values()}
    rooms = (LEAST_ON_A_CARD, CARD_WIDTH - 24), (crowding.NAME_SIZES[-1], crowding.WIDEST_NAME)
    assert {
        name
        for name, (size, room) in product(names, rooms)
        if any(width_of(line, size) > room for line in in_two_lines(name))
    } == set()


def overlap(one, other):
    return all(one[at] < other[at + 2] and other[at] < one[at + 2] for at in (0, 1))


def test_the_names_of_regions_are_whole_and_hide_no_army_or_other_name(language):
    faults = []
    for map_id in builtin_ids():
        with languages.speaking(language):
            game_map = translated(load_builtin(map_id))
        layout, scale = game_map.layout, plate_scale(game_map.layout.scale)
        taken = [
            box_around(each.badge, [side * each.scale * 0.8 for side in BADGE_SIZE])
            for each in layout.shapes.values()
        ]
        for region in filter(layout.plates.get, game_map.board.regions):
            name = game_map.board.regions[region].name
            (room, height), border = plate_size(name), plates.BONUS_WIDTH + 2 * plates.PADDING
            width = min(room, width_of(name, plates.NAME_SIZE) + border)
            box = box_around(layout.plates[region], (width * scale, height * scale))
            is_cut = width_of(name, LEAST_ON_A_PLATE) > room - border
            is_outside = box[0] < 0 or box[2] > layout.size[0]
            if is_cut or is_outside or any(overlap(box, each) for each in taken):
                faults.append((map_id, name))
            taken.append(box)
    assert faults == []
