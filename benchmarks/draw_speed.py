"""How fast a move is drawn: in one game beside cairosvg, or in many games at once.

python benchmarks/draw_speed.py [--json] [--map usa]
python benchmarks/draw_speed.py --games 1000 [--json] [--map world] [--full] [--against CHECKOUT]
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from io import BytesIO
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles

from PIL import Image

from engine.cards import full_deck
from engine.events import Event, Fortified, Occupied, Placed, Rolled
from engine.options import Level, Options, Player
from engine.setup import start
from engine.simulation import cpu_moves
from engine.view import view
from maps import GameMap, MapError, builtin_ids, load_builtin, svg
from maps.build import require_build_tools
from maps.curves import shifted
from maps.layout import Point
from render import SEAT_STYLES, Arrow, Scene, draw_board, draw_hand
from render.drawing import palette
from render.layers.panels import HEADER_HEIGHT

NAMES = ("Ada", "Brass", "Chen", "Daphne")
SEED = "draw-speed"
BASELINE_SAMPLES = 30
"""cairosvg draws this many positions, spread evenly over the game. All would take minutes."""
MOVES_KEPT = 400
WARM_UP_PASSES, MEASURED_PASSES = 2, 2
"""A pass draws one board for every game."""
MOVES_PER_HAND = 10


def scenes(game_map: GameMap) -> Iterator[Scene]:
    """The position after every move of a whole game among CPUs."""
    seats = [Player(name, Level.NORMAL) for name in NAMES]
    state, _ = start(game_map.board, Options(), seats, SEED)
    for _, events in cpu_moves(state, Random(SEED)):
        caption = f"Round {state.round} · {state.phase.title()}"
        yield Scene(view(state, None), NAMES, caption, *last_move(events))


def last_move(events: Sequence[Event]) -> tuple[Arrow | None, frozenset[str]]:
    for event in events:
        if isinstance(event, Rolled | Occupied | Fortified):
            return Arrow.of(event), frozenset((event.source, event.target))
    return None, frozenset(event.territory for event in events if isinstance(event, Placed))


def as_svg(game_map: GameMap, scene: Scene) -> bytes:
    """The same map and badges. The arrow and the panels are left out, in the baseline's favour."""
    layout, board, ink = game_map.layout, game_map.board, f"#{palette.INK_COLOUR:06x}"
    styles = {each: SEAT_STYLES[owner or 0] for each, owner in scene.view.owner.items()}
    colours = dict(zip(board.regions, palette.REGION_COLOURS, strict=False))

    def text(words: object, at: Point, size: int, fill: str) -> str:
        place = f'x="{at[0]}" y="{at[1] + size / 3}" font-size="{size}"'
        return f'<text {place} fill="{fill}">{escape(str(words))}</text>'

    def lines(data: str, colour: str, width: float, more: str = "") -> str:
        return f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}" {more}/>'

    parts = [
        f'<path d="{svg.path_data([ring], closed=True)}" fill="#{colours[region]:06x}" '
        f'fill-opacity="0.17" stroke="#{colours[region]:06x}" stroke-width="2.4"/>'
        for region, ring in layout.shallows
    ]
    land = svg.territory_paths(layout, {each: f"#{styles[each].land:06x}" for each in styles})
    frontiers = svg.path_data(layout.frontiers)
    lanes = svg.path_data(lane.path for lane in layout.lanes)
    parts += [
        f'<g stroke="{ink}" stroke-width="3">{land}</g>',
        lines(frontiers, ink, 10),
        lines(frontiers, "white", 4),
        lines(lanes, "white", 4.5, 'stroke-dasharray="12 8"'),
    ]
    for region, at in layout.plates.items():
        named = board.regions[region]
        parts.append(text(f"{named.name} +{named.bonus}", at, 31, "white"))
    for territory, shape in layout.shapes.items():
        style = styles[territory]
        if shape.callout:
            parts.append(lines(svg.path_data([(shape.heart, shape.badge)]), "white", 2))
        outline = svg.path_data([shifted(style.outline, *shape.badge)], closed=True)
        parts += [
            text(board.territories[territory].code, shape.code, 27, "white"),
            f'<path d="{outline}" fill="#{style.colour:06x}" stroke="{ink}" stroke-width="3"/>',
            text(scene.view.armies[territory], shape.badge, 38, ink),
        ]
    return svg.document(
        (layout.size[0], HEADER_HEIGHT + layout.size[1]),
        f'<rect width="100%" height="100%" fill="#{palette.SEA_COLOUR:06x}"/>'
        f'<g transform="translate(0 {HEADER_HEIGHT})" stroke-linejoin="round" font-weight="bold" '
        f'font-family="Fira Sans Condensed" text-anchor="middle">{"".join(parts)}</g>',
    )


