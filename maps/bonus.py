"""The formula for a region's bonus."""

from collections.abc import Collection, Mapping

LEAST_BONUS = 1


def entries(members: Collection[str], borders: Mapping[str, Collection[str]]) -> int:
    """How many of a region's territories can be attacked from outside it."""
    outside = (targets for source, targets in borders.items() if source not in members)
    return len({target for targets in outside for target in targets if target in members})


def region_bonus(size: int, entries: int) -> int:
    """Half of territories plus entries, rounded down, less one, and at least 1."""
    return max(LEAST_BONUS, (size + entries) // 2 - 1)
