"""Parses Domination's `.map` files."""

from engine.translation import _
from maps.readers.draft import Draft, position
from maps.readers.text import Document, Line, as_number, as_whole_number, quoted, shortened

NO_TERRITORY = 255
"""The blue value that marks the sea in the index picture."""


def is_domination(document: Document) -> bool:
    return "countries" in document.headings


def picture_named(document: Document) -> str:
    return _value(document.section("files"), "map")


def read_domination(document: Document, name: str) -> tuple[Draft, list[int]]:
    """Returns the draft, and each territory's number in the index picture."""
    name = shortened(_value(document.section(""), "name").replace("_", " ")) or name
    draft = Draft(document.file, name, _("From a Domination map"))
    for line in document.required("continents"):
        _add_region(draft, line)
    places: dict[int | None, int] = {}
    numbers: list[int] = []
    for line in document.required("countries"):
        number = _add_territory(draft, line)
        if number in places:
            first = draft.territories[places[number]]
            raise line.refusal(
                _("the number {number} already belongs to {name}, on line {line}.").format(
                    number=number, name=first.name, line=first.line.number
                )
            )
        places[number] = len(numbers)
        numbers.append(number)
    for line in document.required("borders"):
        written, *neighbours = _fields(line)
        source = places.get(as_whole_number(written))
        if source is None:
            fault = _("there is no territory {text}. Its borders are left out.").format(
                text=quoted(written)
            )
            draft.warnings.append(line.says(fault))
            continue
        for each in neighbours:
            draft.add_border(source, places.get(as_whole_number(each)), each, line)
    return draft, numbers


def _value(lines: list[Line], key: str) -> str:
    pairs = (line.text.split(maxsplit=1) for line in lines)
    return next((pair[1] for pair in pairs if len(pair) == 2 and pair[0].lower() == key), "")


def _fields(line: Line) -> list[str]:
    """Splits a line into fields, dropping a trailing comment."""
    fields = line.text.split()
    return fields[: next((at for at, each in enumerate(fields) if each[0] == ";"), None)]


def _add_region(draft: Draft, line: Line) -> None:
    fields = _fields(line)
    if len(fields) < 2:
        raise line.refusal(
            _("a continent is written “Name bonus colour”, not {text}.").format(
                text=quoted(line.text)
            )
        )
    # A name typed by hand may hold spaces. The bonus is then the last number before the colour.
    numeric = [at for at in range(1, len(fields)) if as_number(fields[at]) is not None]
    at = max((at for at in numeric if at < len(fields) - 1), default=(numeric or [1])[0])
    draft.add_region(" ".join(fields[:at]).replace("_", " "), fields[at], line)


def _add_territory(draft: Draft, line: Line) -> int:
    written, *rest = _fields(line)
    number = as_whole_number(written)
    if number is None or len(rest) < 2:
        raise line.refusal(
            _("a country is written “number Name continent x y”, not {text}.").format(
                text=quoted(line.text)
            )
        )
    # The continent is the second field, unless a name typed by hand holds spaces.
    at = next((at for at in range(1, len(rest)) if as_number(rest[at]) is not None), 1)
    if len(rest) == 4 and as_number(rest[3]) is not None:
        at = 1
    elif len(rest) > 4 and all(as_number(each) is not None for each in rest[-3:]):
        at = len(rest) - 3
    name, region = " ".join(rest[:at]).replace("_", " "), as_whole_number(rest[at])
    if region is None or not 1 <= region <= len(draft.regions):
        raise line.refusal(
            _(
                "{name} lies in continent {text}, but the continents are numbered 1 to {number}."
            ).format(name=shortened(name), text=quoted(rest[at]), number=len(draft.regions))
        )
    x, y, *_others = *rest[at + 1 :], "", ""
    draft.add_territory(name, region - 1, position(x, y), line)
    return number
