"""Turns an upload's files into a map. Runs in the child process."""

from collections.abc import Callable, Sequence

from PIL import Image

from engine.board import Board
from engine.translation import _, ngettext, number
from maps.catalogue import builtin_ids
from maps.decoding import NOT_TEXT, decode
from maps.errors import MapError
from maps.game_map import GameMap
from maps.readers import conquest, domination, own
from maps.readers.bundle import PICTURE_ENDINGS, File, companion, unpacked
from maps.readers.charting.assembly import lay_out
from maps.readers.charting.chart import Chart
from maps.readers.charting.diagram import diagram
from maps.readers.charting.raster import Index
from maps.readers.charting.tracing import UntraceableError, trace
from maps.readers.draft import Draft
from maps.readers.drawing import index_of_drawing
from maps.readers.limits import MIB, MOST_TEXT_BYTES, MOST_WARNINGS
from maps.readers.naming import slug
from maps.readers.pictures import (
    UnreadablePictureError,
    index_by_blue,
    index_by_filling,
    open_picture,
)
from maps.readers.text import Document, encoding_notes, listed, quoted, read_document, shortened

OWN_SUFFIX = "-custom"
"""Added to an id that a built-in map already has, so that records cannot confuse the two."""
AS_DIAGRAM = "so the map is drawn as a diagram."
"""Unused, and kept because it was released."""


def read_files(uploaded: Sequence[File]) -> GameMap:
    files = unpacked(uploaded)
    file, document = _map_text(files, uploaded)
    name = shortened(file.stem.replace("_", " ")) or _("Map")
    chart: Chart | None
    try:
        if own.is_own(document):
            draft, chart = _read_own(files, file, document, name)
            board = draft.board(_map_id(file))
        else:
            draft, board, chart = _read_foreign(files, file, document, name)
    except MapError as error:
        # A wrongly guessed encoding may be the cause of the error.
        notes = encoding_notes(file.name, document.decoded)
        raise MapError(" ".join([str(error), *notes])) from error
    if chart is None:
        chart = diagram(board, [each.position for each in draft.territories])
    names = [each.name for each in draft.territories] + [each.name for each in draft.regions]
    notes = encoding_notes(file.name, document.decoded, names)
    warnings = list(dict.fromkeys([*notes, *draft.warnings]))
    if len(warnings) > MOST_WARNINGS:
        more = len(warnings) - MOST_WARNINGS + 1
        warnings[MOST_WARNINGS - 1 :] = [
            ngettext(
                "{file}: there is {count} more warning.",
                "{file}: there are {count} more warnings.",
                more,
            ).format(file=file.name, count=number(more))
        ]
    layout = lay_out(board, chart)
    return GameMap(draft.name, draft.description, board, layout, draft.rules, tuple(warnings))


def _map_id(file: File) -> str:
    map_id = slug(file.stem) or "map"
    return map_id + OWN_SUFFIX if map_id in builtin_ids() else map_id


def _map_text(files: Sequence[File], uploaded: Sequence[File]) -> tuple[File, Document]:
    """Finds the file that describes the map, by its section headings."""
    texts = [each for each in files if not each.ends_in(*PICTURE_ENDINGS, ".svg", ".cards")]
    read = [
        (each, read_document(each.name, each.data))
        for each in texts
        if len(each.data) <= MOST_TEXT_BYTES
    ]
    tests = (own.is_own, domination.is_domination, conquest.is_conquest)
    maps = [(file, text) for file, text in read if any(test(text) for test in tests)]
    for preferred in (
        # A read-me may quote a map, and an editor may have left a backup.
        [each for each in maps if each[0].ends_in(".map")],
        [each for each in maps if each[0].ends_in(".map", ".txt")],
        [each for each in maps if slug(each[0].stem) == slug(uploaded[0].stem)],
    ):
        if len({file.data for file, _ in preferred}) == 1:
            return preferred[0]
    if len(maps) == 1:
        return maps[0]
    if maps:
        names = listed(file.name for file, _ in maps)
        raise MapError(
            _("{file}: there are several maps here, {names}. Send just one.").format(
                file=uploaded[0].name, names=names
            )
        )
    raise _no_map(files, texts, uploaded[0])


