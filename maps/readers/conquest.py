"""Parses Conquest's `.map` files."""

import math
import re
from collections import defaultdict

from engine.translation import _
from maps.readers.draft import Draft, position
from maps.readers.limits import LONGEST_DESCRIPTION
from maps.readers.text import Document, Line, listed, name_key, quoted, shortened, unquoted


def is_conquest(document: Document) -> bool:
    return "territories" in document.headings


def picture_named(document: Document) -> str:
    return _setting(document, "image")


def read_conquest(document: Document, name: str) -> Draft:
    author = _setting(document, "author")
    description = (
        _("From a Conquest map by {author}").format(author=author)
        if author
        else _("From a Conquest map")
    )
    draft = Draft(document.file, name, shortened(description, LONGEST_DESCRIPTION))
    regions: dict[str, int] = {}
    for line in document.required("Continents"):
        _add_region(draft, regions, line)
    neighbours = [_add_territory(draft, regions, line) for line in document.required("Territories")]
    _add_borders(draft, neighbours)
    return draft


def _setting(document: Document, key: str) -> str:
    pairs = (line.text.partition("=") for line in document.section("map"))
    value = next((value for name, _, value in pairs if name.strip().lower() == key), "")
    return _bare(value)


def _bare(value: str) -> str:
    """Strips a trailing comment, and the commas and quotation marks that a spreadsheet adds."""
    return unquoted(re.split(r"\s[;#]\s|;", value)[0].strip(", \t"))


def _add_region(draft: Draft, regions: dict[str, int], line: Line) -> None:
    name, equals, bonus = line.text.rpartition("=")
    if not equals:
        raise line.refusal(
            _("a continent is written “Name=bonus”, not {text}.").format(text=quoted(line.text))
        )
    draft.add_region(name, _bare(bonus), line)
    first = draft.regions[regions.setdefault(name_key(name), len(draft.regions) - 1)]
    if first.line is not line:
        again = draft.regions.pop()
        if again.bonus != first.bonus:
            raise line.refusal(
                _("{name} has another bonus on line {line}.").format(
                    name=first.name, line=first.line.number
                )
            )
        draft.warnings.append(
            line.says(_("{name} is listed twice. It counts once.").format(name=first.name))
        )


def _add_territory(draft: Draft, regions: dict[str, int], line: Line) -> list[str]:
    """Adds a territory, and returns its neighbours' names as written."""
    name, *rest = map(unquoted, line.text.split(","))
    x, y, *_others = *rest, "", ""
    at = 2
    if position(x, y) is None:
        # One or both coordinates may be missing, along with their commas.
        at = next((at for at, each in enumerate(rest[:3]) if name_key(each) in regions), at)
    if len(rest) <= at:
        raise line.refusal(
            _("a territory is written “Name,x,y,Continent,neighbour,…”, not {text}.").format(
                text=quoted(line.text)
            )
        )
    if name_key(rest[at]) not in regions:
        raise line.refusal(
            _("{name} lies in {text}, which is not among the continents.").format(
                name=shortened(name), text=quoted(rest[at])
            )
        )
    draft.add_territory(name, regions[name_key(rest[at])], position(x, y), line)
    return [each for each in rest[at + 1 :] if each]


def _add_borders(draft: Draft, neighbours: list[list[str]]) -> None:
    names = [unquoted(each.line.text.partition(",")[0]) for each in draft.territories]
    keys = list(map(name_key, names))
    wanted = [set(map(name_key, written)) for written in neighbours]
    by_name: dict[str, list[int]] = defaultdict(list)
    for at, key in enumerate(keys):
        by_name[key].append(at)
    for first, *others in by_name.values():
        if others and names[first]:
            lines = listed(str(draft.territories[at].line.number) for at in (first, *others))
            draft.warnings.append(
                _(
                    "{file}, lines {lines}: these territories are all named {name}. A border to "
                    "that name goes to the one that borders back, or else to the nearest."
                ).format(file=draft.file, lines=lines, name=shortened(names[first]))
            )

    def rank(source: int, target: int, written: str) -> tuple[bool | float, ...]:
        here, there = draft.territories[source], draft.territories[target]
        return (
            target == source,
            there.name != written,
            target in here.borders,
            keys[source] not in wanted[target],
            math.dist(here.position, there.position) if here.position and there.position else 0,
        )

    for source, territory in enumerate(draft.territories):
        for written in neighbours[source]:
            # Only the last name can carry a comment, and a name may itself hold a semicolon.
            meant = by_name.get(name_key(written)) or by_name.get(name_key(written.split(";")[0]))
            ranked = ((rank(source, at, written), at) for at in meant or ())
            draft.add_border(source, min(ranked)[1] if meant else None, written, territory.line)
