"""Parses the text file of our own format. The shapes and most borders come from its SVG."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from engine.options import PRESETS
from engine.translation import _
from maps.bonus import entries, region_bonus
from maps.readers.draft import Draft
from maps.readers.limits import LONGEST_DESCRIPTION
from maps.readers.naming import LONGEST_CODE, slug
from maps.readers.text import Document, Line, listed, name_key, quoted, shortened

SETTINGS = ("name", "description", "rules", "drawing")
SECTIONS = ("regions", "lanes", "one-way", "walls")
_COMMENT = re.compile(r"^#.*|\s#(\s.*)?$")
_BONUS = re.compile(r"(.*)\s([-+−]\s?\d\S*)")
_CODE = re.compile(rf"(.*)\(([^\W_]{{1,{LONGEST_CODE}}})\)")


@dataclass(frozen=True, slots=True)
class Link:
    section: str
    ends: tuple[int, int]
    line: Line


@dataclass(frozen=True, slots=True)
class Outline:
    """A draft that still lacks its borders, and the bonuses that follow from them."""

    draft: Draft
    links: list[Link]
    without_bonus: list[int]


def is_own(document: Document) -> bool:
    return "regions" in document.headings


def picture_named(document: Document) -> str:
    return _settings(document).get("drawing", ("",))[0]


def read_own(document: Document, name: str) -> Outline:
    draft = Draft(document.file, name)
    for heading, line in document.headings.items():
        if heading not in SECTIONS:
            known = listed(f"[{each}]" for each in SECTIONS)
            raise line.refusal(
                _("there is no section {text}. There are {known}.").format(
                    text=quoted(line.text), known=known
                )
            )
    for key, (value, line) in _settings(document).items():
        _apply(draft, key, value, line)
    document.required("regions")
    places: dict[str, int] = {}
    without_bonus: list[int] = []
    for line in _lines(document, "regions"):
        members = line.text
        if ":" in members:
            heading, _colon, members = members.partition(":")
            stated = _BONUS.fullmatch(heading.strip())
            without_bonus += [] if stated else [len(draft.regions)]
            region, bonus = stated.groups() if stated else (heading, "0")
            draft.add_region(region, bonus.replace(" ", ""), line)
        elif not draft.regions:
            raise line.refusal(_("a region is written “Name +bonus: territory, territory, …”."))
        for written in _items(members):
            _add_territory(draft, places, written, line)
    links = [
        link
        for section in SECTIONS[1:]
        for line in _lines(document, section)
        if (link := _link(draft, places, section, line))
    ]
    return Outline(draft, links, without_bonus)


def complete(outline: Outline, touching: Collection[tuple[int, int]]) -> Draft:
    """Adds borders and default bonuses. Touching shapes border unless the text says otherwise."""
    draft = outline.draft
    borders = {way for one, other in touching for way in ((one, other), (other, one))}
    seen: dict[frozenset[int], Link] = {}
    for link in outline.links:
        one, other = link.ends
        names = listed(draft.territories[each].name for each in link.ends)
        first = seen.setdefault(frozenset(link.ends), link)
        if first is not link:
            if first.section != link.section or (
                link.section == "one-way" and first.ends != link.ends
            ):
                raise link.line.refusal(
                    _("line {line} says otherwise of {names}.").format(
                        line=first.line.number, names=names
                    )
                )
            draft.warnings.append(
                link.line.says(_("{names} are listed twice. They count once.").format(names=names))
            )
        elif link.section == "walls" and link.ends not in borders:
            draft.warnings.append(
                link.line.says(_("{names} do not touch, so they need no wall.").format(names=names))
            )
        borders -= {(one, other), (other, one)}
        borders |= {(one, other)} if link.section != "walls" else set()
        borders |= {(other, one)} if link.section == "lanes" else set()
    for source, target in sorted(borders):
        draft.territories[source].borders.append(target)
    ways = {str(at): list(map(str, each.borders)) for at, each in enumerate(draft.territories)}
    for region in outline.without_bonus:
        members = {str(at) for at, each in enumerate(draft.territories) if each.region == region}
        draft.regions[region].bonus = region_bonus(len(members), entries(members, ways))
    return draft


def _lines(document: Document, section: str) -> list[Line]:
    bare = (replace(line, text=_COMMENT.sub("", line.text)) for line in document.section(section))
    return [line for line in bare if line.text]


def _items(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


def _settings(document: Document) -> dict[str, tuple[str, Line]]:
    pairs = ((re.split("[:=]", line.text, maxsplit=1), line) for line in _lines(document, ""))
    return {pair[0].strip().lower(): ("".join(pair[1:]).strip(), line) for pair, line in pairs}


def _apply(draft: Draft, key: str, value: str, line: Line) -> None:
    if key == "name":
        draft.name = shortened(value) or draft.name
    elif key == "description":
        draft.description = shortened(value, LONGEST_DESCRIPTION)
    elif key == "rules":
        if value.lower() not in PRESETS:
            first, second = PRESETS
            raise line.refusal(
                _("the rules are {first} or {second}, not {text}.").format(
                    first=first, second=second, text=quoted(value)
                )
            )
        draft.rules = value.lower()
    elif key not in SETTINGS:
        fault = _("{text} is left out, since the settings are {names}.").format(
            text=quoted(key), names=listed(SETTINGS)
        )
        draft.warnings.append(line.says(fault))


def _add_territory(draft: Draft, places: dict[str, int], written: str, line: Line) -> None:
    coded = _CODE.fullmatch(written)
    name, code = coded.groups() if coded else (written, "")
    draft.add_territory(name, len(draft.regions) - 1, None, line)
    *earlier, territory = draft.territories
    territory.code = code.upper()
    first = draft.territories[places.setdefault(name_key(territory.name), len(earlier))]
    if first is not territory:
        raise line.refusal(
            _(
                "{name} is already on line {line}. Each territory needs a name of its own, by"
                " which its shape is found."
            ).format(name=territory.name, line=first.line.number)
        )
    for other in earlier:
        if code and slug(other.code) == slug(code):
            raise line.refusal(
                _("the code {code} already belongs to {name}.").format(
                    code=territory.code, name=other.name
                )
            )


def _link(draft: Draft, places: dict[str, int], section: str, line: Line) -> Link | None:
    names = _items(line.text)
    if len(names) != 2:
        raise line.refusal(
            _("a line of [{section}] is two territories with a comma between, not {text}.").format(
                section=section, text=quoted(line.text)
            )
        )
    keys = [name_key(shortened(name)) for name in names]
    if unknown := [name for name, key in zip(names, keys, strict=True) if key not in places]:
        fault = _("{text} is not on the map. This line is left out.").format(
            text=quoted(unknown[0])
        )
    elif keys[0] == keys[1]:
        fault = _("{name} cannot border itself. This line is left out.").format(
            name=shortened(names[0])
        )
    else:
        return Link(section, (places[keys[0]], places[keys[1]]), line)
    draft.warnings.append(line.says(fault))
    return None
