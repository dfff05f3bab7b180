"""What the server hands out unchanged: the page's files, and maps as vector data."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Self

import orjson
from aiohttp import web

from bot.words import languages, page
from engine.board import NEUTRAL
from maps import GameMap
from maps.translated import translated
from render import NEUTRAL_STYLE, SEAT_STYLES, SeatStyle
from render.drawing.palette import REGION_COLOURS

PAGE_FOLDER = Path(__file__).with_name("page")
SDK_FOLDER = Path(__file__).with_name("sdk")
"""Discord's SDK, which `make activity` puts there."""
# Not from `mimetypes`, which on Windows can call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".json": "application/json",
}
FOR_GOOD = "max-age=31536000, immutable"
"""An asset's address changes with its content."""


@dataclass(frozen=True, slots=True)
class Asset:
    content_type: str
    gzipped: bytes

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        return cls(_TYPES[Path(name).suffix], gzip.compress(content, mtime=0))

    def response(self, request: web.Request, caching: str = FOR_GOOD) -> web.Response:
        headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self.gzipped, "gzip"
        else:
            body = gzip.decompress(self.gzipped)
        return web.Response(
            body=body, headers=headers, content_type=self.content_type, charset="utf-8"
        )


class Page:
    """Read once, so that no request's path ever reaches the disk."""

    def __init__(self, *, with_sdk: bool = False) -> None:
        contents = dict(_files_in(PAGE_FOLDER))
        for language in languages.available():
            with languages.speaking(language):
                contents[words_file(language)] = orjson.dumps(page.in_use())
        if with_sdk:
            contents |= {f"sdk/{name}": content for name, content in _files_in(SDK_FOLDER)}
        self.version = sha256(b"".join(contents.values())).hexdigest()[:12]
        index = contents.pop("index.html").replace(b"ASSETS/", f"assets/{self.version}/".encode())
        self.index = Asset.of("index.html", index)
        self.files = {name: Asset.of(name, content) for name, content in contents.items()}


def words_file(language: str) -> str:
    return f"words/{language}.json"


def has_sdk() -> bool:
    return (SDK_FOLDER / "index.mjs").is_file()


def _files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in _TYPES:
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def map_asset(game_map: GameMap) -> Asset:
    game_map = translated(game_map)
    data = {
        "name": game_map.name,
        "board": game_map.board.to_json(),
        "layout": game_map.layout.to_json(),
        "region_colours": {
            region: _css(REGION_COLOURS[game_map.tint_of(region) % len(REGION_COLOURS)])
            for region in game_map.board.regions
        },
        "seat_styles": [_style(each) for each in SEAT_STYLES],
        "neutral": {"owner": NEUTRAL, "style": _style(NEUTRAL_STYLE)},
    }
    return Asset.of("map.json", orjson.dumps(data))


def _style(style: SeatStyle) -> dict[str, object]:
    return {"colour": _css(style.colour), "land": _css(style.land), "outline": style.outline}


def _css(colour: int) -> str:
    return f"#{colour:06x}"
