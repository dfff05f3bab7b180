import json
import re
from collections import Counter
from functools import cache, reduce
from hashlib import sha256
from itertools import count
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.options import Setup
from engine.record import Record, RecordError, digest, verify
from engine.setup import draw_seat_order
from tests.engine.positions import grid
from tests.engine.records import as_json, played
from tests.engine.strategies import examples

PAGE = (Path(__file__).parents[2] / "docs/records.md").read_text(encoding="utf-8")
GAMES = [(f"game-{number}", 2 + number % 5) for number in range(10)]


def places(data, *kinds):
    return [index for index, each in enumerate(data["events"]) if each["type"] in kinds]


def with_a_die_changed(data, draw):
    place = draw(st.sampled_from(places(data, "rolled")))
    faces = data["events"][place][draw(st.sampled_from(("attack", "defence")))]
    die = draw(st.integers(0, len(faces) - 1))
    faces[die] = draw(st.sampled_from([face for face in range(1, 7) if face != faces[die]]))
    faces.sort(reverse=True)
    return place


def with_a_card_changed(data, draw):
    place = draw(st.sampled_from(places(data, "drew")))
    cards = [data["events"][each]["card"] for each in places(data, "drew")]
    event = data["events"][place]
    others = [*cards, event["card"] | {"symbol": "wild"}, None]
    event["card"] = draw(st.sampled_from([card for card in others if card != event["card"]]))
    return place


CHANGES = [with_a_die_changed, with_a_card_changed]


@pytest.mark.parametrize("setup", list(Setup))
def test_a_fair_game_passes(setup):
    record = played(setup=setup)
    verdict = verify(as_json(record), digest(record.to_json()).upper())
    assert (verdict.winner, verdict.passed_over) == (record.events[-1].seat, 0)


@pytest.mark.parametrize("change", CHANGES)
@examples(60)
@given(st.sampled_from(GAMES), st.data())
def test_one_changed_die_or_card_fails_at_its_place(change, game, choices):
    data = played(*game).to_json()
    place = change(data, choices.draw)
    with pytest.raises(RecordError, match=rf"^events\[{place}\] \(\w+\) does not fit"):
        verify(data)


def test_a_traded_card_that_the_seat_does_not_hold_fails():
    for game in GAMES:
        for place in places(played(*game).to_json(), "traded")[:3]:
            data = played(*game).to_json()
            card = data["events"][place]["cards"][0]
            card["symbol"] = "horse" if card["symbol"] == "foot" else "foot"
            with pytest.raises(RecordError, match=rf"^events\[{place}\]"):
                verify(data)


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def changes_to(value):
    yield from (None, [value])
    if isinstance(value, dict):
        yield value | {"note": None}
        yield dict(list(value.items())[:-1])
    elif isinstance(value, list):
        yield from (value[:-1], value[::-1], [*value, {"type": "chat", "seat": 0}])
    elif isinstance(value, str):
        yield from (value + " ", value.upper(), value + "\ud800")
    elif value is not None:
        yield from (value + 1, float(value), str(value), not value, int(value))


def test_any_change_at_all_alters_the_digest_and_fails_against_the_posted_one():
    root = {"record": as_json(played("short", 2, board=grid(2, 2)))}
    text, posted = json.dumps(root), digest(root["record"])
    changes, replayed = count(), 0
    for *way, last in list(paths(root))[1:]:
        holder = reduce(getitem, way, root)
        original = holder[last]
        for changed in changes_to(original):
            holder[last] = changed
            if json.dumps(changed) != json.dumps(original):
                assert digest(root["record"]) != posted, (way, last, changed)
                if "events" not in way or next(changes) % 10 == 0:
                    replayed += 1
                    with pytest.raises(RecordError):
                        verify(root["record"], posted)
        holder[last] = original
    assert json.dumps(root) == text
    assert replayed > 300


def test_only_the_digest_shows_a_changed_name_or_an_unknown_event():
    data = as_json(played())
    posted = digest(data)
    data["seats"][0]["name"] = "Somebody else"
    data["events"].insert(5, {"type": "chat"})
    assert verify(data).passed_over == 1
    with pytest.raises(RecordError, match=f"its digest is {digest(data)}, not the one given"):
        verify(data, posted)


def test_the_layout_of_the_file_is_no_part_of_the_digest():
    data = as_json(played()) | {"note": "Δάφνη 🎲"}
    assert digest(json.loads(json.dumps(data, indent=4, sort_keys=True))) == digest(data)


def test_a_record_cut_short_anywhere_fails():
    data = as_json(played("short", 2, board=grid(2, 2)))
    for length in range(len(data["events"])):
        with pytest.raises(RecordError, match=r"cut short|stops in mid-move"):
            verify(data | {"events": data["events"][:length]})


def test_an_abandoned_game_passes_by_its_mark_or_its_digest():
    data = as_json(played(rounds=3, closed=True))
    assert Record.from_json(data).to_json() == data
    assert verify(data).winner is None
    del data["abandoned"]
    assert verify(data, digest(data)).winner is None
    with pytest.raises(RecordError, match="marked as abandoned, but its game was won"):
        verify(as_json(played()) | {"abandoned": True})


