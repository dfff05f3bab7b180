import json
from contextlib import suppress
from functools import cache, reduce
from operator import getitem
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.actions import Place, Undo
from engine.chance import seed_hash
from engine.options import Level, Setup
from engine.record import Record, RecordError, last_position, make_record, replay
from engine.simulation import cpu_moves
from tests.engine.positions import grid, new_game
from tests.engine.strategies import examples

SEED = "the-secret-seed"
REQUIRED_KEYS = {
    "claimed": {"territory"},
    "placed": {"territory", "armies"},
    "turn_began": {"armies"},
    "traded": {"cards", "armies", "bonus"},
    "rolled": {"from", "to", "attack", "defence"},
    "occupied": {"from", "to", "armies"},
    "eliminated": {"by"},
    "fortified": {"from", "to", "armies"},
    "drew": {"card"},
    "won": {"reason"},
}


@cache
def cpu_game(rounds=None):
    game = new_game([Level.EASY] * 3, seed=SEED, board=grid(5, 4), setup=Setup.DEAL)
    for _, events in cpu_moves(game.state, Random(0)):
        game.events += events
        if game.state.round == rounds:
            break
    return game


def exported(rounds=None, closed=False):
    game = cpu_game(rounds)
    return json.loads(json.dumps(make_record(game.state, game.events, closed=closed).to_json()))


def first(data, kind):
    return next((index, each) for index, each in enumerate(data["events"]) if each["type"] == kind)


def drawn_cards(data):
    return [event["card"] for event in data["events"] if event["type"] == "drew"]


def test_a_finished_record_has_the_published_keys():
    data = exported()
    assert (data["format"], data["seed"], data["seed_hash"]) == (1, SEED, seed_hash(SEED))
    assert data["options"] == {"rules": "classic", "setup": "deal"}
    assert data["seats"][0] == {"name": "Seat 0", "cpu": "easy"}
    assert data["map"]["regions"][0].keys() >= {"id", "name", "bonus"}
    assert data["map"]["territories"][0].keys() >= {"id", "name", "region", "borders"}
    for kind, keys in REQUIRED_KEYS.items():
        assert first(data, kind)[1].keys() >= keys | {"seat"}
    assert all(card.keys() == {"symbol", "territory"} for card in drawn_cards(data))


def test_a_running_games_record_has_no_seed_and_no_drawn_card():
    data = exported(rounds=3)
    assert "seed" not in data
    assert SEED not in json.dumps(data)
    assert set(drawn_cards(data)) == {None}
    with pytest.raises(RecordError, match="no seed"):
        replay(Record.from_json(data))


def test_an_abandoned_game_reveals_like_a_finished_one():
    data = exported(rounds=3, closed=True)
    assert all(drawn_cards(data))
    assert replay(Record.from_json(data)) == cpu_game(3).state


def test_undone_steps_are_left_out():
    game = new_game()
    before = make_record(game.state, game.events)
    game.play(Place(game.state.territories_of(0)[0]), Undo())
    assert make_record(game.state, game.events) == before


def test_the_required_keys_and_events_are_enough():
    data = exported()
    data["events"] = [
        {key: event[key] for key in ("type", "seat", *REQUIRED_KEYS[event["type"]])}
        for event in data["events"]
        if event["type"] in REQUIRED_KEYS
    ]
    for territory in data["map"]["territories"]:
        del territory["code"]
    record, state = Record.from_json(data), cpu_game().state
    for reached in (last_position(record), replay(record)):
        assert (reached.owner, reached.armies) == (state.owner, state.armies)
        assert (reached.winner, reached.round) == (state.winner, state.round)


