import pytest

from maps import MapError
from maps.readers import bundle, limits
from maps.readers.bundle import File, closest_name, unpacked
from maps.readers.folder import read_path
from tests.maps.readers.samples import (
    BORDERS,
    CONQUEST,
    DOMINATION,
    drawing,
    index_picture,
    read,
    saved,
    zipped,
)

INDEX = saved(index_picture(), "GIF")


def test_a_zip_may_hold_folders_a_readme_a_backup_and_what_macos_adds():
    archive = zipped(
        {
            "__MACOSX/Wood/._Wood.MAP": b"\0\5\x16",
            "preview/wood_map.gif": b"a thumbnail",
            "Wood/": "",
            "Wood/readme.txt": "The [countries] are trees.\n[countries]\n",
            "Wood/Wood.MAP": DOMINATION,
            "Wood/Wood.MAP.bak": DOMINATION.replace("Elm", "Oak"),
            "Wood\\wood.cards": "[cards]",
            "Wood/wood_map.gif": INDEX,
        }
    )
    game_map = read({"download (1)": archive})
    assert (game_map.id, game_map.name, game_map.warnings) == ("wood", "Little Wood", ())
    assert game_map.board.borders == BORDERS


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("WORLD.BMP", "world.bmp"),
        ("C:\\Maps\\world.bmp", "world.bmp"),
        ("Grill's Galaxy.bmp", "Grills_Galaxy.bmp"),
        ("Österreich.gif", "╓sterreich.gif"),
        ("world.bmp", "world.png"),
    ],
)
def test_a_picture_is_found_under_the_name_that_it_ended_up_with(wanted, found):
    assert closest_name(wanted, ["other.bmp", found]) == 1
    assert closest_name(wanted, ["other.bmp"]) is None


def test_on_disk_another_maps_picture_is_not_taken_for_a_missing_one():
    for wanted, other in (("World++.bmp", "World.bmp"), ("Москва.bmp", "Киев.bmp")):
        assert closest_name(wanted, [other], uploaded=False) is None


def _with_password(archive):
    at = archive.index(b"PK\x01\x02") + 8
    return archive[:at] + b"\1" + archive[at + 1 :]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.map", "", "it is empty"),
        ("a.map", "<html>Not found</html>", "it is not a map"),
        ("a.map", CONQUEST + " " * limits.MOST_TEXT_BYTES, "it is over the limit of 1 MiB"),
        ("a.gif", INDEX, "there is no .map file here"),
        ("a.svg", drawing(), "a drawing needs its text file"),
        ("a.zip", zipped({}), "there is no .map file here"),
        ("a.zip", zipped({"a.map": CONQUEST})[:-30], "it is not a zip file, or it is damaged"),
        ("a.zip", _with_password(zipped({"a.map": CONQUEST})), "it has a password"),
        ("a.zip", zipped({"b.map": CONQUEST, "c.map": DOMINATION}), "there are several maps"),
        ("a.zip", zipped({f"{n}": "" for n in range(201)}), "it holds 201 files"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_what_holds_no_one_map_is_refused_with_the_cause(name, content, cause):
    with pytest.raises(MapError) as refusal:
        read({name: content})
    assert str(refusal.value).startswith(f"{name}: {cause}")


def test_zips_that_unpack_to_too_much_together_are_refused(monkeypatch):
    monkeypatch.setattr(bundle, "MOST_UNPACKED_BYTES", 3 * limits.MIB)
    archive = File("a.zip", zipped({"a.bmp": bytes(2 * limits.MIB)}))
    assert len(unpacked([archive])) == 1
    with pytest.raises(MapError, match="unpacks to over the limit of 3 MiB"):
        unpacked([archive, archive])


def test_an_imported_map_never_takes_a_built_in_id():
    assert read({"World.map": CONQUEST}).id == "world-custom"


def test_a_flood_of_warnings_is_cut_short():
    strangers = ",".join(f"Stranger {n}" for n in range(300))
    warnings = read(
        {"a.map": CONQUEST.replace("Birch,Dune\n", f"Birch,Dune,{strangers}\n")}
    ).warnings
    assert (len(warnings), warnings[-1]) == (100, "a.map: there are 202 more warnings.")


@pytest.mark.parametrize("way", ["../wood_map.gif", "{outside}/wood_map.gif"])
def test_a_map_on_disk_cannot_name_a_picture_outside_its_folder(tmp_path, way):
    (tmp_path / "wood_map.gif").write_bytes(INDEX)
    (tmp_path / "maps").mkdir()
    path = tmp_path / "maps" / "wood.map"
    path.write_text(DOMINATION.replace("wood_map.gif", way.format(outside=tmp_path)))
    assert "is missing" in read_path(path).warnings[0]


def test_the_one_picture_sent_with_a_map_is_used_whatever_it_is_called():
    assert read({"Wood.map": DOMINATION, "IMG_0012.gif": INDEX}).warnings == ()
