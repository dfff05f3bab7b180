"""People whose Discord is in another language, and a made-up language to give them."""

import re
from functools import cache
from string import ascii_letters

from bot.cli import catalogues
from bot.words import languages

REAL = languages.available()[1:]
PSEUDO = "el"
"""English in Greek letters, so that any Latin letter shows what was not translated."""
_GREEK = "αβψδεφγηιξκλμνοπжρστθωшχυζ"
_LETTERS = str.maketrans(ascii_letters, _GREEK + _GREEK.upper())
_KEPT = re.compile(r"(\{\w*\}|(?<![\w/])/[a-z]+)")

template = cache(catalogues.template)


def pseudo(text):
    parts = _KEPT.split(text)
    return "".join(each if at % 2 else each.translate(_LETTERS) for at, each in enumerate(parts))


def write_pseudo_catalogue():
    catalog = catalogues.read(PSEUDO)
    catalogues.update(catalog, template())
    for each in filter(lambda each: each.id, catalog):
        each.string = tuple(map(pseudo, each.id)) if each.pluralizable else pseudo(each.id)
    catalogues.write(catalog)


def set_discord_language(club, language, *people):
    """simcord says en-US for everyone."""
    backend, ids = club.env.backend, {str(each.id) for each in people}
    emit, locale = backend.emit, {"es": "es-419"}.get(language, language.replace("_", "-"))
    locales = vars(club).setdefault("locales", {})
    is_patched = bool(locales)
    locales.update(dict.fromkeys(ids, locale))

    def emit_with_locale(event, payload):
        if event == "INTERACTION_CREATE":
            payload["locale"] = locales.get(payload.get("member", payload)["user"]["id"], "en-US")
        return emit(event, payload)

    if not is_patched:
        backend.emit = emit_with_locale
