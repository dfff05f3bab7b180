"""What importing a map costs from 50 to 500 territories, and how a folder of real maps fares.

python benchmarks/map_import.py [--json] [--maps FOLDER]
"""

import argparse
import json
import math
import resource
import sys
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from engine.options import Level, Options
from engine.simulation import Series
from maps import GameMap, read_upload
from maps.layout import Line
from maps.readers.folder import read_path
from render import draw_map

SIZES = (50, 125, 250, 500)
RUNS = 3
CELL = 70
"""Pixels of picture for each territory, each way, so that the picture grows with the map."""
MOST_SECONDS = 5
MOST_BEND = 1.5
"""How much dearer a territory may be from 250 to 500 than the average one up to 250."""
SEATS = (Level.HARD, Level.NORMAL, Level.NORMAL, Level.EASY)

Files = list[tuple[str, bytes]]


def lands(count: int) -> dict[tuple[int, int], Line]:
    """Cells of a grid, with ragged borders that neighbours share."""
    columns = math.ceil(math.sqrt(count * 1.4))
    steps = 6

    def corner(x: int, y: int) -> tuple[float, float]:
        shake = Random(f"{x},{y}")
        return (x / steps + 1) * CELL + shake.uniform(-4, 4), (
            y / steps + 1
        ) * CELL + shake.uniform(-4, 4)

    rim = [(n, 0) for n in range(steps)] + [(steps, n) for n in range(steps)]
    rim += [(steps - x, steps - y) for x, y in rim]
    cells = (divmod(at, columns)[::-1] for at in range(count))
    return {(x, y): tuple(corner(x * steps + u, y * steps + v) for u, v in rim) for x, y in cells}


def name_of(cell: tuple[int, int]) -> str:
    return f"Field {chr(ord('A') + cell[1])}{cell[0] + 1}"


def region_of(cell: tuple[int, int]) -> str:
    return f"Shire {cell[0] // 4}-{cell[1] // 3}"


def page(cells: dict[tuple[int, int], Line]) -> tuple[int, int]:
    return (max(x for x, _ in cells) + 3) * CELL, (max(y for _, y in cells) + 3) * CELL


def conquest(count: int) -> Files:
    cells = lands(count)
    lines = ["[Map]", "image=grid.bmp", "[Continents]"]
    lines += [f"{region}=3" for region in dict.fromkeys(map(region_of, cells))] + ["[Territories]"]
    picture = Image.new("L", page(cells), 90)
    for (x, y), ring in cells.items():
        ImageDraw.Draw(picture).polygon(ring, fill=255, outline=0)
        near = (each for each in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if each in cells)
        middle = f"{(x + 1.5) * CELL:.0f},{(y + 1.5) * CELL:.0f}"
        lines.append(",".join((name_of((x, y)), middle, region_of((x, y)), *map(name_of, near))))
    bitmap = BytesIO()
    picture.save(bitmap, "BMP")
    return [("grid.map", "\n".join(lines).encode()), ("grid.bmp", bitmap.getvalue())]


def diagram(count: int) -> Files:
    return conquest(count)[:1]


def drawing(count: int) -> Files:
    cells = lands(count)
    shapes = "".join(
        f'<polygon id="{name_of(cell)}" points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in ring)}"/>'
        for cell, ring in cells.items()
    )
    width, height = page(cells)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{shapes}</svg>'
    lines = ["[regions]"] + [
        f"{region}: {', '.join(name_of(cell) for cell in cells if region_of(cell) == region)}"
        for region in dict.fromkeys(map(region_of, cells))
    ]
    return [("grid.txt", "\n".join(lines).encode()), ("grid.svg", svg.encode())]


def _import(source: Files | Path) -> tuple[float, float, bytes]:
    before = resource.getrusage(resource.RUSAGE_SELF)
    imported = (
        read_path(source) if isinstance(source, Path) else read_upload(*source[0], *source[1:])
    )
    own, child = (
        resource.getrusage(each) for each in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    seconds = sum(each.ru_utime + each.ru_stime for each in (own, child))
    mib = child.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return seconds - before.ru_utime - before.ru_stime, mib, imported.game_map.pack()


def measure(source: Files | Path, runs: int) -> tuple[dict[str, float], GameMap]:
    """CPU time of the caller and the child, and the child's peak memory, in the middle run."""
    # The system keeps one peak for all of a process's children, so each run has a new caller.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        seconds, mib, packed = sorted(pool.map(_import, [source] * runs, 1))[runs // 2]
    return {"seconds": round(seconds, 2), "mib": round(mib)}, GameMap.unpack(packed)


def growth() -> dict[str, dict[str, object]]:
    results = {}
    for make in (conquest, drawing, diagram):
        costs = {}
        for count in SIZES:
            costs[count], game_map = measure(make(count), RUNS)
            assert len(game_map.board.territories) == count
            assert game_map.round_limit is None
        half, full = SIZES[-2:]
        bends = {
            key: round((costs[full][key] - costs[half][key]) / costs[half][key], 2)
            for key in ("seconds", "mib")
        }
        results[make.__name__] = {"costs": costs, "bend": bends}
    return results


def real_maps(folder: Path) -> dict[str, dict[str, object]]:
    results = {}
    for path in sorted(folder.rglob("*.map")):
        cost, game_map = measure(path, 1)
        outcome = Series(game_map.board, Options(), SEATS, "map-import").play_game(0)
        results[str(path.relative_to(folder))] = {
            **cost,
            "territories": len(game_map.board.territories),
            "warnings": len(game_map.warnings),
            "picture_bytes": len(draw_map(game_map)),
            "won_by": outcome.reason.value,
            "turns": outcome.turns,
        }
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--maps", type=Path, help="import, draw and play every .map under here")
    args = parser.parse_args()
    if args.maps:
        results = real_maps(args.maps)
        if not results:
            parser.error(f"there is no .map file under {args.maps}")
        met = all(each["seconds"] <= MOST_SECONDS for each in results.values())
    else:
        results = growth()
        met = all(
            each["costs"][SIZES[-1]]["seconds"] <= MOST_SECONDS
            and max(each["bend"].values()) <= MOST_BEND
            for each in results.values()
        )
    if args.json:
        print(json.dumps({"results": results, "targets_met": met}))
    else:
        print(*(f"{name}: {each}" for name, each in results.items()), sep="\n")
        print("Targets met." if met else "A target is missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
