"""A layer of a network, in whole numbers.

All of an input's weights are packed into one long integer, 64 bits to each. So one multiplication
serves every unit, which is several times faster than a loop, and exact.
"""

from collections.abc import Sequence
from operator import mul
from struct import unpack

LANE_BYTES = 8
MIDPOINT = 1 << 63
"""Added to each lane, so that a negative one borrows nothing from its neighbour."""


class Layer:
    def __init__(self, weights: Sequence[Sequence[int]]) -> None:
        """By input, then by unit."""
        self.weights, self._units = weights, len(weights[0])
        self._packed = [_pack(row) for row in weights]
        self._midpoints = _pack([MIDPOINT] * self._units)

    def apply(self, inputs: list[int]) -> list[int]:
        total = sum(map(mul, inputs, self._packed), self._midpoints)
        lanes = unpack(f"<{self._units}Q", total.to_bytes(LANE_BYTES * self._units, "little"))
        return [lane - MIDPOINT for lane in lanes]


def _pack(numbers: Sequence[int]) -> int:
    return sum(number << (8 * LANE_BYTES * lane) for lane, number in enumerate(numbers))