def measure(game_map: GameMap) -> dict[str, float]:
    """CPU time, with the two ways interleaved so that a busy machine slows both alike."""
    import cairosvg

    game = list(scenes(game_map))
    ours, theirs, sizes = [], [], []
    for number, scene in enumerate(game):
        began = time.process_time()
        picture = draw_board(game_map, scene)
        ours.append(1000 * (time.process_time() - began))
        sizes.append(len(picture))
        if number % max(1, len(game) // BASELINE_SAMPLES) == 0:
            drawing, width = as_svg(game_map, scene), Image.open(BytesIO(picture)).width
            began = time.process_time()
            cairosvg.svg2png(bytestring=drawing, output_width=width)
            theirs.append(1000 * (time.process_time() - began))
    return {
        "ms": round(median(ours), 2),
        "speedup": round(median(theirs) / median(ours), 1),
        "bytes": round(median(sizes)),
        "baseline_ms": round(median(theirs), 1),
        "p95_ms": round(quantiles(ours, n=20)[-1], 2),
        "first_ms": round(ours[0]),
        "most_bytes": max(sizes),
        "positions": len(game),
    }


def measure_many(maps: Sequence[GameMap], games: int, full: bool) -> dict[str, float]:
    """Mean CPU time when games take turns, each with its own names and at its own move."""
    rng, draw = Random(SEED), draw_board if full else partial(draw_board, compact=True)
    moves = {each: list(islice(scenes(each), MOVES_KEPT)) for each in maps}
    tables = [
        (maps[game % len(maps)], rng.randrange(MOVES_KEPT), tuple(f"{n} {game}" for n in NAMES))
        for game in range(games)
    ]
    boards, hands, sizes = [], [], []
    for step in range(WARM_UP_PASSES + MEASURED_PASSES):
        for game_map, first, names in tables:
            scene = replace(moves[game_map][(first + step) % len(moves[game_map])], names=names)
            began = time.process_time()
            sizes.append(len(draw(game_map, scene)))
            boards.append(1000 * (time.process_time() - began))
            if len(boards) % MOVES_PER_HAND == 0:
                cards = rng.sample(full_deck(game_map.board), rng.randint(1, 5))
                began = time.process_time()
                draw_hand(game_map, cards, scene.view.territories_of(0))
                hands.append(1000 * (time.process_time() - began))
    warm = WARM_UP_PASSES * games
    return {
        "ms": round(fmean(boards[warm:]), 2),
        "first_ms": round(fmean(boards[:games]), 2),
        "hand_ms": round(fmean(hands[warm // MOVES_PER_HAND :] or [0]), 2),
        "bytes": round(fmean(sizes)),
        "memory_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }


def measure_checkout(checkout: Path, games: int, map_id: str | None) -> dict[str, float]:
    """The same at full size, with the packages of another copy of the project."""
    command = [sys.executable, __file__, "--json", "--full", "--games", str(games)]
    command += ["--map", map_id] if map_id else []
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    figures: dict[str, float] = json.loads(subprocess.check_output(command, env=environment))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--map", choices=builtin_ids(), help="usa, or with --games all in turn")
    parser.add_argument("--games", type=int, help="draw for this many games in turn")
    parser.add_argument("--full", action="store_true", help="with --games, not compact boards")
    parser.add_argument("--against", type=Path, help="with --games, a checkout to compare with")
    arguments = parser.parse_args()
    if arguments.against and not (arguments.games and (arguments.against / "render").is_dir()):
        parser.error("--against needs --games, and a folder that holds the project")
    if arguments.games:
        ids = [arguments.map] if arguments.map else builtin_ids()
        figures = measure_many(
            [load_builtin(each) for each in ids], arguments.games, arguments.full
        )
        if arguments.against:
            other = measure_checkout(arguments.against, arguments.games, arguments.map)
            figures["speedup"] = round(other["ms"] / figures["ms"], 1)
            figures |= {f"other_{name}": value for name, value in other.items()}
    else:
        try:
            require_build_tools()
        except MapError as error:
            sys.exit(f"The baseline needs the tools that build maps. {error}")
        figures = measure(load_builtin(arguments.map or "usa"))
    if arguments.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:16}{value:>10}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
