"""A layer of a network, in whole numbers.

All of an input's weights are packed into one long integer, 64 bits to each. So one multiplication
serves every unit, which is several times faster than a loop, and exact.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from struct import Struct

LANE_BYTES = 8
MIDPOINT = 1 << 63
"""Added to each lane, so that a negative one borrows nothing from its neighbour."""
ROWS_KEPT = 512
"""Most territories look the same from one position of a search to the next."""


class Layer:
    def __init__(self, weights: Sequence[Sequence[int]]) -> None:
        """By input, then by unit."""
        self.weights, self.units = weights, len(weights[0])
        self._packed = [_pack(row) for row in weights]
        self._midpoints = _pack([MIDPOINT] * self.units)
        self._lanes = Struct(f"<{self.units}q")
        self._positive = lru_cache(ROWS_KEPT)(self._positive_sums)

    def apply(self, inputs: list[int]) -> list[int]:
        # Flipping each lane's top bit takes its midpoint away again.
        return self._unpack(sum(map(mul, inputs, self._packed), self._midpoints) ^ self._midpoints)

    def pool(self, rows: list[list[float]], scale: int) -> list[int]:
        """By unit, the sum of the rows' positive results. Inputs are scaled to whole numbers."""
        return self._unpack(sum([self._positive(scale, *row) for row in rows]))

    def _positive_sums(self, scale: int, *row: float) -> int:
        sums: int = sum(
            map(mul, [int(each * scale) for each in row], self._packed), self._midpoints
        )
        # A lane's top bit is set unless it is negative, and gives a mask for the bits below.
        signs = sums & self._midpoints
        return sums & (signs - (signs >> 63))

    def _unpack(self, total: int) -> list[int]:
        return list(self._lanes.unpack(total.to_bytes(self._lanes.size, "little")))


def _pack(numbers: Sequence[int]) -> int:
    return sum(number << (8 * LANE_BYTES * lane) for lane, number in enumerate(numbers))
