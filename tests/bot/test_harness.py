"""The checks that guard every other bot test must be able to fail."""

import json
from pathlib import Path

import pytest

from tests.bot.harness import limits, spec

FULL_SPEC = Path(__file__).parents[3] / "shared" / "data" / "discord-openapi.json"
SENDING = ("POST", "/channels/1/messages")


def button(custom_id):
    return {
        "type": 1,
        "components": [{"type": 2, "style": 1, "label": "x", "custom_id": custom_id}],
    }


def test_the_spec_passes_a_good_message_and_fails_a_bad_one():
    assert spec.faults(*SENDING, {"components": [button("a")]}) == []
    assert spec.faults(*SENDING, {"components": [button("a" * 101)]})
    assert spec.faults("PUT", "/guilds/1/bans/2", {})


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        ({"choices": [{}] * 26}, "over 25 autocomplete choices"),
        ({"content": "😀" * 1001}, "content over 2,000"),
        ({"components": [button(str(n)) for n in range(21)]}, "over 40 components"),
        ({"components": [button("a"), button("a")]}, "a repeated custom_id"),
        ({"attachments": [{"filename": "a.png"}]}, "a picture without alt text"),
        ({"content": "@everyone"}, "mentions left to Discord"),
    ],
)
def test_the_limits_catch_what_simcord_lets_pass(message, fault):
    assert fault in limits.faults(message, [])


@pytest.mark.skipif(not FULL_SPEC.exists(), reason="the reference spec is not here")
def test_the_excerpt_is_discords_own_spec():
    full = json.loads(FULL_SPEC.read_text(encoding="utf-8"))
    assert json.loads(spec.EXCERPT.read_text(encoding="utf-8")) == spec.excerpt(full)
