"""Text files as people save them, and names as plain text."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from maps.errors import MapError
from maps.readers.limits import LONGEST_NAME

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_HEADING = re.compile(r"\[\s*([^\[\]]*?)\s*\][\s,]*(?:[;#].*)?")
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:\.\d{0,20})?")
_END_OF_FILE = "\x1a"
MOST_LISTED = 8


@dataclass(frozen=True, slots=True)
class Line:
    file: str
    number: int
    text: str

    def says(self, message: str) -> str:
        return f"{self.file}, line {self.number}: {message}"

    def refusal(self, cause: str) -> MapError:
        return MapError(self.says(cause))


@dataclass(slots=True)
class Document:
    """A file's lines by section, without blank lines and `;` comments."""

    file: str
    sections: dict[str, list[Line]] = field(default_factory=lambda: {"": []})
    """By the heading in lower case. What precedes the first heading is under the empty one."""
    headings: dict[str, Line] = field(default_factory=dict)

    def section(self, heading: str) -> list[Line]:
        return self.sections.get(heading.lower(), [])

    def required(self, heading: str) -> list[Line]:
        if heading.lower() not in self.headings:
            raise MapError(f"{self.file}: there is no [{heading}] section. Is the file cut short?")
        if not self.section(heading):
            raise self.headings[heading.lower()].refusal(f"the [{heading}] section is empty.")
        return self.section(heading)


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # UTF-16 without a mark: Latin text has a zero in every other byte.
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if data[start::2].count(0) > len(data) / 4:
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def read_document(file: str, data: bytes) -> Document:
    document = Document(file)
    lines = document.sections[""]
    for number, raw in enumerate(re.split(r"\r*\n|\r", decode(data)), start=1):
        line = Line(file, number, raw.replace("\ufeff", "").strip(_END_OF_FILE + "\0").strip())
        if len(line.text) <= LONGEST_NAME * 4 and (heading := _HEADING.fullmatch(line.text)):
            document.headings.setdefault(heading[1].lower(), line)
            lines = document.sections.setdefault(heading[1].lower(), [])
        elif line.text.strip(", \t") and not line.text.startswith(";"):
            lines.append(line)
    return document


def plain(text: str) -> str:
    """On one line, without controls or the invisible marks that turn or hide text."""
    kept = (each for each in text if each.isspace() or each.isprintable())
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def shortened(text: str, most: int = LONGEST_NAME) -> str:
    text = plain(text)
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def unquoted(text: str) -> str:
    """A spreadsheet puts quotation marks around what it saves."""
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def listed(names: Iterable[str]) -> str:
    items: Sequence[str] = list(names)
    if len(items) > MOST_LISTED:
        items = [*items[: MOST_LISTED - 1], f"{len(items) - MOST_LISTED + 1} more"]
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def as_number(text: str) -> float | None:
    text = text.strip().replace("−", "-")
    return float(text) if _NUMBER.fullmatch(text) else None


def as_whole_number(text: str) -> int | None:
    number = as_number(text)
    return int(number) if number is not None and number.is_integer() else None


def name_key(name: str) -> str:
    """The same for two spellings that differ only in case, spacing or kind of apostrophe."""
    return plain(name.replace("_", " ").replace("’", "'")).casefold()
