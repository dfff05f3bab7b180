"""The records in `format-1` were written by release 0.1. Later ones must read them: never remake
them. Together they hold every type of event and every option."""

import gzip
import json
from pathlib import Path

import pytest

from engine.record import Record, last_position, verify


def released(name):
    path = Path(__file__).with_name("format-1") / f"{name}.json.gz"
    return json.loads(gzip.decompress(path.read_bytes()))


@pytest.mark.parametrize(
    ("name", "winner", "digest"),
    [
        ("conquest", 1, "3b38e1b523299cdd4289c06d20f2d9c8cab55d4f35f1801ae86bb633f2c6ab47"),
        ("options", 2, "35f9395d4af9e2f51682822077fce159f41e8c67b58f5120bba8152d64a75e34"),
        ("abandoned", None, "5d8141bb59ef14067b0f3216428f999b80b49595f107b9b2b1f71d1665201454"),
    ],
)
def test_a_released_record_verifies_with_the_digest_that_was_posted(name, winner, digest):
    verdict = verify(released(name), digest)
    assert (verdict.winner, verdict.passed_over) == (winner, 0)


@pytest.mark.parametrize(
    ("name", "rounds", "armies"),
    [("conquest", 4, 96), ("options", 5, 62), ("abandoned", 3, 43), ("running", 3, 49)],
)
def test_a_released_record_adds_up_to_its_position(name, rounds, armies):
    position = last_position(Record.from_json(released(name)))
    assert (position.round, sum(position.armies.values())) == (rounds, armies)
