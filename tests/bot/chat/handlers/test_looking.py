"""Zoom, regions, log, rules, help and maps, as a spectator uses them."""

import gzip
import json

import pytest

from bot.chat.handlers import looking
from bot.chat.screens import map_panels
from maps import builtin_ids, load_builtin
from render import SEAT_STYLES


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 30, kentucky 6 | 1: indiana 2")
    return club


async def test_zooming_to_a_territory_names_its_borders_in_private(duel):
    zoom = await duel.type(duel.sam, "map", zoom="OH")
    assert zoom.private
    assert "zoom.png" in zoom.files
    assert "**Ada** has 30 armies here" in zoom.text
    for neighbour in ("Indiana 2", "Kentucky 6", "Michigan 1", "Pennsylvania 1", "West Virginia 1"):
        assert neighbour in zoom.text


async def test_zoom_works_by_taps_and_stays_one_message(duel):
    zoom = await duel.pick(duel.sam, "Zoom, log", "Zoom")
    await duel.pick(duel.sam, "Zoom to a region", "Pacific Coast", zoom)
    assert "Alaska 1** borders" in zoom.text
    await duel.pick(duel.sam, "Zoom to a territory", "Hawaii", zoom)
    assert zoom.text.startswith("### Hawaii (HI)")


async def test_an_unknown_place_is_refused(duel):
    assert "No region or territory" in (await duel.type(duel.sam, "map", zoom="Narnia")).text


async def test_regions_shows_each_seats_progress(duel):
    regions = await duel.tap(duel.sam, "Regions")
    lines = {line.split(" +")[0].strip("*"): line for line in regions.text.splitlines()}
    assert "held by" in lines["Pacific Coast"]
    assert f"{SEAT_STYLES[0].emoji}\N{NO-BREAK SPACE}1/" in lines["Midwest"]


async def test_the_log_leaves_out_undone_steps_and_pages_back_to_the_deal(club):
    await club.start(club.ada, cpus=3)
    territory = (await club.game()).state.territories_of(0)[0]
    await club.type(club.ada, "place", territory=territory, armies="1")
    assert "placed 1 on" in (await club.type(club.sam, "log")).text
    await club.type(club.ada, "undo")
    assert "placed 1 on" not in (await club.type(club.sam, "log")).text

    await club.tap(club.ada, "Resign", await club.type(club.ada, "resign"))
    await club.wait(30)
    log = await club.type(club.sam, "log")
    pages = [log.text]
    while "Earlier" in log.buttons:
        await club.tap(club.sam, "Earlier", log)
        pages.append(log.text)
    assert len(set(pages)) == len(pages) > 1
    assert "dealt at random" in pages[-1]
    await club.tap(club.sam, "Latest", log)
    assert log.text == pages[0]


async def test_rules_are_this_games_and_with_no_game_both_presets(club):
    general = (await club.type(club.sam, "rules")).text
    assert "4, 6, 8, 10, 12, 15, then 5" in general
    assert "5, 7, 9, 11, 14, 17, then 3" in general
    await club.start(club.ada, club.bob, rules="frontier")
    own = (await club.type(club.sam, "rules")).text
    assert "5, 7, 9" in own
    assert "4, 6, 8" not in own
    assert (await club.game()).seed_hash in own


async def test_help_names_only_commands_that_exist(club):
    text = (await club.type(club.sam, "help")).text
    named = [code[1:] for code in text.split("`")[1::2] if code.startswith("/")]
    commands = tuple(f"{each} " for each in club.sam.available_commands(club.channel))
    assert len(named) > 10
    assert [each for each in named if not f"{each} ".startswith(commands)] == []


async def test_maps_shows_every_map_with_a_picture(club):
    seen = await club.type(club.sam, "maps")
    assert list(seen.files) == [f"{each}.png" for each in builtin_ids()]
    [gallery] = [part["items"] for part in seen.parts if "items" in part]
    for map_id, tile in zip(builtin_ids(), gallery, strict=True):
        name = load_builtin(map_id).name
        assert f"**{name}** (`{map_id}`)" in seen.text
        assert tile["description"].startswith(f"Map: {name},")


async def test_maps_names_all_25_of_a_servers_own_as_plain_text(club, monkeypatch):
    own = {f"{n:02}".ljust(40, "x"): f"{n:02}@everyone" + "*" * 99 for n in range(25)}
    all_maps = map_panels.all_maps
    monkeypatch.setattr(map_panels, "all_maps", lambda *_: all_maps(own))
    seen = await club.type(club.sam, "maps")
    assert all(f"{n:02}@\u200beveryone\\*" in seen.text for n in range(25))
    assert len(seen.files) == len(builtin_ids())


async def test_a_record_too_large_to_upload_comes_packed(duel, monkeypatch):
    monkeypatch.setattr(looking, "UPLOAD_LIMIT", 5000)
    [(name, data)] = (await duel.type(duel.sam, "export")).files.items()
    assert name.endswith(".json.gz")
    assert json.loads(gzip.decompress(data))["format"] == 1
