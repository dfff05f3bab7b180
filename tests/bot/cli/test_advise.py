import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from engine.actions import Attack, Blitz, EndTurn, Fortify, Occupy, Place, Trade
from engine.cards import Card
from engine.cpu import choose
from engine.notation import move_to_json, options_from_json, view_from_json
from engine.options import Goal, Level, Sets, Setup, Start, Teams
from engine.position import Phase
from maps import load_builtin
from tests.engine.positions import grid, new_game

ROOT = Path(__file__).parents[3]
MAP = {
    "regions": [{"id": "all", "bonus": 1}],
    "territories": [
        {"id": name, "region": "all", "borders": list(borders)}
        for name, borders in {"a": "b", "b": "ac", "c": "bd", "d": "c"}.items()
    ],
}


def holdings(text):
    """`a 0 5` gives territory a to seat 0, with five armies."""
    rows = (part.split() for part in text.split(","))
    return {name: {"seat": int(seat), "armies": int(armies)} for name, seat, armies in rows}


GOOD = {
    "map": MAP,
    "seat": 0,
    "phase": "attack",
    "territories": holdings("a 0 5, b 0 1, c 0 1, d 1 30"),
}
FOG = {"options": {"fog": True}, "territories": holdings("a 0 5, b 1 1")}
OWN_KNOCK_OUT = {"kind": "knock_out", "territories": 3, "target": 0}


@pytest.fixture
def advise(marchlands, monkeypatch):
    def run(*lines, arguments=()):
        raw = (each if isinstance(each, bytes) else json.dumps(each).encode() for each in lines)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(raw))))
        result = marchlands("advise", *arguments)
        answers = [json.loads(line) for line in result.out.splitlines()]
        assert result.code == any(answer["type"] == "error" for answer in answers)
        return answers

    return run


def position_of(seen):
    move = seen.move_in
    return {
        "map": seen.board.to_json(),
        "options": seen.options.to_json(),
        "seats": [player.to_json() for player in seen.seats],
        "seat": seen.seat,
        "phase": seen.phase,
        "territories": {
            name: {"seat": seat, "armies": seen.armies[name]} for name, seat in seen.owner.items()
        },
        "in_hand": seen.in_hand,
        "hand": [card.to_json() for card in seen.hand],
        "hand_sizes": seen.hand_sizes,
        "sets_traded": seen.sets_traded,
        "conquered": seen.conquered,
        "round": seen.round,
        "capitals": seen.capitals,
        "mission": seen.mission and seen.mission.to_json(),
        "hidden": sorted(seen.hidden),
        "out": seen.eliminated,
        "seen": {
            name: {"seat": each.owner, "armies": each.armies, "round": each.round}
            for name, each in seen.sightings.items()
        },
        "move_in": move and {"from": move.source, "to": move.target, "least": move.least},
    }


def action_of(move):
    return {
        "claim": lambda: Place(move["territory"], move["armies"]),
        "place": lambda: Place(move["territory"], move["armies"]),
        "trade": lambda: Trade(tuple(map(Card.from_json, move["cards"]))),
        "attack": lambda: Attack(move["from"], move["to"], move["dice"]),
        "blitz": lambda: Blitz(move["from"], move["to"]),
        "occupy": lambda: Occupy(move["armies"]),
        "fortify": lambda: Fortify(move["from"], move["to"], move["armies"]),
        "end_turn": EndTurn,
    }[move["type"]]()


def test_a_whole_game_played_through_it_is_the_experts_own(advise):
    seats = [None, Level.EASY, Level.EASY]
    game, kinds = new_game(seats, setup=Setup.CLAIM, board=grid(4, 3), fortify="adjacent"), set()
    game.state.hands[0] += [game.state.deck.pop() for _ in range(5)]
    while game.state.phase is not Phase.OVER:
        seen = game.view()
        action = choose(seen, seats[seen.seat] or Level.EXPERT, Random(0))
        if seen.seat == 0:
            [move] = advise(position_of(seen))
            assert move == move_to_json(action, seen)
            kinds.add(move["type"])
            action = action_of(move)
        game.play(action)
    assert kinds >= {"claim", "place", "trade", "blitz", "occupy", "fortify"}


@pytest.mark.parametrize(
    "options",
    [
        {"fog": True, "setup": Setup.CLAIM},
        {"teams": Teams("2v2"), "sets": Sets.FIXED, "fog": True},
        {"goal": Goal.CAPITALS, "sets": Sets.NONE},
        {"goal": Goal.MISSIONS},
        {"goal": Goal.SHARE, "rounds": 2, "start": Start.BALANCED},
    ],
    ids=lambda each: "-".join(each),
)
def test_with_any_option_a_position_reads_as_the_seats_own_view(advise, options):
    game = new_game([Level.HARD] * 4, board=load_builtin("duel").board, **options)
    for count in range(400):
        if game.state.phase is Phase.OVER:
            break
        seen = game.view()
        sent = json.loads(json.dumps(position_of(seen)))
        read = view_from_json(sent, seen.board, options_from_json(sent["options"], "frontier"))
        assert replace(read.options, setup=seen.options.setup) == seen.options
        for part in ("owner", "armies", "hidden", "sightings", "capitals", "mission"):
            assert getattr(read, part) == getattr(seen, part)
        assert set(read.eliminated) == set(seen.eliminated)
        if count % 40 == 0:
            assert advise(sent) == [move_to_json(choose(seen, Level.EXPERT, Random(0)), seen)]
        game.play(choose(seen, Level.HARD, Random(0)))


