"""What a region is worth."""

from collections.abc import Collection, Mapping

LEAST_BONUS = 1


def entries(members: Collection[str], borders: Mapping[str, Collection[str]]) -> int:
    """How many of a region's territories can be attacked from outside it."""
    outside = (targets for source, targets in borders.items() if source not in members)
    return len({target for targets in outside for target in targets if target in members})


def region_bonus(size: int, entries: int) -> int:
    """Half an army for each territory to take and each entry to guard, rounded down, less one."""
    return max(LEAST_BONUS, (size + entries) // 2 - 1)
