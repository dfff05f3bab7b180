"""Small maps in each format. Six territories stand in two rows of three:

Alder  Birch  Cedar      the North, +3
Dune   Elm    Fern       the South, +2
"""

import zipfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from maps.readers import conquest, domination
from maps.readers.bundle import File
from maps.readers.reading import read_files
from maps.readers.text import read_document

NAMES = ("Alder", "Birch", "Cedar", "Dune", "Elm", "Fern")
EXAMPLE = Path(__file__).parents[3] / "docs" / "own-map"

DOMINATION = """\
; made for the tests
name Little Wood
[files]
pic wood_pic.png
map wood_map.gif
[continents]
North 3 red
Deep_South 2 #00ff00
[countries]
1 Alder 1 30 30
2 Birch 1 70 30
3 Cedar 1 110 30
4 Dune 2 30 70
5 Elm 2 70 70
6 Fern 2 110 70
[borders]
1 2 4
2 1 3 5
3 2 6
4 1 5
5 2 4 6
6 3 5
"""

CONQUEST = """\
[Map]
author=Ada
image=wood.bmp
[Continents]
North=3
Deep South=2
[Territories]
Alder,30,30,North,Birch,Dune
Birch,70,30,North,Alder,Cedar,Elm
Cedar,110,30,North,Birch,Fern
Dune,30,70,Deep South,Alder,Elm
Elm,70,70,Deep South,Birch,Dune,Fern
Fern,110,70,Deep South,Cedar,Elm
"""

OWN = """\
name: Little Wood
[regions]
North +3: Alder, Birch, Cedar
Deep South +2: Dune, Elm, Fern
"""

BORDERS = {
    "alder": ("birch", "dune"),
    "birch": ("alder", "cedar", "elm"),
    "cedar": ("birch", "fern"),
    "dune": ("alder", "elm"),
    "elm": ("birch", "dune", "fern"),
    "fern": ("cedar", "elm"),
}
BOXES = [(10 + 40 * x, 10 + 40 * y, 50 + 40 * x, 50 + 40 * y) for y in (0, 1) for x in (0, 1, 2)]


def saved(picture, kind):
    file = BytesIO()
    picture.save(file, kind)
    return file.getvalue()


def index_picture(numbers=range(1, 7)):
    """The blue channel holds the numbers, and the palette has them in another order."""
    picture = Image.new("P", (140, 100))
    picture.putpalette([level for entry in range(256) for level in (9, 9, 255 - entry)])
    for number, box in zip(numbers, BOXES, strict=True):
        ImageDraw.Draw(picture).rectangle(box, fill=255 - number)
    return picture


def outline_picture():
    picture = Image.new("RGB", (140, 100), "navy")
    for box in BOXES:
        ImageDraw.Draw(picture).rectangle(box, fill="white", outline="black")
    return picture


def drawing(more="", before="", names=NAMES):
    shapes = "\n".join(
        f'<rect id="rect{x}{y}" inkscape:label="{name}" x="{x}" y="{y}" width="40" height="40"/>'
        for name, (x, y, _, _) in zip(names, BOXES, strict=False)
    )
    return (
        f'{before}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 140 100" '
        'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
        f'xmlns:xlink="http://www.w3.org/1999/xlink">\n{shapes}\n{more}</svg>'
    )


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def read(files):
    """What the child process does, without the cost of starting one."""
    return read_files([File(name, as_bytes(content)) for name, content in files.items()])


def checked(content):
    """The board and the warnings of a `.map`, without the cost of a layout."""
    document = read_document("wood.map", as_bytes(content))
    if domination.is_domination(document):
        draft, _ = domination.read_domination(document, "wood")
    else:
        draft = conquest.read_conquest(document, "wood")
    return draft.board("wood"), draft.warnings


def conquest_grid(count, columns=25, step=40):
    """Each territory borders those beside it."""
    lines = ["[Continents]", *(f"Row {row}=2" for row in range(-(-count // columns)))]
    lines.append("[Territories]")
    for at in range(count):
        y, x = divmod(at, columns)
        near = [at - columns, at + columns] + [at - 1] * (x > 0) + [at + 1] * (x < columns - 1)
        names = ",".join(f"Field {each}" for each in near if 0 <= each < count)
        lines.append(f"Field {at},{step * (x + 1)},{step * (y + 1)},Row {y},{names}")
    return "\n".join(lines)


def assert_sound(game_map):
    """What must hold of any map that a reader accepts."""
    board, layout = game_map.board, game_map.layout
    assert type(game_map).unpack(game_map.pack()).layout == layout
    codes = [each.code.casefold() for each in board.territories.values()]
    assert all(codes)
    assert len(set(codes)) == len(codes)
    named = (*board.territories.values(), *board.regions.values(), game_map)
    assert all(
        text and text.isprintable() for text in (*(each.name for each in named), *game_map.warnings)
    )
    badges = [(*shape.badge, 32 * shape.scale - 0.1) for shape in layout.shapes.values()]
    for at, (x, y, reach) in enumerate(badges):
        assert reach <= x <= layout.size[0] - reach
        assert reach <= y <= layout.size[1] - reach
        assert all(max(abs(x - u), abs(y - v)) >= reach + other for u, v, other in badges[:at])
    lanes = {lane.ends for lane in layout.lanes}
    for source, targets in board.borders.items():
        assert all((source, to) in lanes for to in targets if game_map.is_one_way(source, to))
