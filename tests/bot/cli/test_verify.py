import gzip
import json

import pytest

from engine.record import digest
from tests.engine.records import as_json, played


@pytest.fixture
def data():
    record = as_json(played())
    for seat in record["seats"]:
        seat["name"] += " Zoë\x1b[2J"
    return record


@pytest.fixture
def verify(marchlands, tmp_path):
    def run(content, *options):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return marchlands("verify", path, *options)

    return run


def test_a_fair_game_is_told_with_what_to_compare(verify, data):
    result, winner = verify(data), data["events"][-1]["seat"]
    assert (result.code, result.err) == (0, "")
    assert f"All {len(data['events']):,} events fit" in result.out
    assert f"Seat {winner} Zoë [2J won in round" in result.out
    assert data["seed_hash"] in result.out
    assert f"{digest(data)} (compare" in result.out
    facts = verify(data, "--json").json()
    assert (facts["winner"], facts["digest"]) == (winner, digest(data))
    assert not facts["digest_compared"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32-be"])
def test_a_record_saved_another_way_keeps_its_digest(verify, data, encoding):
    text = json.dumps(data, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    pasted = f" `{digest(data).upper()}`\n"
    assert verify(text.encode(encoding), "--digest", pasted, "--json").json()["digest_compared"]


def test_the_first_of_two_changed_dice_is_named(verify, data):
    places = [index for index, each in enumerate(data["events"]) if each["type"] == "rolled"]
    for place in places[7], places[20]:
        faces = data["events"][place]["defence"]
        faces[0] = faces[0] % 6 + 1
    assert f"events[{places[7]}] (rolled) does not fit" in verify(data, "--json").complaint()


def test_an_unknown_event_is_owned_up_to_and_fails_the_digest(verify, data):
    posted = digest(data)
    data["events"].append({"type": "chat"})
    assert "Not checked  1 more" in verify(data).out
    assert "not the one given" in verify(data, "--digest", posted).complaint()


def test_a_key_given_twice_is_refused(verify, data):
    doubled = '{"seed": "another", ' + json.dumps(data)[1:]
    assert '"seed" twice' in verify(doubled.encode(), "--digest", digest(data)).complaint()


def test_a_running_game_is_refused_and_an_abandoned_one_is_called_so(verify):
    assert "has no seed" in verify(as_json(played(rounds=3))).complaint()
    assert "Abandoned in round 3." in verify(as_json(played(rounds=3, closed=True))).out


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "is empty"), (b"{", "not valid JSON"), (b"[]", "JSON object"), (b"\xe9", "Unicode")],
)
def test_what_is_not_a_record_is_refused_with_the_cause(verify, content, cause):
    assert cause in verify(content).complaint()


def test_a_record_in_a_code_page_or_cut_inside_a_name_is_refused_with_the_cause(verify, data):
    text = json.dumps(data, ensure_ascii=False)
    assert "save the record as UTF-8" in verify(text.encode("cp1252")).complaint()
    assert "cut short" in verify(text[: text.rindex("ë") + 1].encode()[:-1]).complaint()


def test_a_name_may_hold_the_sign_for_a_broken_character(verify, data):
    data["seats"][0]["name"] = "Zo\ufffd"
    assert verify(json.dumps(data, ensure_ascii=False).encode(), "--digest", digest(data)).code == 0


@pytest.mark.parametrize(
    ("megabytes", "cause"), [(240, "is over 64 MB"), (15, "over 8,000,000 values")]
)
def test_a_small_gzip_that_unpacks_past_a_limit_is_never_parsed(
    verify, monkeypatch, megabytes, cause
):
    packed = gzip.compress(b"[") + gzip.compress(b"[]," * 10**6) * (megabytes // 3)
    monkeypatch.delattr(json, "loads")
    assert cause in verify(packed + gzip.compress(b"[]]")).complaint()


def test_a_missing_record_is_refused(marchlands, tmp_path):
    assert "cannot read" in marchlands("verify", tmp_path / "none.json").complaint()


@pytest.mark.parametrize("given", ["", "abc", "g" * 64])
def test_what_is_not_a_digest_is_misuse(verify, data, given):
    assert "64 hexadecimal digits" in verify(data, "--digest", given).complaint(2)


def test_a_long_games_gzipped_export_is_read_and_a_cut_one_is_named(verify, data):
    packed = gzip.compress(json.dumps(data).encode())
    assert verify(packed, "--digest", digest(data)).code == 0
    assert "damaged gzip" in verify(packed[:-40]).complaint()
