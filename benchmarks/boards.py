"""Made-up boards of any size, to tune and measure CPUs on more than the built-in maps."""

from math import dist, isqrt
from random import Random

from engine.board import Board, Region, Territory
from engine.cpu.expert.atlas import atlas_of
from engine.options import PRESETS
from maps import builtin_ids, load_builtin


def board_named(name: str, seed: str) -> tuple[Board, str]:
    """With its rules: a built-in map, `made-N` for N territories, or `made` for 24 to 90."""
    if name in builtin_ids():
        game_map = load_builtin(name)
        return game_map.board, game_map.default_rules
    rng = Random(f"boards/{seed}")
    size = rng.randint(24, 90) if name == "made" else int(name.removeprefix("made-"))
    return made_up_board(size, rng), rng.choice(list(PRESETS))


def made_up_board(size: int, rng: Random) -> Board:
    """Land on a triangular lattice. Between regions some borders are missing, as if seas."""
    width = isqrt(size * 3 // 2)
    spots = [(each % width + each // width % 2 / 2, each // width * 0.87) for each in range(size)]
    capitals = rng.sample(spots, max(2, round(size / rng.uniform(5, 9))))
    homes = [capitals.index(min(capitals, key=lambda at: dist(at, spot))) for spot in spots]
    pairs = [(a, b) for a in range(size) for b in range(a) if dist(spots[a], spots[b]) < 1.1]
    rng.shuffle(pairs)
    pairs.sort(key=lambda pair: homes[pair[0]] != homes[pair[1]])

    openness = rng.uniform(0.15, 0.7)
    borders: list[list[int]] = [[] for _ in spots]
    parts = list(range(size))
    for a, b in pairs:
        if parts[a] != parts[b] or rng.random() < (0.8 if homes[a] == homes[b] else openness):
            borders[a].append(b)
            borders[b].append(a)
            parts = [parts[a] if part == parts[b] else part for part in parts]

    return _board(f"made-{size}", borders, homes, rng)


def redrawn(board: Board, rng: Random) -> Board:
    """The same borders, with new regions. The smallest region that can grow takes the next land."""
    borders = atlas_of(board).borders
    size = len(borders)
    groups = [[each] for each in rng.sample(range(size), max(2, round(size / rng.uniform(5, 7))))]
    homes = {group[0]: home for home, group in enumerate(groups)}
    while len(homes) < size:
        *_, home, land = min(
            (len(group), -sum(it in group for it in borders[far]), rng.random(), home, far)
            for home, group in enumerate(groups)
            for each in group
            for far in borders[each]
            if far not in homes
        )
        groups[home].append(land)
        homes[land] = home
    return _board(f"redrawn-{size}", borders, [homes[each] for each in range(size)], rng)


def _board(name: str, borders: list[list[int]], homes: list[int], rng: Random) -> Board:
    """`homes` gives each territory's region."""
    regions = []
    for home in range(max(homes) + 1):
        members = [each for each in range(len(homes)) if homes[each] == home]
        gates = sum(any(homes[far] != home for far in borders[each]) for each in members)
        bonus = max(1, round((len(members) + 1.5 * gates) / 3 * rng.uniform(0.7, 1.2)))
        regions.append(Region(f"r{home}", f"Region {home}", bonus))
    territories = (
        Territory(f"t{each}", f"Land {each}", f"r{home}", tuple(f"t{far}" for far in borders[each]))
        for each, home in enumerate(homes)
    )
    return Board(name, regions, territories)
