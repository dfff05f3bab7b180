"""Every die, shuffle and deal, derived from one secret seed.

Block n of a stream is SHA-256 of the UTF-8 text `seed:stream:n`. Dice, deck, deal and seat order
each read their own stream, so that an extra roll never changes which card comes next.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

BLOCK_BYTES = 32
FAIR_DIE_BYTES = 256 - 256 % 6
FACES = bytes(value % 6 + 1 if value < FAIR_DIE_BYTES else 0 for value in range(256))
"""The die face for each byte, or 0 if the byte is skipped."""


@lru_cache(maxsize=1024)
def seed_hash(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


@dataclass(slots=True)
class Stream:
    seed: str = field(repr=False)
    name: str
    used: int = 0
    """Bytes read so far, which is enough to resume the stream."""
    _block: bytes = field(default=b"", repr=False, compare=False)

    def _byte(self) -> int:
        number, offset = divmod(self.used, BLOCK_BYTES)
        if offset == 0 or not self._block:
            self._block = sha256(f"{self.seed}:{self.name}:{number}".encode()).digest()
        self.used += 1
        return self._block[offset]

    def below(self, bound: int) -> int:
        """A uniform number from 0 to bound - 1, by rejection sampling."""
        while True:
            value, span = self._byte(), 256
            while span < bound:
                value, span = value * 256 + self._byte(), span * 256
            if value < span - span % bound:
                return value % bound

    def dice(self, count: int) -> tuple[int, ...]:
        """Rolls dice, highest first. Each is `below(6) + 1`, inlined for speed."""
        offset = self.used % BLOCK_BYTES
        ahead = self._block[offset : offset + count].translate(FACES) if offset else b""
        if len(ahead) == count and 0 not in ahead:
            self.used += count
            return tuple(sorted(ahead, reverse=True))
        faces: list[int] = []
        while len(faces) < count:
            if face := FACES[self._byte()]:
                faces.append(face)
        faces.sort(reverse=True)
        return tuple(faces)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            pick = self.below(last + 1)
            pile[last], pile[pick] = pile[pick], pile[last]
        return pile
