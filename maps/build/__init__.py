"""Builds the built-in maps from their sources. Playing never needs this package."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from maps.catalogue import BUILTIN_FOLDER, INDEX_NAME
from maps.errors import MapError

SOURCE_FOLDER = Path(__file__).parent.parent / "sources"


def build_all(
    out_dir: Path | None = None, progress: Callable[[str], None] | None = None
) -> list[Path]:
    """Writes every map and their index, and returns the maps' files.

    `progress` is called with each map's id before that map is built.
    """
    require_build_tools()
    from maps.build.assembly import assemble
    from maps.build.source import read_source, source_digest

    folder = out_dir or BUILTIN_FOLDER
    written, index = [], []
    for source in sorted(SOURCE_FOLDER.glob("*.toml")):
        if progress:
            progress(source.stem)
        game_map = assemble(read_source(source))
        written.append(_write(folder / f"{game_map.id}.json", game_map.to_text()))
        index.append((game_map.id, game_map.name, source_digest(source), game_map.digest))
    _write(folder / INDEX_NAME, "".join("\t".join(row) + "\n" for row in index))
    return written


def _write(path: Path, text: str) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    except OSError as error:
        raise MapError(f"Cannot write {path}: {error.strerror}.") from error
    return path


def require_build_tools() -> None:
    for module in ("shapely", "cairosvg"):
        try:
            import_module(module)
        except ImportError as error:
            raise MapError(
                f"Building maps needs {module}. Install it with `uv sync --extra build`."
            ) from error
        except OSError as error:
            raise MapError(
                "Building maps needs the system library libcairo (on Debian: libcairo2)."
            ) from error
