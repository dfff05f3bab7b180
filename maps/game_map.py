"""A map with everything that playing on it and drawing it need."""

import hashlib
import json
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from engine.board import Board
from maps.errors import MapError
from maps.layout import Lane, Layout
from maps.reach import cut_off

FORMAT = 1
ROUND_LIMIT = 50
"""For maps that may be impossible to conquer. Most CPU games end well before it."""


@dataclass(frozen=True, eq=False)
class GameMap:
    """An immutable map. Two maps are equal when their digests are."""

    name: str
    description: str
    board: Board
    layout: Layout
    default_rules: str = "frontier"
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for territory in self.board.territories.values():
            shape = self.layout.shapes.get(territory.id)
            if shape is None or not shape.rings:
                raise MapError(f"{territory.name} has no shape on the map {self.name}.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameMap) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<GameMap {self.id} {self.digest[:8]}>"

    @property
    def id(self) -> str:
        return self.board.id

    @property
    def lanes(self) -> tuple[Lane, ...]:
        return self.layout.lanes

    @cached_property
    def round_limit(self) -> int | None:
        """The last round of a game, if some territory cannot be reached from some other."""
        return ROUND_LIMIT if cut_off(self.board) else None

    def is_one_way(self, source: str, target: str) -> bool:
        """Whether the source can attack the target and cannot be attacked from it."""
        return target in self.board.borders[source] and source not in self.board.borders[target]

    def tint_of(self, region: str) -> int:
        return self.layout.tints.get(region, list(self.board.regions).index(region))

    @cached_property
    def digest(self) -> str:
        """SHA-256 of the uncompressed text, so that it does not depend on the zlib version."""
        return hashlib.sha256(self.to_text().encode()).hexdigest()

    def pack(self) -> bytes:
        return zlib.compress(self.to_text().encode())

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        try:
            return cls.from_text(zlib.decompress(packed).decode())
        except (zlib.error, UnicodeDecodeError) as error:
            raise MapError("This is not a packed map, or it is damaged.") from error

    def to_text(self) -> str:
        document = {
            "format": FORMAT,
            "name": self.name,
            "description": self.description,
            "rules": self.default_rules,
            "warnings": self.warnings,
            "board": self.board.to_json(),
            "layout": self.layout.to_json(),
        }
        return json.dumps(document, separators=(",", ":")) + "\n"

    @classmethod
    def from_text(cls, text: str) -> Self:
        try:
            document = json.loads(text)
            if document["format"] != FORMAT:
                raise MapError(
                    f"This map is in format {document['format']}, "
                    f"and this version of Marchlands reads format {FORMAT}."
                )
            return cls(
                name=document["name"],
                description=document["description"],
                board=Board.from_json(document["board"]),
                layout=Layout.from_json(document["layout"]),
                default_rules=document["rules"],
                warnings=tuple(document["warnings"]),
            )
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise MapError(f"This map is damaged ({error!r}).") from error