def test_the_lobby_order_is_the_one_that_the_seed_turns_into_the_turn_order():
    for seed, seats in GAMES:
        order = verify(played(seed, seats).to_json()).lobby_order
        assert draw_seat_order(order, seed) == list(range(seats))


# A stranger's checker: from here to the tests, only docs/records.md is used, and nothing of ours.


def stream(seed, name):
    return (byte for n in count() for byte in sha256(f"{seed}:{name}:{n}".encode()).digest())


def below(source, bound):
    width = next(w for w in count(1) if 256**w >= bound)
    while True:
        value = int.from_bytes(bytes(next(source) for _ in range(width)), "big")
        if value < 256**width - 256**width % bound:
            return value % bound


def shuffle(source, items):
    items = list(items)
    for i in reversed(range(1, len(items))):
        j = below(source, i + 1)
        items[i], items[j] = items[j], items[i]
    return items


def canonical(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{canonical(k)}:{canonical(value[k])}" for k in sorted(value)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(canonical, value)) + "]"
    if isinstance(value, str):
        short = dict(zip('"\\\b\t\n\f\r', '"\\btnfr', strict=True))
        spelled = (
            f"\\{short[c]}" if c in short else f"\\u{ord(c):04x}" if c < " " else c for c in value
        )
        return '"' + "".join(spelled) + '"'
    return "null" if value is None else str(value).lower()


def expected_deal(record):
    lands, seats = [each["id"] for each in record["map"]["territories"]], len(record["seats"])
    if record["options"]["setup"] == "claim":
        return []
    source = stream(record["seed"], "setup")
    owners = {land: seats - 1 - k % seats for k, land in enumerate(shuffle(source, lands))}
    deal = [{"type": "claimed", "seat": seat, "territory": land} for land, seat in owners.items()]
    for seat in range(seats) if record["options"]["setup"] == "quick" else ():
        held = [land for land in lands if owners[land] == seat]
        opening = record["events"][: places(record, "turn_began")[0]]
        left = sum(each.get("armies", 0) for each in opening if each["seat"] == seat)
        picks = Counter(held[below(source, len(held))] for _ in range(left))
        deal += [
            {"type": "placed", "seat": seat, "territory": land, "armies": picks[land]}
            for land in held
            if picks[land]
        ]
    return deal


def first_misfit(record):
    """The index of the first event that the seed does not give, and the count of reshuffles."""
    seed, deal = record["seed"], expected_deal(record)
    assert sha256(seed.encode()).hexdigest() == record["seed_hash"]
    dice, shuffles = stream(seed, "dice"), stream(seed, "deck")
    cards = [
        {"symbol": ("foot", "horse", "cannon")[k % 3], "territory": land["id"]}
        for k, land in enumerate(record["map"]["territories"])
    ]
    deck = shuffle(shuffles, cards + [{"symbol": "wild", "territory": None}] * 2)
    discards, reshuffles = [], 0
    for index, event in enumerate(record["events"]):
        due = deal[index] if index < len(deal) else {}
        if event["type"] == "rolled":
            due = {
                side: sorted((below(dice, 6) + 1 for _ in event[side]), reverse=True)
                for side in ("attack", "defence")
            }
        elif event["type"] == "traded":
            discards += event["cards"]
        elif event["type"] == "drew":
            if not deck:
                deck, discards, reshuffles = shuffle(shuffles, discards), [], reshuffles + 1
            due = {"card": deck.pop()}
        if event | due != event:
            return index, reshuffles
    return None, reshuffles


@cache
def checked_records():
    records = [played(*game) for game in GAMES] + [played(setup=each) for each in Setup]
    return [*records, played(board=grid(20, 15), rounds=3, closed=True)]


@examples(28)
@given(st.sampled_from(CHANGES), st.data())
def test_a_checker_that_follows_only_the_docs_finds_a_changed_die_or_card(change, choices):
    records = checked_records()
    data = records[choices.draw(st.integers(0, len(records) - 1))].to_json()
    place = change(data, choices.draw)
    assert first_misfit(data)[0] == place


def test_a_checker_that_follows_only_the_docs_agrees_with_verify():
    reshuffles = 0
    for record in checked_records():
        misfit, times = first_misfit(record.to_json())
        assert misfit is None
        reshuffles += times
        lobby = verify(record.to_json()).lobby_order
        assert shuffle(stream(record.seed, "seats"), lobby) == sorted(lobby)
    assert reshuffles


def test_a_digest_made_by_following_the_docs_is_ours():
    data = as_json(played())
    data["seats"][0]["name"] = 'Δ "a" \\ / \x00\x1f\x7f\t\n\u2028 🎲'
    assert sha256(canonical(data).encode()).hexdigest() == digest(data)


def test_the_documented_digest_is_right():
    given, form, hashed = re.search(r"given +(.*)\ncanonical +(.*)\ndigest +(.*)", PAGE).groups()
    assert canonical(json.loads(given)) == form
    assert digest(json.loads(given)) == hashed
