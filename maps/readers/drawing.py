"""Rasterises an uploaded SVG into an index picture.

The rasteriser never sees the author's file, only a new one that holds its bare geometry. So no
link, style sheet, script or embedded picture is ever followed.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, SubElement, tostring
from xml.parsers import expat

import numpy as np
from defusedxml import DefusedXmlException, ElementTree
from PIL import Image

from engine import translation
from engine.translation import _
from maps.decoding import decode
from maps.errors import MapError
from maps.readers.bundle import File
from maps.readers.charting.raster import Index
from maps.readers.draft import DraftTerritory
from maps.readers.naming import slug
from maps.readers.text import encoding_notes, listed, name_key

RASTER_SIDE = 1700
MOST_ELEMENTS = 100_000
MOST_DEPTH = 100
_SVG = "http://www.w3.org/2000/svg"
_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
_LINKS = ("{http://www.w3.org/1999/xlink}href", "href")
_SHAPES = ("path", "rect", "circle", "ellipse", "polygon", "polyline")
_GROUPS = ("g", "a", "switch", "svg", "use")
_GEOMETRY = ("d", "points", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "transform")
_LENGTH = re.compile(r"\s*(\d{1,9}(?:\.\d*)?)\s*(px|mm|cm|in|pt|pc|)\s*")
_PIXELS_PER = {"": 1, "px": 1, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 4 / 3, "pc": 16}


@cache
def has_rasteriser() -> bool:
    try:
        import_module("cairosvg")
    except (ImportError, OSError):
        return False
    return True


def index_of_drawing(file: File, territories: Sequence[DraftTerritory]) -> Index:
    decoded = decode(file.data)
    root = _parse(file.name, decoded.text)
    if not has_rasteriser():
        raise MapError(
            _(
                "{file}: reading an SVG needs the system library libcairo, which this "
                "computer lacks (on Debian: libcairo2)."
            ).format(file=file.name)
        )
    copier = _Copier(file.name, root, territories)
    page = _page(root, file.name)
    for child in root:
        copier.copy(child, page, 0, 0)
    unlabelled = _("no visible shape of {file} has the label {names}.")
    _require(territories, copier.found, file, unlabelled, *encoding_notes(file.name, decoded))
    index = _rasterise(page, file.name, len(territories))
    shown = set(np.flatnonzero(np.bincount(index.ravel())).tolist())
    _require(
        territories,
        shown,
        file,
        _("{file} has a shape off the page or covered by others: {names}."),
    )
    return index


def _require(
    territories: Sequence[DraftTerritory], present: set[int], file: File, fault: str, *notes: str
) -> None:
    if missing := [each for at, each in enumerate(territories, start=1) if at not in present]:
        names = listed(each.name for each in missing)
        raise missing[0].line.refusal(" ".join([fault.format(file=file.name, names=names), *notes]))


def _parse(name: str, text: str) -> Element:
    xml = text.lstrip("\ufeff \t\r\n")
    try:
        # As text, since an editor that changes the encoding leaves the declaration as it was.
        root: Element = ElementTree.fromstring(xml)
    except DefusedXmlException as error:
        raise MapError(
            _("{file}: it declares XML entities, which are not read. Save it as plain SVG.").format(
                file=name
            )
        ) from error
    except ParseError as error:
        line = error.position[0] + text.removesuffix(xml).count("\n")
        cause = expat.ErrorString(error.code)
        raise MapError(
            _("{file}, line {line}: this is not valid XML ({cause}).").format(
                file=name, line=line, cause=cause
            )
        ) from error
    except ValueError as error:
        raise MapError(_("{file}: this is not valid XML.").format(file=name)) from error
    if _tag(root) != "svg":
        raise MapError(_("{file}: this is XML, but not an SVG drawing.").format(file=name))
    return root


def _tag(element: Element) -> str:
    return element.tag.removeprefix(f"{{{_SVG}}}")


def _page(root: Element, name: str) -> Element:
    try:
        if view := root.get("viewBox"):
            left, top, width, height = map(float, view.replace(",", " ").split())
        else:
            left, top, width, height = 0, 0, _pixels(root, "width"), _pixels(root, "height")
        scale = RASTER_SIDE / max(width, height)
        size = round(width * scale), round(height * scale)
        if min(size) < 1 or scale < 0:
            raise ValueError(size)
    except (ValueError, ArithmeticError) as error:
        raise MapError(
            _("{file}: its page has no size. Give the drawing a viewBox.").format(file=name)
        ) from error
    return Element(
        "svg",
        {"xmlns": _SVG, "shape-rendering": "crispEdges", "preserveAspectRatio": "none"},
        viewBox=f"{left:f} {top:f} {width:f} {height:f}",
        width=str(size[0]),
        height=str(size[1]),
    )


def _pixels(root: Element, side: str) -> float:
    if not (length := _LENGTH.fullmatch(root.get(side, ""))):
        raise ValueError(side)
    return float(length[1]) * _PIXELS_PER[length[2]]


class _Copier:
    """Copies the labelled shapes, each filled with its territory's number."""

    def __init__(self, name: str, root: Element, territories: Sequence[DraftTerritory]) -> None:
        self.found: set[int] = set()
        self._name = name
        self._copied = 0
        self._originals = {f"#{each.get('id')}": each for each in root.iter() if each.get("id")}
        numbered = list(enumerate(territories, start=1))
        self._by_name = {name_key(each.name): number for number, each in numbered}
        self._by_slug = {slug(each.name): number for number, each in numbered if slug(each.name)}

    def copy(self, element: Element, into: Element, number: int, depth: int) -> None:
        tag = _tag(element)
        if tag not in (*_SHAPES, *_GROUPS) or _style(element, "display") == "none":
            return
        self._copied += 1
        if self._copied > MOST_ELEMENTS or depth > MOST_DEPTH:
            raise MapError(
                _(
                    "{file}: it has over {limit} shapes, or groups and clones over {other_limit} "
                    "deep."
                ).format(
                    file=self._name, limit=translation.number(MOST_ELEMENTS), other_limit=MOST_DEPTH
                )
            )
        number = self._number(element) or number
        if tag in _GROUPS:
            self._copy_group(element, into, number, depth)
        elif number:
            self._copy_shape(element, into, number)

    def _copy_shape(self, element: Element, into: Element, number: int) -> None:
        self.found.add(number)
        geometry = {key: element.attrib[key] for key in _GEOMETRY if key in element.attrib}
        is_even_odd = _style(element, "fill-rule") == "evenodd"
        geometry["fill-rule"] = "evenodd" if is_even_odd else "nonzero"
        SubElement(into, _tag(element), geometry, fill=f"#00{number:04x}")

    def _copy_group(self, element: Element, into: Element, number: int, depth: int) -> None:
        shift = f" translate({element.get('x', 0)},{element.get('y', 0)})"
        group = SubElement(into, "g", transform=element.get("transform", "") + shift)
        if _tag(element) != "use":
            for child in element:
                self.copy(child, group, number, depth + 1)
        elif (original := self._original(element)) is not None:
            # A clone's own label overrides that of its original.
            unlabelled_copy = Element(original.tag, {**original.attrib, _LABEL: "", "id": ""})
            unlabelled_copy.extend(child for child in original if _tag(child) != "title")
            self.copy(unlabelled_copy if number else original, group, number, depth + 1)

    def _original(self, clone: Element) -> Element | None:
        return self._originals.get(clone.get(_LINKS[0]) or clone.get(_LINKS[1], ""))

    def _number(self, element: Element) -> int:
        for label in _labels(element):
            if number := self._by_name.get(name_key(label)) or self._by_slug.get(slug(label)):
                return number
        return 0


def _labels(element: Element) -> Iterator[str]:
    """The label, or else the title and id. Inkscape keeps the old id when a shape is renamed."""
    if label := element.get(_LABEL):
        yield label
    else:
        yield from (child.text or "" for child in element if _tag(child) == "title")
        yield element.get("id", "")


def _style(element: Element, key: str) -> str:
    declared = (each.partition(":") for each in element.get("style", "").split(";"))
    styles = {name.strip(): value for name, _, value in declared}
    return styles.get(key, element.get(key, "")).strip()


def _rasterise(page: Element, name: str, territories: int) -> Index:
    try:
        png = import_module("cairosvg").svg2png(bytestring=tostring(page))
    except MemoryError:
        raise
    except Exception as error:  # cairosvg raises all kinds of errors for a bad number.
        raise MapError(
            _("{file}: the outline of one of its shapes is damaged.").format(file=name)
        ) from error
    pixels = np.asarray(Image.open(BytesIO(png)).convert("RGBA"))
    index: Index = pixels[..., 1].astype(np.uint16) << 8 | pixels[..., 2]
    index[(index > territories) | (pixels[..., 3] < 255)] = 0
    return index
