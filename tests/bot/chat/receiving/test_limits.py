"""Extremes. The harness checks every request against Discord's limits."""

from random import Random

import pytest

from bot.words.refusals import FAULT
from engine.position import Phase

UNRULY = "@everyone **x** O'Neil"


async def test_an_unruly_name_stays_plain_text_and_pings_nobody(club):
    unruly = club.member(UNRULY)
    await club.start(unruly, club.bob)
    await club.type(club.bob, "done")
    await club.arrange("0: ohio 30")
    await club.type(unruly, "blitz", target="indiana")
    await club.type(unruly, "occupy")
    await club.type(unruly, "done")
    await club.type(club.sam, "log")
    texts = [text for request in club.wire.requests for text in request.texts if "Neil" in text]
    assert len(texts) > 10
    for text in texts:
        assert text.count("Neil") == text.count("@\u200beveryone \\*\\*x\\*\\* O'Neil")
    assert UNRULY in club.board.alt
    assert club.pings() == [club.bob.id]


async def test_a_blitz_of_thousands_of_rolls_is_one_line(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 9999 | 1: indiana 4000")
    await club.pick(club.ada, "Choose", "Ohio 9999 → Indiana 4000")
    await club.tap(club.ada, "More")
    await club.pick(club.ada, "Blitz, but keep", "Keep 2 ")
    [battle] = [line for line in club.board.text.splitlines() if "rolls" in line]
    assert "Bob lost 4000 armies" in battle
    assert len(battle) < 200
    assert battle in (await club.type(club.sam, "log")).text


async def test_six_of_the_longest_names_fit(club):
    people = [club.member(f"{number}" + "*" * 31) for number in range(6)]
    await club.start(*people)
    await club.arrange(
        "0: ohio 9999 | 2: texas 9999 | 3: maine 9999 | 4: utah 9999 | 5: iowa 9999",
        phase=Phase.REINFORCE,
        in_hand=9999,
        hands={0: "foot horse cannon " * 3 + "wild wild"},
    )
    assert club.board.alt.count("territor") == 6
    offer = await club.tap(people[0], "Trade")
    assert len(offer.options("Trade another")) == 25
    assert "held by" in (await club.tap(club.sam, "Regions")).text


@pytest.mark.parametrize(("seed", "setup"), [(1, "quick"), (3, "deal")])
async def test_anyone_tapping_anything_is_always_answered_and_leaves_one_board(club, seed, setup):
    """Old private boards and panels are tapped too, long after they went stale."""
    rng, private = Random(seed), []
    await club.start(club.ada, club.bob, cpus=1, setup=setup)
    for _ in range(220):
        person = rng.choice([await club.on_turn() or club.ada] * 8 + [club.bob, club.sam])
        own = [seen for owner, seen in private if owner is person and (seen.buttons or seen.menus)]
        on = rng.choice(own[-3:]) if own and rng.random() < 0.3 else club.board
        label = rng.choice([*on.buttons, *on.menus] + [*on.buttons, *on.menus][:1] * 2)
        if label in on.menus:
            answer = await club.select(person, on, label, rng.choice(on.menus[label]["options"]))
        else:
            answer = await club.tap(person, label, on)
        if answer and answer.private:
            assert answer.text != FAULT
            private.append((person, answer))
        await club.wait(2)
        assert club.board.id == (await club.game()).board_message_id
    assert (await club.game()).table.revision > 15
