import re

from bot.tables.model.table import Status
from bot.web.assets import PAGE_FOLDER
from bot.words.page import WORDS
from engine.options import Level
from engine.position import Phase


def test_the_page_has_every_word_that_it_names():
    source = "".join(path.read_text("utf-8") for path in PAGE_FOLDER.rglob("*.js"))
    index = (PAGE_FOLDER / "index.html").read_text("utf-8")
    named = re.findall(r'\bsay\(\s*"(\w+)"', source) + re.findall(r'-(?:text|label)="(\w+)"', index)
    assert set(named) <= WORDS.keys()


def test_the_page_has_a_word_for_every_level_and_phase():
    stages = {*Phase, *Status} - {Phase.OVER, Status.PLAYING}
    for prefix, values in (("note", Level), ("phase", stages)):
        assert {f"{prefix}_{each.value}" for each in values} <= WORDS.keys()
