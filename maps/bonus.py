"""What a region is worth."""

from collections.abc import Collection, Mapping

LEAST_BONUS = 2


def entries(members: Collection[str], borders: Mapping[str, Collection[str]]) -> int:
    """How many of a region's territories can be attacked from outside it."""
    outside = (targets for source, targets in borders.items() if source not in members)
    return len({target for targets in outside for target in targets if target in members})


def region_bonus(size: int, entries: int) -> int:
    """A third of an army per territory and half an army per entry, rounded down."""
    return max(LEAST_BONUS, (2 * size + 3 * entries) // 6)
