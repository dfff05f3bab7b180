"""Splits a map's text into sections, and cleans up names and numbers."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from engine.translation import _, ngettext, number
from maps.decoding import NOT_TEXT, UNREADABLE, Decoded, decode
from maps.errors import MapError
from maps.readers.limits import LONGEST_NAME

_HEADING = re.compile(r"\[\s*([^\[\]]*?)\s*\][\s,]*(?:[;#].*)?")
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:\.\d{0,20})?")
_LINE_END = re.compile(r"\r*\n|\r")
_END_OF_FILE = "\x1a"
MOST_LISTED = 8


@dataclass(frozen=True, slots=True)
class Line:
    file: str
    number: int
    text: str

    def says(self, message: str) -> str:
        return _("{file}, line {line}: {message}").format(
            file=self.file, line=self.number, message=message
        )

    def refusal(self, cause: str) -> MapError:
        return MapError(self.says(cause))


@dataclass(slots=True)
class Document:
    """A file's lines by section, without blank lines and `;` comments."""

    file: str
    sections: dict[str, list[Line]] = field(default_factory=lambda: {"": []})
    """Lines by lower-case heading. Those before the first heading are under the empty string."""
    headings: dict[str, Line] = field(default_factory=dict)
    decoded: Decoded = field(default_factory=lambda: decode(b""))

    def section(self, heading: str) -> list[Line]:
        return self.sections.get(heading.lower(), [])

    def required(self, heading: str) -> list[Line]:
        if heading.lower() not in self.headings:
            raise MapError(
                _("{file}: there is no [{heading}] section. Is the file cut short?").format(
                    file=self.file, heading=heading
                )
            )
        if not self.section(heading):
            raise self.headings[heading.lower()].refusal(
                _("the [{heading}] section is empty.").format(heading=heading)
            )
        return self.section(heading)


def read_document(file: str, data: bytes) -> Document:
    document = Document(file, decoded=decode(data))
    lines = document.sections[""]
    for at, raw in enumerate(_LINE_END.split(document.decoded.text), start=1):
        line = Line(file, at, raw.replace("\ufeff", "").strip(_END_OF_FILE + "\0").strip())
        if len(line.text) <= LONGEST_NAME * 4 and (heading := _HEADING.fullmatch(line.text)):
            document.headings.setdefault(heading[1].lower(), line)
            lines = document.sections.setdefault(heading[1].lower(), [])
        elif line.text.strip(", \t") and not line.text.startswith(";"):
            lines.append(line)
    return document


def encoding_notes(file: str, decoded: Decoded, names: Iterable[str] = ()) -> list[str]:
    """A warning, with a sample word, if the text may have been decoded wrongly."""
    if decoded is NOT_TEXT:
        return [
            _("{file}: it is not plain text. Save it from a text editor as UTF-8.").format(
                file=file
            )
        ]
    if decoded.guess:
        words = re.split(r'[\s,;:="<>]', decoded.text)
        sample = next((each for each in chain(names, words) if not each.isascii()), "")
        return [
            _(
                "{file}: it is not UTF-8, so it was read as {guess}, which gives {text}. If "
                "that is wrong, choose Save As in a text editor and pick the encoding UTF-8."
            ).format(file=file, guess=decoded.guess, text=quoted(sample))
        ]
    if not decoded.is_broken:
        return []
    lines = _LINE_END.split(decoded.text.rpartition(UNREADABLE)[0])
    word = quoted(re.split(r"[\s,]", lines[-1])[-1] + UNREADABLE)
    return [
        _("{file}, line {line}: {word} ends in half a character. Is the file cut short?").format(
            file=file, line=len(lines), word=word
        )
    ]


def plain(text: str) -> str:
    """Collapses whitespace, and removes control and invisible formatting characters."""
    kept = (each for each in text if each.isspace() or each.isprintable())
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def shortened(text: str, most: int = LONGEST_NAME) -> str:
    text = plain(text)
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def unquoted(text: str) -> str:
    """Strips the quotation marks that a spreadsheet adds."""
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text


def quoted(text: str) -> str:
    return _("“{text}”").format(text=shortened(text))


def listed(names: Iterable[str]) -> str:
    # Not through Babel, which cannot read its data in the sandbox.
    items: Sequence[str] = list(names)
    if len(items) > MOST_LISTED:
        items = [*items[: MOST_LISTED - 1], more(len(items) - MOST_LISTED + 1)]
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])


def more(left_out: int) -> str:
    return ngettext("{count} more", "{count} more", left_out).format(count=number(left_out))


def as_number(text: str) -> float | None:
    text = text.strip().replace("−", "-")
    return float(text) if _NUMBER.fullmatch(text) else None


def as_whole_number(text: str) -> int | None:
    number = as_number(text)
    return int(number) if number is not None and number.is_integer() else None


def name_key(name: str) -> str:
    """A key for comparing names that ignores case, spacing and the kind of apostrophe."""
    return plain(name.replace("_", " ").replace("’", "'")).casefold()