def test_keys_and_events_from_a_later_release_are_passed_over():
    data = exported()
    data["weather"] = data["options"]["weather"] = data["events"][0]["weather"] = "fine"
    data["events"].insert(5, {"type": "cheered"})
    assert Record.from_json(data) == Record.from_json(exported())


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], 2, "format 2 and this release reads format 1"),
        (["format"], "1", 'format should be a whole number from 1 to 1,000,000,000, not "1"'),
        (["map"], "usa", 'map should be a JSON object, not "usa"'),
        (["map", "territories", 0, "borders"], ["atlantis"], "unknown territory 'atlantis'"),
        (["options", "rules"], "house", "options.rules should be one of frontier, classic"),
        (["seats"], [], "2 to 6 seats, not 0"),
        (["seats", 1, "cpu"], "godlike", "seats[1].cpu should be one of easy, normal, hard"),
        (["seed"], "\ud800", "seed should be text"),
        (["events", 2], {"type": "claimed", "seat": 0}, 'events[2] has no "territory"'),
        (["events", 2, "seat"], 3, "events[2].seat should be a seat from 0 to 2, not 3"),
        (["events", 2, "seat"], True, "events[2].seat should be a seat"),
        (["events", 2, "territory"], "atlantis", 'a territory of the map, not "atlantis"'),
    ],
)
def test_a_malformed_record_is_refused_with_the_place_and_the_cause(path, value, cause):
    data = exported(rounds=1)
    reduce(getitem, path[:-1], data)[path[-1]] = value
    with pytest.raises(RecordError) as raised:
        Record.from_json(data)
    assert cause in str(raised.value)


@pytest.mark.parametrize("data", [None, [], "record", 1, {}])
def test_other_json_is_not_a_record(data):
    with pytest.raises(RecordError, match="record"):
        Record.from_json(data)


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("rolled", lambda event: {"attack": [face % 6 + 1 for face in event["attack"]]}),
        ("drew", lambda event: {"card": {"symbol": "wild", "territory": "x0y0"}}),
        ("turn_began", lambda event: {"armies": event["armies"] + 1}),
        ("traded", lambda event: {"armies": 99}),
        ("occupied", lambda event: {"armies": 999}),
        ("fortified", lambda event: {"seat": (event["seat"] + 1) % 3}),
        ("won", lambda event: {"reason": "rounds"}),
    ],
)
def test_a_replay_names_the_first_event_that_does_not_fit(kind, change):
    data = exported()
    index, event = first(data, kind)
    event |= change(event)
    with pytest.raises(RecordError, match=rf"events\[{index}] \({kind}\) does not fit"):
        replay(Record.from_json(data))


def test_an_event_keeps_its_number_after_one_that_was_passed_over():
    data = exported()
    data["events"].insert(0, {"type": "cheered"})
    index, event = first(data, "occupied")
    event["armies"] = 999
    for reader in (replay, last_position):
        with pytest.raises(RecordError, match=rf"events\[{index}] \(occupied\)"):
            reader(Record.from_json(data))


def test_a_replay_refuses_another_seed():
    with pytest.raises(RecordError, match="not the one that seed_hash promised"):
        replay(Record.from_json({**exported(), "seed": "another"}))


def test_a_replay_refuses_a_record_that_stops_in_mid_move():
    data = exported()
    data["events"].pop()
    with pytest.raises(RecordError, match="stops in mid-move"):
        replay(Record.from_json(data))


def paths_in(data, path=()):
    """The path to every value in some JSON."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield (*path, key)
        yield from paths_in(data[key], (*path, key))


def test_no_damage_to_a_record_causes_anything_but_a_record_error():
    whole = exported(rounds=5, closed=True)
    text, paths = json.dumps(whole), list(paths_in(whole))
    # Most paths lead into the events, so the other parts are also drawn on their own.
    parts = [[each for each in paths if each[0] == part] for part in ("map", "seats", "options")]
    junk = [None, True, -1, 0, 1, 2, 2.5, 10**30, "", "x0y0", "won", "undone", [], [1], {}]

    @examples(150)
    @given(
        st.sampled_from([paths] * 4 + parts).flatmap(st.sampled_from),
        st.sampled_from(junk + ["delete"] * 6),
    )
    def check(path, damage):
        data = json.loads(text)
        container = reduce(getitem, path[:-1], data)
        if damage == "delete":
            del container[path[-1]]
        else:
            container[path[-1]] = damage
        for reader in (last_position, replay):
            with suppress(RecordError):
                reader(Record.from_json(data))

    check()
