"""`make catalogues`: gathers every English text, and brings each catalogue up to date with it."""

import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from bot.chat.command_translator import names_in
from bot.chat.handlers import COMMANDS
from bot.words import languages
from maps.translated import builtin_texts

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "maps", "render")
CALLS = {
    **dict.fromkeys(("_", "N_")),
    **dict.fromkeys(("ngettext", "NN_"), (1, 2)),
    **dict.fromkeys(("pgettext", "NP_"), ((1, "c"), 2)),
}
COMMENT_TAG = "Translators:"
LINE_WIDTH = 100


def template() -> Catalog:
    found = Catalog()
    for path, source in _sources():
        calls = extract("python", BytesIO(source), CALLS, [COMMENT_TAG], strip_comment_tags=True)
        for _, text, comments, context in calls:
            comment = [" ".join(comments)] if comments else []
            found.add(text, locations=[(path, 0)], auto_comments=comment, context=context)
    for context, name, usage in names_in(COMMANDS):
        if found.get(name, context) is None:
            found.add(name, auto_comments=[usage], context=context)
    for context, text in builtin_texts():
        found.add(text, context=context)
    for message in found:
        # Babel takes a percent sign for a placeholder of the older kind.
        message.flags.discard("python-format")
    return found


def _sources() -> Iterator[tuple[str, bytes]]:
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            if b"engine.translation import" in (source := path.read_bytes()):
                yield path.relative_to(ROOT).as_posix(), source


def read(language: str) -> Catalog:
    """The language's catalogue, or an empty one."""
    path = languages.FOLDER / f"{language}.po"
    if path.exists():
        return read_po(BytesIO(path.read_bytes()), locale=language, abort_invalid=True)
    heading = f"# Marchlands in {languages.name_of(language, languages.DEFAULT)}."
    return Catalog(
        language,
        header_comment=heading,
        project="Marchlands",
        version="0",
        msgid_bugs_address="none",
        revision_date=datetime.now(UTC),
        last_translator="see above",
        language_team="none",
        fuzzy=False,
    )


def update(catalog: Catalog, wanted: Catalog) -> None:
    """A text whose English has changed is left untranslated, so that no guess is ever shown."""
    catalog.update(wanted, no_fuzzy_matching=True, update_creation_date=False)


def write(catalog: Catalog) -> None:
    written = BytesIO()
    # Without line numbers, so that a catalogue changes only when a text does.
    write_po(written, catalog, LINE_WIDTH, ignore_obsolete=True, include_lineno=False)
    languages.FOLDER.mkdir(exist_ok=True)
    (languages.FOLDER / f"{catalog.locale}.po").write_bytes(written.getvalue())


def main(added: list[str]) -> None:
    try:
        codes = [str(Locale.parse(each.replace("-", "_"))) for each in added]
    except (ValueError, UnknownLocaleError) as error:
        sys.exit(f"Give a language's code, such as it or pt_BR: {error}")
    wanted = template()
    for language in sorted({*languages.available(), *codes} - {languages.DEFAULT}):
        catalog = read(language)
        update(catalog, wanted)
        write(catalog)
        forms = ([each.string] if isinstance(each.id, str) else each.string for each in catalog)
        missing = sum(not all(each or [""]) for each in forms)
        print(f"{language}: {missing} of {len(catalog)} texts are still to be translated")


if __name__ == "__main__":
    main(sys.argv[1:])
