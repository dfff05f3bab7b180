import codecs
import re

import pytest

from maps import MapError
from maps.readers import limits
from tests.maps.readers.samples import BORDERS, CONQUEST, DOMINATION, NAMES, checked, conquest_grid

both = pytest.mark.parametrize("text", [DOMINATION, CONQUEST], ids=["domination", "conquest"])


@both
def test_a_clean_file_gives_its_board_and_no_warning(text):
    board, warnings = checked(text)
    assert (board.borders, warnings) == (BORDERS, [])
    assert [(each.name, each.bonus) for each in board.regions.values()] == [
        ("North", 3),
        ("Deep South", 2),
    ]
    assert board.members["north"] == ("alder", "birch", "cedar")


@both
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode() + b"\x1a",
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: text.replace("é", "e\u0301").replace("\n", " \t\n\n  ").encode(),
        lambda text: text.replace("[c", "[ C").replace("[T", "[t").replace("]", "] ; so").encode(),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(text, save):
    text = text.replace("Cedar", "Cédar")
    assert checked(save(text)) == checked(text)
    assert checked(text)[0].territories["cedar"].name == "Cédar"


def test_conquest_forgives_spaces_trailing_commas_case_and_comments():
    loose = CONQUEST.replace("North,Birch,Dune", " NORTH , birch ,DUNE,,\n; a comment")
    assert checked(loose.replace("Cedar,Elm\n", "Cedar,Elm ; so\n")) == checked(CONQUEST)


def test_a_conquest_map_may_have_been_through_a_spreadsheet():
    padded = CONQUEST.replace("\n", ",,,\n,,,,\n").replace(",Deep South", ',"Deep South"')
    assert checked(padded.replace("=3", '="3"').replace("Elm", '"Elm"')) == checked(CONQUEST)


def test_domination_adds_up_repeated_lines_and_takes_any_numbering():
    loose = DOMINATION.replace("2 1 3 5\n", "2\t1\n2  3 5 ; so\n").replace(
        "Deep_South", "Deep South"
    )
    assert checked(loose.replace("6", "60")) == checked(DOMINATION)


@pytest.mark.parametrize("written", ["Route_66", "Route 66"])
def test_a_domination_name_may_end_in_a_number(written):
    board, _ = checked(DOMINATION.replace("Elm", written))
    assert board.region_of("route-66").name == "Deep South"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (DOMINATION.replace("1 2 4", "1 2 4 9"), "line 17: Alder borders “9”, which is not on"),
        (DOMINATION.replace("1 2 4", "1 2 4 1"), "line 17: Alder borders itself"),
        (DOMINATION.replace("1 2 4", "1 2 4 2"), "line 17: Alder lists Birch more than once"),
        (DOMINATION.replace("North 3", "North 1000"), "line 7: the bonus of North is 1000"),
        (DOMINATION.replace("North 3", "_ 3"), "line 7: a region without a name is numbered"),
        (DOMINATION + "7 1\n", "line 23: there is no territory “7”"),
        (DOMINATION.replace("North 3", "North -3"), "line 7: the bonus of North is -3"),
        (CONQUEST.replace("Birch,Dune\n", "Birch,Dune,Oak\n"), "line 8: Alder borders “Oak”"),
        (CONQUEST.replace("=2\n", "=2\nSea=1\n"), "line 7: the region Sea has no territory"),
        (CONQUEST.replace("=2\n", "=2\nnorth=3\n"), "line 7: North is listed twice"),
    ],
    ids=lambda value: value[:30] if value.startswith("line") else "",
)
def test_what_can_be_mended_is_a_warning_that_names_it(text, warning):
    board, [told] = checked(text)
    assert told.startswith(f"wood.map, {warning}")
    assert board.borders == BORDERS
    assert len(board.regions) == 2
    assert all(0 <= each.bonus <= limits.MOST_BONUS for each in board.regions.values())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DOMINATION.replace("Elm 2", "Elm 3"), ", line 14: Elm lies in continent “3”"),
        (DOMINATION.replace("Elm 2", "Elm 0"), ", line 14: Elm lies in continent “0”"),
        (DOMINATION.replace("5 Elm", "4 Elm"), ", line 14: the number 4 already belongs to Dune"),
        (DOMINATION.replace("5 Elm", "Elm"), ", line 14: a country is written"),
        (DOMINATION.replace("North 3", "North lots"), ", line 7: the bonus of North is “lots”"),
        (DOMINATION.partition("[borders]")[0], ": there is no [borders] section"),
        (DOMINATION.partition("1 2 4")[0], ", line 16: the [borders] section is empty"),
        (DOMINATION.partition("1 2 4")[0] + "1\n", ": no territory borders another"),
        (CONQUEST.replace("70,70,Deep ", "70,70,"), ", line 12: Elm lies in “South”"),
        (CONQUEST.replace("North=3", "North"), ", line 5: a continent is written"),
        (CONQUEST.replace("=2\n", "=2\nNorth=1\n"), ", line 7: North has another bonus on line 5"),
        (CONQUEST + "Oak,1", ", line 14: a territory is written"),
        (CONQUEST.partition("Birch,70")[0], ": a map needs at least 2 territories"),
        (conquest_grid(501), ", line 524: this is one territory more than the limit of 500"),
        (conquest_grid(201, columns=1), ", line 202: this is one region more than the limit"),
    ],
    ids=lambda value: value[2:32] if value[0] in ",:" else "",
)
def test_what_cannot_be_played_is_refused_with_file_line_and_cause(text, cause):
    with pytest.raises(MapError) as refusal:
        checked(text)
    assert str(refusal.value).startswith(f"wood.map{cause}")


