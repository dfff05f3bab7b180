import re
from pathlib import Path

import pytest

from bot.chat.handlers import COMMANDS
from maps import builtin_ids, load_builtin

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', read(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.is_file(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", read(target), re.MULTILINE)
            assert anchor in [each.lower().replace(" ", "-") for each in headings], link


def test_every_slash_command_is_documented():
    documented = set(re.findall(r"`/(\w+)", read("docs/commands.md")))
    assert documented == {command.name for command in COMMANDS}


@pytest.mark.parametrize("map_id", builtin_ids())
def test_the_documented_bonuses_are_the_maps(map_id):
    regions = load_builtin(map_id).board.regions.values()
    assert ", ".join(f"{each.name} {each.bonus}" for each in regions) in read("docs/maps.md")


def test_the_python_example_plays_a_game_to_its_end():
    [example] = re.findall(r"```python\n(.*?)```", read("docs/architecture.md"), re.DOTALL)
    exec(example, made := {})
    assert made["verdict"].record.events[-1].seat == made["state"].winner
    assert made["png"].startswith(b"\x89PNG")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_path_that_is_named_exists(page):
    named = re.findall(r"`((?:bot|engine|maps|render|tests|benchmarks)/[a-z_/.-]+)`", read(page))
    assert [path for path in named if not (ROOT / path).exists()] == []
