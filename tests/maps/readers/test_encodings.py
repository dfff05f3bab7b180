"""Maps that are not clean UTF-8."""

import logging

import pytest

from maps import MapError, read_upload
from tests.maps.readers.samples import CONQUEST, DOMINATION, NAMES, OWN, drawing, read

RUSSIAN = "Москва Казань Самара Тверь Омск Пермь"
FRENCH = "Québec Montréal Gaspésie Trois-Rivières Lévis Côte-Nord"


def renamed(text, names):
    for old, new in zip(NAMES, names.split(), strict=True):
        text = text.replace(old, new)
    return text


def names_of(game_map):
    return " ".join(each.name for each in game_map.board.territories.values())


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("Windows-1252", FRENCH),
        ("Windows-1251", RUSSIAN),
        ("Windows-1253", "Αθήνα Σπάρτη Θήβα Κρήτη Ρόδος Πάτρα"),
        ("Shift JIS", "東京 大阪 京都 北海道 沖縄 名古屋"),
    ],
)
def test_a_code_page_is_read_in_the_sealed_child_and_named(encoding, names, caplog):
    with caplog.at_level(logging.INFO):
        imported = read_upload("wood.map", renamed(DOMINATION, names).encode(encoding))
    assert names_of(imported.game_map) == names
    assert imported.warnings[0] == (
        f"wood.map: it is not UTF-8, so it was read as {encoding}, which gives "
        f"“{names.split()[0]}”. If that is wrong, choose Save As in a text editor and pick the "
        "encoding UTF-8."
    )
    assert not caplog.records


def test_a_code_page_that_is_not_known_shows_a_name_as_it_was_read():
    game_map = read({"wood.map": renamed(CONQUEST, FRENCH).encode("mac_roman")})
    assert f"which gives “{names_of(game_map).split()[0]}”" in game_map.warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_needs_no_note(encoding):
    game_map = read({"wood.map": renamed(CONQUEST, RUSSIAN).encode(encoding)})
    assert names_of(game_map) == RUSSIAN
    assert [each for each in game_map.warnings if "its picture" not in each] == []


def test_a_file_cut_inside_its_last_character_keeps_its_names_and_says_so():
    game_map = read({"wood.map": renamed(CONQUEST, RUSSIAN).strip().encode()[:-1]})
    assert names_of(game_map) == RUSSIAN
    assert game_map.warnings[0] == (
        "wood.map, line 13: “Омс\ufffd” ends in half a character. Is the file cut short?"
    )


def test_a_file_padded_with_zeros_is_refused_as_damaged():
    saved = renamed(CONQUEST, FRENCH).encode("cp1252") + bytes(100)
    with pytest.raises(MapError, match=r"or is damaged\. A map is plain text"):
        read({"wood.map": saved})


@pytest.mark.usefixtures("cairo")
@pytest.mark.parametrize("misread", ["wood.txt", "wood.svg"])
def test_a_refusal_that_a_misread_name_causes_names_the_encoding(misread):
    files = {"wood.txt": renamed(OWN, FRENCH), "wood.svg": drawing(names=FRENCH.split())}
    with pytest.raises(MapError, match=f"no visible shape .* {misread}: it is not UTF-8"):
        read(files | {misread: files[misread].encode("mac_roman")})
