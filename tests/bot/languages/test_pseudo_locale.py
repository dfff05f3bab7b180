"""In the pseudo-locale, a Latin word that is no name, code or command was not translated."""

import re

import pytest

from bot.tables.rules.lobby import CPU_NAMES
from bot.words import languages
from engine.position import Phase
from maps import MapError, builtin_ids, load_builtin
from tests.bot.languages import tour
from tests.bot.languages.speakers import pseudo, set_discord_language

NAMES = {"Ada", "Bob", "Sam", "Eve", "Marchlands", "English", *CPU_NAMES}
NOT_WORDS = re.compile(r"https?://\S+|<t:\d+:\w>|/[a-z]+|\b[0-9a-f]{12,}\b|\(`[a-z-]+`\)")
"""Addresses, timestamps, commands, hashes and the ids of maps."""


def english_in(texts):
    boards = [load_builtin(each).board for each in builtin_ids()]
    known = NAMES | {each.code for board in boards for each in board.territories.values()}
    found = {
        word: text for text in texts for word in re.findall("[A-Za-z]{2,}", NOT_WORDS.sub("", text))
    }
    return {word: text for word, text in found.items() if word not in known}


@pytest.mark.parametrize("visit_screens", [tour.whole_game, tour.club_life])
async def test_chat_and_pictures_show_no_english(greek, club, drawn, visit_screens):
    await visit_screens(club, greek)
    texts = {text for request in club.wire.requests for text in tour.texts_of(request)}
    assert len(texts) > 30
    assert english_in(texts) == {}
    assert drawn["texts"]
    assert english_in(drawn["texts"]) == {}


async def test_the_touch_board_shows_no_english(greek, web_club, visit):
    club = web_club
    set_discord_language(club, greek, club.ada)
    await club.start(club.ada, club.bob)
    await club.arrange(
        "0: ohio 1900, maine 1", phase=Phase.REINFORCE, in_hand=7, hands={0: "texas wild"}
    )
    ada, texts = await visit(club.ada, reduced_motion="reduce"), set()

    async def read():
        texts.update(
            await ada.page.evaluate(
                """() => [document.title, document.querySelector("#table").textContent,
                ...[...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel)]"""
            )
        )

    for tab in ("standings", "regions", "cards", "log", "settings"):
        await ada.page.locator(f"#tabs [value={tab}]").dispatch_event("click")
        await read()
    await ada.page.keyboard.press("Escape")
    await ada.tap("ohio")
    await ada.tap("indiana")
    await read()
    assert await ada.page.locator("html").get_attribute("lang") == greek
    assert any("1.907" in each and pseudo("Ohio") in each for each in texts)
    # The text of neighbouring elements runs together.
    known = "|".join(sorted(NAMES))
    assert english_in(re.sub(f"{known}|[A-Z]+", " ", each) for each in texts) == {}


async def test_a_faulty_map_is_explained_by_the_process_that_read_it(greek, club):
    with languages.speaking(greek), pytest.raises(MapError) as raised:
        await club.bot.tables.server_maps.read(club.guild.id, [("1.zip", b"PK\x03\x04")])
    assert str(raised.value) == pseudo("{file}: it is not a zip file, or it is damaged.").format(
        file="1.zip"
    )
