"""Decodes a user's file (a map, a record or the settings), detecting its encoding."""

from collections.abc import Iterable
from dataclasses import dataclass

MARKED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
"""UTF-8, and the encodings that a byte-order mark identifies."""
UNICODE = (*MARKED, "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
CODE_PAGES = {
    "cp1252": "Windows-1252",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "gb18030": "GB 18030",
    "big5hkscs": "Big5",
}
"""Windows-1252 is the only Latin code page here. Most old maps use it, and with few accents
in a file, Mac Roman or Windows-1250 would often be detected instead."""
ENCODINGS = (*UNICODE, *CODE_PAGES)
UNREADABLE = "\ufffd"


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    guess: str | None
    """The name of the guessed code page, if the file is not Unicode."""
    is_broken: bool
    """Whether some bytes could not be decoded, as in a truncated file."""

    @property
    def is_exact(self) -> bool:
        return not (self.guess or self.is_broken)


NOT_TEXT = Decoded("", guess=None, is_broken=True)
"""The result for binary data, such as a picture or an archive."""


def decode(data: bytes, among: Iterable[str] = ENCODINGS) -> Decoded:
    # Imported late: it takes 0.1 s, and most runs read no user's file.
    import chardet

    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False
    )["encoding"]
    if encoding is None:
        return NOT_TEXT
    guess = None if data.isascii() else CODE_PAGES.get(encoding)
    text = data.decode(encoding, "replace")
    # The text may contain a real U+FFFD.
    is_broken = UNREADABLE in text and text != data.decode(encoding, "ignore")
    return Decoded(text, guess, is_broken)
