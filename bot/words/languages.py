"""The languages on offer: English, and one for each catalogue in `locales`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from gettext import c2py
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from engine.translation import ENGLISH, Catalogue, catalogue

FOLDER = Path(__file__).with_name("locales")
DEFAULT = ENGLISH.language

_of_game: ContextVar[str] = ContextVar("language of the game", default=DEFAULT)


class _FileCatalogue(Catalogue):
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            read = read_po(file, locale=path.stem, ignore_obsolete=True)
        texts: dict[str | tuple[str, str], str] = {}
        plurals: dict[str, tuple[str, ...]] = {}
        for each in read:
            if not each.id or not each.string or each.fuzzy:
                continue
            if isinstance(each.id, str):
                texts[(each.context, each.id) if each.context else each.id] = str(each.string)
            elif all(each.string):
                plurals[each.id[0]] = tuple(each.string)
        signs = get_group_symbol(path.stem), get_decimal_symbol(path.stem)
        super().__init__(path.stem, texts, plurals, c2py(read.plural_expr), signs)
        self._path = path

    def __reduce__(self) -> tuple[Any, ...]:
        return _read, (self._path,)


@cache
def _read(path: Path) -> Catalogue:
    return _FileCatalogue(path)


@cache
def _files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.po"))}


def available() -> list[str]:
    """Their codes, such as `de` and `pt_BR`."""
    return [DEFAULT, *_files(FOLDER)]


def for_locale(locale: str | None) -> str:
    """The language for one of Discord's locales: its own, else a close one, else English."""
    return _closest(locale or DEFAULT, FOLDER)


@lru_cache(maxsize=256)
def _closest(locale: str, folder: Path) -> str:
    code, offered = locale.replace("-", "_"), _files(folder)
    base = code.partition("_")[0]
    # As in Discord, Latin American Spanish falls back on Spain's.
    wanted = (code, base, "es_ES" if base == "es" else base)
    return next((each for each in wanted if each in offered), DEFAULT)


def catalogue_of(language: str | None) -> Catalogue:
    """Read on first use. A language that is not on offer, or no longer, gives English."""
    path = _files(FOLDER).get(language or DEFAULT)
    return _read(path) if path else ENGLISH


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Words are in this language within the block, and in the tasks that it starts."""
    token = catalogue.set(catalogue_of(language))
    try:
        yield
    finally:
        catalogue.reset(token)


def current() -> str:
    return catalogue.get().language


def understand(language: str) -> None:
    """From here on, the current task also reads what is typed in this language: its game's."""
    _of_game.set(language)


def understood() -> tuple[str, ...]:
    """The languages in which typed text is read: the one in use, the game's, and English."""
    return tuple(dict.fromkeys((current(), catalogue_of(_of_game.get()).language, DEFAULT)))


def in_each_understood(say: Callable[[], str]) -> list[str]:
    said = []
    for language in understood():
        with speaking(language):
            said.append(say())
    return said


@cache
def locale_of(language: str) -> Locale:
    # The English here is British, which puts no comma before "and".
    return Locale.parse("en_GB" if language == DEFAULT else language)


@cache
def name_of(language: str, said_in: str | None = None) -> str:
    """By default, what the language calls itself."""
    name = Locale.parse(language).get_display_name(said_in or language) or language
    return name[0].upper() + name[1:]