def _no_map(files: Sequence[File], texts: Sequence[File], first: File) -> MapError:
    for file in texts:
        if file.ends_in(".map") or len(files) == 1 or file is first:
            if len(file.data) > MOST_TEXT_BYTES:
                cause = _("it is over the limit of {limit} MiB for a map's text.").format(
                    limit=MOST_TEXT_BYTES // MIB
                )
            elif not file.data.strip():
                cause = _("it is empty.")
            elif decode(file.data) is NOT_TEXT:
                cause = _(
                    "it is not a map, or is damaged. A map is plain text, best saved as UTF-8."
                )
            else:
                cause = _(
                    "it is not a map. It has no section [countries] (Domination), [Territories] "
                    "(Conquest) or [regions] (Marchlands)."
                )
            return MapError(f"{file.name}: {cause}")
    if any(each.ends_in(".svg") for each in files):
        return MapError(
            _("{file}: a drawing needs its text file, which lists the [regions].").format(
                file=first.name
            )
        )
    return MapError(
        _("{file}: there is no .map file here. Send one, alone or in a zip.").format(
            file=first.name
        )
    )


def _read_own(
    files: Sequence[File], file: File, document: Document, name: str
) -> tuple[Draft, Chart]:
    outline = own.read_own(document, name)
    named = own.picture_named(document) or f"{file.stem}.svg"
    drawings = [each for each in files if each.ends_in(".svg")]
    drawing = companion(files, file, named, ".svg") or (drawings[0] if len(drawings) == 1 else None)
    if drawing is None:
        raise MapError(
            _("{file}: its drawing {text} is missing. Send both together.").format(
                file=file.name, text=quoted(named)
            )
        )
    territories = outline.draft.territories
    index = index_of_drawing(drawing, territories)
    try:
        chart, _shapeless = trace(index, [None] * len(territories))
    except UntraceableError as error:
        raise MapError(f"{drawing.name}: {error}.") from error
    return own.complete(outline, chart.touching()), chart


def _read_foreign(
    files: Sequence[File], file: File, document: Document, name: str
) -> tuple[Draft, Board, Chart | None]:
    numbers = None
    if domination.is_domination(document):
        draft, numbers = domination.read_domination(document, name)
        named = domination.picture_named(document)
    else:
        draft = conquest.read_conquest(document, name)
        named = conquest.picture_named(document) or f"{file.stem}.bmp"
    board = draft.board(_map_id(file))
    _check_positions(draft)
    positions = [each.position for each in draft.territories]

    def index_of(picture: Image.Image) -> Index:
        return index_by_blue(picture, numbers) if numbers else index_by_filling(picture, positions)

    usual = f"{file.stem}_map.gif" if numbers else f"{file.stem}.bmp"
    found = (companion(files, file, each, *PICTURE_ENDINGS) for each in (named, usual))
    if picture := next(filter(None, found), None):
        return draft, board, _traced(draft, picture, index_of)
    # A lone picture belongs to the map, even if a phone has renamed it.
    only = [each for each in files if len(files) == 2 and each.ends_in(*PICTURE_ENDINGS)]
    if only and (chart := _traced(draft, only[0], index_of)):
        return draft, board, chart
    missing = (
        _("its picture {text} is missing, so the map is drawn as a diagram.").format(
            text=quoted(named)
        )
        if named
        else _("it names no picture, so the map is drawn as a diagram.")
    )
    draft.warnings.insert(0, f"{file.name}: {missing}")
    return draft, board, None


def _check_positions(draft: Draft) -> None:
    # Editors write 0, 0 for a territory that has not been put anywhere yet.
    unset = [each for each in draft.territories if each.position == (0, 0)]
    for territory in unset if len(unset) > 1 else ():
        territory.position = None
    if lacking := [each for each in draft.territories if each.position is None]:
        names = listed(each.name for each in lacking)
        fault = _("there is no position for {names}. A place is chosen for each.").format(
            names=names
        )
        draft.warnings.append(lacking[0].line.says(fault))


def _traced(draft: Draft, file: File, index_of: Callable[[Image.Image], Index]) -> Chart | None:
    positions = [each.position for each in draft.territories]
    neighbours = [each.borders for each in draft.territories]
    try:
        chart, shapeless = trace(index_of(open_picture(file)), positions, neighbours=neighbours)
    except UnreadablePictureError:
        draft.warnings.insert(
            0,
            _("{file}: it is damaged or is no picture, so the map is drawn as a diagram.").format(
                file=file.name
            ),
        )
        return None
    except UntraceableError as error:
        # Translators: {error} is a clause such as "its shapes are too intricate to trace".
        draft.warnings.insert(
            0,
            _("{file}: {error}, so the map is drawn as a diagram.").format(
                file=file.name, error=error
            ),
        )
        return None
    if shapeless:
        names = listed(draft.territories[at].name for at in shapeless)
        draft.warnings.append(
            _("{file}: it has no shape for {names}. Each is drawn as a dot.").format(
                file=file.name, names=names
            )
        )
    return chart
