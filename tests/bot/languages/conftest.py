import sys

import pytest

from bot.words import languages
from render.drawing import lettering
from tests.bot.harness import limits
from tests.bot.languages.speakers import PSEUDO, write_pseudo_catalogue
from tests.bot.web.browser.conftest import browser, visit
from tests.bot.web.conftest import connect, http, link_for, web_club, web_settings

__all__ = ["browser", "connect", "http", "link_for", "visit", "web_club", "web_settings"]


@pytest.fixture(autouse=True)
def _any_message_may_ping_several(monkeypatch):
    """The harness knows the messages that may by their English words."""
    monkeypatch.setattr(limits, "TO_THE_WHOLE_TABLE", ("",))


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(languages, "FOLDER", tmp_path_factory.mktemp("locales"))
        write_pseudo_catalogue()
        return languages.FOLDER


@pytest.fixture
def greek(pseudo_folder, monkeypatch):
    """Makes the pseudo-locale the only further language. Name it before `club`."""
    monkeypatch.setattr(languages, "FOLDER", pseudo_folder)
    return PSEUDO


@pytest.fixture
def drawn(monkeypatch):
    """The texts that are drawn in pictures from here on, and those that had to be cut short."""
    seen, fitted, lettered = {"texts": set(), "cut": set()}, lettering.fitted, lettering.lettered

    def note_cut(text, *rest):
        result = fitted(text, *rest)
        if result[0] != text:
            seen["cut"].add(text)
        return result

    def note_text(text, *rest, **named):
        seen["texts"].add(text)
        return lettered(text, *rest, **named)

    for name, module in list(sys.modules.items()):
        if name.startswith("render.") and module is not lettering:
            for key, value in list(vars(module).items()):
                if value is fitted or value is lettered:
                    monkeypatch.setattr(module, key, note_cut if value is fitted else note_text)
                elif hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()
    return seen
