import pytest

from maps import MapError
from maps.readers import drawing as svg_reader
from tests.maps.readers.samples import BORDERS, EXAMPLE, NAMES, OWN, assert_sound, drawing, read

pytestmark = pytest.mark.usefixtures("cairo")


def own(text=OWN, svg=None):
    return read({"wood.txt": text, "wood.svg": drawing() if svg is None else svg})


def test_the_example_in_the_docs_reads_as_they_say():
    files = {each.name: each.read_bytes() for each in EXAMPLE.glob("twin-isles.*")}
    game_map = read(files)
    board = game_map.board
    assert (game_map.name, game_map.default_rules, game_map.warnings) == (
        "Twin Isles",
        "classic",
        (),
    )
    assert [each.bonus for each in board.regions.values()] == [2, 3, 2]
    assert board.borders["harbour"] == ("northwatch", "old-forest", "barrow-downs", "skerries")
    assert board.borders["high-moor"] == ("gull-point", "northwatch")
    assert game_map.is_one_way("cliffs", "black-sands")
    assert board.territories["harbour"].code == "HBR"
    assert len(game_map.layout.shapes["skerries"].rings) == 2
    assert files["twin-isles.txt"].decode() in (EXAMPLE.parent / "own-maps.md").read_text("utf-8")
    assert_sound(game_map)


def test_shapes_are_found_by_label_title_or_id_through_groups_and_clones():
    more = """
        <defs><rect id="plot" width="40" height="40"/></defs>
        <g transform="translate(10,50)"><g id="dune"><path d="h40v40h-40z" fill="none"/></g></g>
        <rect x="50.1" y="50.1" width="39.8" height="40"><title>ELM</title></rect>
        <use xlink:href="#plot" x="90" y="50" inkscape:label="Fern"/>
        <rect inkscape:label="Alder" width="140" height="100" style="display: none"/>
        <rect id="Alder" inkscape:label="Frame" width="140" height="100"/>
        <text inkscape:label="Birch">Birch</text>""".replace('d="h', 'd="M0,0h')
    game_map = own(
        OWN.replace("Cedar", "Cedar  # so, there"), drawing(more, names=NAMES[:3]).encode("utf-16")
    )
    assert (game_map.board.borders, game_map.warnings) == (BORDERS, ())


def test_slips_in_the_text_are_warnings():
    lines = "[lanes]\nAlder, Oak\nElm, elm\nAlder, Fern\nFern, Alder\n[walls]\nCedar, Dune\n"
    game_map = own("colour: green\n" + OWN + lines)
    assert [each.partition(". ")[0] for each in game_map.warnings] == [
        "wood.txt, line 1: “colour” is left out, since the settings are name, description, rules "
        "and drawing.",
        "wood.txt, line 7: “Oak” is not on the map",
        "wood.txt, line 8: Elm cannot border itself",
        "wood.txt, line 10: Fern and Alder are listed twice",
        "wood.txt, line 12: Cedar and Dune do not touch, so they need no wall.",
    ]
    assert game_map.board.borders["alder"] == ("birch", "dune", "fern")


CLONE_OF_ITSELF = '<g id="loop" inkscape:label="Elm"><use xlink:href="#loop"/></g>'
OFF_THE_PAGE = '<circle id="Oak" cx="500" r="9"/>'


@pytest.mark.parametrize(
    ("text", "svg", "cause"),
    [
        (OWN + "Oak", None, "txt, line 5: no visible shape of wood.svg has the label Oak"),
        (OWN + "Oak", drawing(OFF_THE_PAGE), "txt, line 5: wood.svg has a shape off the page"),
        (OWN + "elm", None, "txt, line 5: elm is already on line 4"),
        (OWN + "Oak (X), Ash (x)", None, "txt, line 5: the code X already belongs to Oak"),
        (OWN.replace("+3", "+3.5"), None, "txt, line 3: the bonus of North is “+3.5”"),
        ("rules: chess\n" + OWN, None, "txt, line 1: the rules are"),
        (OWN + "[lane]", None, "txt, line 5: there is no section “[lane]”"),
        (OWN + "[lanes]\nElm - Alder", None, "txt, line 6: a line of [lanes] is two territories"),
        (OWN + "[lanes]\nElm,Dune\n[walls]\nDune,Elm", None, "txt, line 8: line 6 says otherwise"),
        (OWN, drawing("<g>"), "svg, line 8: this is not valid XML (mismatched tag)"),
        (OWN, "<html/>", "svg: this is XML, but not an SVG"),
        (OWN, drawing().replace("0 0 140 100", "0 0 0 nan"), "svg: its page has no size"),
        (
            OWN,
            drawing('<path id="Elm" d="M1 2 A 1 1"/>'),
            "svg: the outline of one of its shapes is",
        ),
        (OWN, drawing(CLONE_OF_ITSELF), "svg: it has over 100,000 shapes, or groups and clones"),
        (OWN, drawing(before='<!DOCTYPE s [<!ENTITY a "b">]>'), "svg: it declares XML entities"),
    ],
    ids=lambda value: value[:40] if value and value[:3] in ("txt", "svg") else "",
)
def test_what_cannot_be_played_is_refused_with_file_line_and_cause(text, svg, cause):
    with pytest.raises(MapError) as refusal:
        own(text, svg)
    assert str(refusal.value).startswith(f"wood.{cause}")


def test_the_text_alone_asks_for_its_drawing():
    with pytest.raises(MapError, match=r"its drawing “wood.svg” is missing"):
        read({"wood.txt": OWN})


def test_without_libcairo_the_refusal_names_it(monkeypatch):
    monkeypatch.setattr(svg_reader, "has_rasteriser", lambda: False)
    with pytest.raises(MapError, match="needs the system library libcairo"):
        own()
