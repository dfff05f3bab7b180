"""The one place where the bytes of a user's file become text: a map, a record or the settings."""

from collections.abc import Iterable
from dataclasses import dataclass

MARKED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
"""UTF-8, and what a byte-order mark announces."""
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
"""Only one for Latin letters. Most old maps are in it, and on a map with few accents a second,
such as Mac Roman or Windows-1250, often wins by mistake."""
ENCODINGS = (*UNICODE, *CODE_PAGES)
UNREADABLE = "\ufffd"


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    guess: str | None
    """The name of the code page that was taken, if the file is not Unicode."""
    is_broken: bool
    """Whether some bytes are no character, as when the file is cut short."""

    @property
    def is_exact(self) -> bool:
        return not (self.guess or self.is_broken)


NOT_TEXT = Decoded("", guess=None, is_broken=True)
"""What a picture or an archive gives, and any file with many control characters."""


def decode(data: bytes, among: Iterable[str] = ENCODINGS) -> Decoded:
    # Most runs read no file of a user's, and the import takes a tenth of a second.
    import chardet

    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False
    )["encoding"]
    if encoding is None:
        return NOT_TEXT
    guess = None if data.isascii() else CODE_PAGES.get(encoding)
    text = data.decode(encoding, "replace")
    # A name may hold that sign in its own right.
    is_broken = UNREADABLE in text and text != data.decode(encoding, "ignore")
    return Decoded(text, guess, is_broken)