def test_too_many_borders_are_refused():
    names = [f"T{at}" for at in range(80)]
    lines = (f"{name},1,1,All,{','.join(names)}" for name in names)
    with pytest.raises(MapError, match=f"limit of {limits.MOST_BORDERS:,} borders"):
        checked("[Continents]\nAll=1\n[Territories]\n" + "\n".join(lines))


def test_borders_are_directed_and_a_dead_end_is_named():
    board, [warning] = checked(DOMINATION.replace("6 3 5\n", ""))
    assert (board.borders["fern"], board.approaches["fern"]) == ((), ("cedar", "elm"))
    assert warning.endswith("round limit. Cut off, one way or both: Fern.")


def test_a_repeated_conquest_name_means_the_one_that_borders_back():
    board, [warning] = checked(CONQUEST.replace("Alder", "Oak").replace("Fern", "Oak"))
    assert (board.borders["dune"], board.borders["cedar"]) == (("oak-1", "elm"), ("birch", "oak-2"))
    assert "lines 8 and 13: these territories are all named Oak" in warning


@pytest.mark.parametrize(
    ("written", "names", "warning"),
    [
        ("_", [f"Territory {n}" for n in range(1, 7)], "numbered: “Territory 1” and 5 more."),
        ("F" * 99, ["F" * 59 + "…"] * 6, "…” and 5 more."),
    ],
    ids=["none", "too long"],
)
def test_a_fault_in_every_name_is_one_warning(written, names, warning):
    board, [told] = checked(re.sub("|".join(NAMES), written, DOMINATION))
    assert [each.name for each in board.territories.values()] == names
    assert told.startswith("wood.map, line 10: ")
    assert told.endswith(warning)


def test_conquest_territories_named_by_an_underscore_are_numbered_too():
    board, _ = checked(re.sub("|".join(NAMES), "_", CONQUEST))
    assert list(board.territories) == [f"territory-{n}" for n in range(1, 7)]


def test_names_are_plain_text_of_bounded_length():
    text = DOMINATION.replace("Elm", "@everyone_**x**_O'Neil\x1b\u202e").replace("Fern", "F" * 99)
    board, [warning] = checked(text)
    *_, marked, long = (each.name for each in board.territories.values())
    assert (marked, long) == ("@everyone **x** O'Neil", "F" * 59 + "…")
    assert "is cut to 60 characters" in warning