def test_the_map_and_the_options_last_until_another_line_names_them(advise):
    bare = {key: value for key, value in GOOD.items() if key != "map"}
    adjacent = {"options": {"fortify": "adjacent"}}
    faulty = {"map": "usa", "options": {}}
    answers = advise(GOOD | adjacent, bare, bare | faulty, bare, bare | {"options": {}})
    assert [each.get("to") for each in answers] == ["b", "b", None, "b", "c"]


def test_the_armies_in_hand_default_to_the_income(advise):
    assert advise(GOOD | {"phase": "reinforce", "id": 7}) == [
        {"id": 7, "type": "place", "territory": "c", "armies": 3}
    ]


def test_in_the_fortify_phase_it_attacks_no_more(advise):
    winning = GOOD | {"territories": holdings("a 0 1, b 0 1, c 0 30, d 1 1")}
    answers = advise(winning, winning | {"phase": "fortify"})
    assert [each["type"] for each in answers] == ["blitz", "end_turn"]


@pytest.mark.parametrize("level", Level)
def test_it_moves_into_the_last_territory_on_the_map(advise, level):
    last = {"phase": "occupy", "move_in": {"from": "c", "to": "d"}, "level": level}
    [move] = advise(GOOD | last | {"territories": holdings("a 0 1, b 0 1, c 0 9, d 1 0")})
    assert move == {"type": "occupy", "from": "c", "to": "d", "armies": 8}


def test_a_built_in_map_goes_by_its_id(advise):
    claim = {"map": "usa", "seat": 0, "phase": "claim", "territories": {}}
    assert advise(claim, arguments=["--level", "easy"])[0]["type"] == "claim"


def test_a_byte_order_mark_blank_lines_and_windows_line_ends_are_passed_over(advise):
    line = json.dumps(GOOD).encode()
    assert advise(b"\xef\xbb\xbf" + line + b"\r", b"\r", b"", line) == advise(GOOD, GOOD)


def test_a_line_past_the_limit_gets_one_error_and_the_next_is_answered(advise):
    refusal, move = advise(b"[]," * 4_000_000, GOOD)
    assert "over 4 MB" in refusal["error"]
    assert [move] == advise(GOOD)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (b"{", "not JSON"),
        (b"\xff\xfe", "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[]", "should be a JSON object"),
        ({"id": 1e999}, "not JSON"),
        ({"map": None}, 'needs a "map"'),
        ({"map": "atlantis"}, "no map 'atlantis'"),
        ({"map": MAP | {"regions": []}}, "unknown region"),
        ({"options": {"rules": "house"}}, "options.rules should be one of"),
        ({"options": {"rules": ""}}, "options.rules should be one of"),
        ({"options": {"fortify": False}}, "options.fortify should be one of"),
        ({"options": {"start": 0}}, "options.start should be one of"),
        ({"options": {"sets": "falling"}}, "options.sets should be one of"),
        ({"options": {"teams": "2v2"}, "seats": 3}, "2v2 takes 4 seats"),
        ({"options": {"goal": "capitals"}}, 'has no "capitals"'),
        ({"options": {"goal": "missions"}}, 'has no "mission"'),
        ({"options": {"goal": "missions"}, "mission": OWN_KNOCK_OUT}, "of another side"),
        (FOG | {"territories": holdings("a 0 5, c 1 1")}, "b is in sight of seat 0"),
        (FOG | {"out": [1]}, "a seat with no land in sight"),
        (FOG | {"seen": {"z": {"seat": 1, "armies": 2}}}, "a territory of the map"),
        (FOG | {"seen": {"d": {"seat": 4, "armies": 2}}}, "seen.d.seat should be a seat"),
        ({"level": "genius"}, "level should be one of"),
        ({"seat": None}, 'has no "seat"'),
        ({"seat": 2}, "seat 2 holds no territory"),
        ({"seats": 1}, "a number of seats from 2"),
        ({"phase": "over"}, "phase should be one of"),
        ({"phase": "claim"}, "no territory is left"),
        ({"phase": "occupy"}, 'needs a "move_in"'),
        ({"phase": "occupy", "move_in": {"from": "a", "to": "d"}}, "cannot have attacked"),
        ({"phase": "occupy", "move_in": {"from": "c", "to": "d"}}, "should have 0 armies"),
        ({"phase": "reinforce", "in_hand": 0}, "no army to place"),
        ({"phase": "reinforce", "hand_sizes": [5, 0]}, 'needs its "hand"'),
        ({"in_hand": 3}, "must be placed first"),
        ({"hand": [{"symbol": "foot", "territory": "z"}]}, "not on the map"),
        ({"territories": holdings("a 0 1, z 1 1")}, "not on the map"),
        ({"territories": holdings("a 0 1, b 1 1")}, "c has no seat"),
        ({"territories": holdings("a 0 1, b 1 0, c 1 1, d 1 1")}, "b has a seat but no army"),
        ({"territories": holdings("a 0 1, b 0 1, c 0 1, d 0 1")}, "the game is over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_an_error_and_the_stream_goes_on(advise, change, cause):
    bad, good = advise(change if isinstance(change, bytes) else GOOD | change, GOOD)
    assert cause in bad["error"]
    assert good == {"type": "fortify", "from": "a", "to": "c", "armies": 4}


def test_each_answer_comes_before_the_next_line_is_sent():
    command = [sys.executable, "-m", "bot", "advise"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        for number in range(2):
            print(json.dumps(GOOD | {"id": number}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["id"] == number
    assert process.returncode == 0


def test_the_manuals_example_is_true(advise):
    manual = (ROOT / "docs/advise.md").read_text(encoding="utf-8")
    asked, answered = map(json.loads, re.findall(r"```json\n(.*?)```", manual, re.DOTALL)[:2])
    assert advise(asked) == [answered]
