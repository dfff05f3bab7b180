"""Adding a map to a server, playing on it, and removing it."""

import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from bot.tables.model.table import Status
from bot.tables.storage import server_maps

REAL_MAPS = Path(__file__).parents[5] / "shared" / "maps"
ISLES = """\
[Map]
[Continents]
North=2
@everyone **South**=1
[Territories]
Holm,40,40,North,Skerry,<@1> Ness
Skerry,200,40,North,Holm,12
<@1> Ness,40,200,@everyone **South**,Holm,12
12,200,200,@everyone **South**,Skerry,<@1> Ness
"""


@pytest.fixture
def admin(club):
    return club.member("Al", manage_guild=True)


async def add(club, admin, text=ISLES, name="Isles.map"):
    return await club.type(admin, "addmap", file=(name, text.encode()))


def stored_maps(club):
    with closing(sqlite3.connect(club.database)) as connection:
        return connection.execute("SELECT count(*) FROM maps").fetchone()[0]


async def test_an_added_map_is_shown_with_its_warnings_and_played_on_that_server_only(club, admin):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as bundle:
        bundle.writestr("maps/Isles.map", ISLES.replace("Holm,12", "Holm,12,Atlantis", 1))
    answer = await club.type(admin, "addmap", file=("download.zip", packed.getvalue()))
    assert answer.private
    assert "4 territories in 2 regions" in answer.text
    assert "Atlantis" in answer.text
    assert list(answer.files) == ["isles.png"]
    await club.restart()

    elsewhere = club.env.create_guild("Other")
    far, visitor = elsewhere.create_text_channel("far"), elsewhere.add_member(club.ada.user)
    assert "no map called" in (await club.type(visitor, "new", map="isles", channel=far)).text
    assert "isles" in (await club.type(club.sam, "maps")).text
    await club.type(club.ada, "new", map="isle", cpus=2)
    await club.type(club.ada, "leave")
    await club.type(club.ada, "start")
    await club.let_cpus_play()
    assert (await club.game()).status is Status.FINISHED
    await club.type(club.sam, "log")
    said = " ".join(text for request in club.wire.requests for text in request.texts)
    assert "Ness" in said
    assert "<@1>" not in said


async def test_a_game_keeps_its_map_when_that_is_replaced_and_removed(club, admin):
    await add(club, admin)
    await club.type(admin, "config", map="isles")
    await club.start(club.ada, club.bob, map="isles")
    assert "Replaced" in (await add(club, admin, ISLES.replace("Holm", "Voe"))).text
    assert "no map called" in (await club.type(admin, "removemap", map="isle")).text
    assert "off this server's list" in (await club.type(admin, "removemap", map="Isles")).text
    assert stored_maps(club) == 1
    await club.restart()
    assert "### Holm" in (await club.type(club.sam, "map", zoom="holm")).text
    await club.pass_turn(club.ada)
    await club.type(club.ada, "new", thread=True)
    assert (await club.game(club.channel.threads[0])).map.id == "world"


async def test_a_map_named_like_a_built_in_one_hides_nothing(club, admin):
    assert "`/new map:world-custom`" in (await add(club, admin, name="World.map")).text
    offered = await club.ada.autocomplete(club.channel, "new", "map", "world")
    assert {"world", "world-custom"} <= {each["value"] for each in offered}
    assert "no map called" in (await club.type(admin, "removemap", map="usa")).text
    await club.type(club.ada, "new", map="world")
    assert len((await club.game()).map.board.territories) == 48


@pytest.mark.parametrize(
    ("text", "cause"),
    [(ISLES.replace("200,40,North", "200,40,East"), "line 7"), ("x" * 2**20 * 11, "10 MiB")],
    ids=["unknown region", "too large"],
)
async def test_a_map_that_cannot_be_played_is_refused_with_its_cause(club, admin, text, cause):
    answer = await add(club, admin, text)
    assert answer.text.startswith("That map was not added. Isles.map")
    assert cause in answer.text
    assert stored_maps(club) == 0


async def test_a_server_has_room_for_only_so_many(club, admin, monkeypatch):
    monkeypatch.setattr(server_maps, "MAPS_A_SERVER", 1)
    await add(club, admin)
    assert "makes room" in (await add(club, admin, name="Other.map")).text
    assert "Replaced" in (await add(club, admin)).text


@pytest.mark.skipif(not REAL_MAPS.exists(), reason="the reference maps are not here")
async def test_a_map_of_255_territories_is_played_by_taps_within_discords_limits(club, admin):
    files = [REAL_MAPS / "conquest" / f"World 2007.{kind}" for kind in ("map", "bmp")]
    file, picture = ((each.name.replace(" ", "_"), each.read_bytes()) for each in files)
    await club.type(admin, "addmap", file=file, picture=picture)
    await club.start(club.ada, club.bob, map="world 2007")
    close_up = await club.tap(club.ada, "Play close up")
    last = (await club.game()).state.territories_of(0)[-1]
    code = (await club.game()).map.board.territories[last].code
    await club.pick(club.ada, "Place", rf".*\({code}\)", close_up)
    await club.tap(club.ada, "All", close_up)
    await club.pick(club.ada, "Choose", "", close_up)
    await club.tap(club.ada, "Blitz", close_up)
    assert "🎲" in club.board.text
    assert "/" in (await club.tap(club.sam, "Regions")).text


async def test_one_way_borders_and_repeated_names_are_told_as_they_are(club, admin):
    text = (
        "[continents]\nAll 1 red\n[countries]\n1 Paris 1 40 40\n2 Paris 1 200 40\n3 7 1 120 200\n"
        "[borders]\n1 2\n2 3\n3 1 2\n"
    )
    await add(club, admin, text)
    await club.start(club.ada, club.bob, map="isles")
    await club.arrange("0: paris-2 9")
    territories = (await club.game()).map.board.territories
    first, second = (territories[f"paris-{n}"].code for n in (1, 2))
    refused = await club.type(club.ada, "blitz", target="paris")
    assert all(f"Paris ({code})" in refused.text for code in (first, second))
    assert "one way only" in (await club.type(club.ada, "blitz", target=first)).text
    zoom = (await club.type(club.ada, "map", zoom=second)).text
    assert "**Borders** 🟦 7 (1 army)" in zoom
    assert f"**Can be attacked, one way, from** 🟦 Paris ({first}) 1" in zoom
    assert "took 7" in (await club.type(club.ada, "blitz", target="7")).text
