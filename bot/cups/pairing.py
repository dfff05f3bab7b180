"""Who plays whom. Players are numbered by seeding, from 0 for the best."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, groupby, permutations, product
from math import ceil

Round = list[list[int]]
"""The players of each game. A player who is alone has a bye."""
Cost = Callable[[int, int], int]
"""How bad it is for two players to meet."""

DUEL = 2
POINTS_APART = 10**4
"""Outweighs all preferences of seeding in a Swiss round of 64."""
REPEAT = 10**8
"""Outweighs all differences in points."""


def knockout(players: int, seats: int) -> list[Round]:
    """The bracket. Round 1 lists players, and each later round the games of the round before.

    The best seeds get the byes and the smaller tables, and meet each other last.
    """
    rounds = []
    while players > 1:
        games = 2 ** (halvings(players) - 1) if seats == DUEL else ceil(players / seats)
        rounds.append(_spread(range(players), games))
        players = games
    return rounds


def halvings(players: int) -> int:
    """The rounds of duels after which only one player can have won them all."""
    return (players - 1).bit_length()


def round_robin(players: int, seats: int) -> list[Round]:
    """Rounds in which everyone meets everyone: once in duels, at least once at larger tables."""
    if seats == DUEL:
        return _circle(players)
    strangers = [set(range(players)) - {each} for each in range(players)]
    rounds = []
    while any(strangers):
        games = _seat_strangers(strangers, _sizes(players, seats))
        _improve(games, lambda one, other: other not in strangers[one])
        rounds.append(games)
        for game in games:
            for each in game:
                strangers[each] -= set(game)
    return rounds


def swiss(points: Mapping[int, int], earlier: Round, seats: int) -> Round:
    """The next round for the players in `points`, after all the `earlier` games and byes.

    Duels avoid rematches and second byes first, and differences in points second.
    """
    order = sorted(points, key=lambda each: (-points[each], each))
    met = Counter(pair for game in earlier for pair in permutations(game, 2))
    if seats == DUEL:
        byes = Counter(game[0] for game in earlier if len(game) == 1)
        return _match(order, points, met, byes)
    games = _spread(order, ceil(len(order) / seats))
    # Larger tables cannot avoid repeats for long, so there points count for more.
    _improve(games, lambda one, other: met[one, other] + 2 * (points[one] - points[other]) ** 2)
    return sorted(games, key=lambda game: min(map(order.index, game)))


def _spread(players: Sequence[int], games: int) -> Round:
    """Deals the players to the games back and forth, which makes these equally strong."""
    dealt: Round = [[] for _ in range(games)]
    for number, first in enumerate(range(0, len(players), games)):
        row = players[first : first + games]
        is_backward = number % 2 or len(row) < games
        for game, player in zip(dealt[::-1] if is_backward else dealt, row, strict=False):
            game.append(player)
    return dealt


def _sizes(players: int, seats: int) -> list[int]:
    return [len(game) for game in _spread(range(players), ceil(players / seats))]


def _circle(players: int) -> list[Round]:
    """The circle method. The two best seeds meet in the last round."""
    ring, rounds = list(range(players + players % 2)), []
    for _ in ring[1:]:
        pairs = (sorted((ring[at], ring[-1 - at])) for at in range(len(ring) // 2))
        rounds.append(sorted([each for each in pair if each < players] for pair in pairs))
        ring.insert(1, ring.pop())
    return rounds


def _seat_strangers(strangers: Sequence[set[int]], sizes: Sequence[int]) -> Round:
    """Fills each table with those who have met it least. The first has a new pair, at least."""
    waiting, games = sorted(range(len(strangers)), key=lambda each: -len(strangers[each])), []
    for size in sizes:
        game: list[int] = []
        for _ in range(size):
            game.append(max(waiting, key=lambda each: len(strangers[each].intersection(game))))
            waiting.remove(game[-1])
        games.append(game)
    return games


def _improve(games: Round, cost: Cost) -> None:
    """Swaps players between games for as long as that lowers the cost."""

    def gain(game: list[int], leaving: int, coming: int) -> int:
        return sum(cost(leaving, each) - cost(coming, each) for each in game if each != leaving)

    is_better = True
    while is_better:
        is_better = False
        for one, other in combinations(games, 2):
            for here, there in product(range(len(one)), range(len(other))):
                if gain(one, one[here], other[there]) + gain(other, other[there], one[here]) > 0:
                    one[here], other[there], is_better = other[there], one[here], True
    for game in games:
        game.sort()


def _match(
    order: list[int], points: Mapping[int, int], met: Counter[tuple[int, int]], byes: Counter[int]
) -> Round:
    # It takes a third of a second to import, and most installations never need it.
    import networkx

    level = {score: len(list(group)) for score, group in groupby(order, points.get)}
    graph: networkx.Graph[int] = networkx.Graph()
    for (high, one), (low, other) in combinations(enumerate(order), 2):
        apart = points[one] - points[other]
        # Among players who are level, the upper half meets the lower half.
        off = low - high if apart else abs(low - high - level[points[one]] // 2)
        cost = REPEAT * met[one, other] + POINTS_APART * apart**2 + off
        graph.add_edge(high, low, weight=cost)
    bye = len(order)
    for place, each in enumerate(order if len(order) % 2 else ()):
        above_last = points[each] - points[order[-1]]
        cost = REPEAT * byes[each] + POINTS_APART * (above_last + 1) ** 2 + 2 * (bye - place)
        graph.add_edge(place, bye, weight=cost)
    pairs = sorted(map(sorted, networkx.min_weight_matching(graph)))
    return [[order[place] for place in pair if place != bye] for pair in pairs]
