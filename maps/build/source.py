"""A map's source file: the provinces, regions and lanes that it names."""

import hashlib
import re
import tomllib
import unicodedata
from itertools import combinations
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from maps.build.geography import atlas_path
from maps.errors import MapError
from maps.layout import Box, Point


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class _Named(_Table):
    name: str

    @property
    def id(self) -> str:
        plain = unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode()
        return re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")


class TerritorySource(_Named):
    code: str
    land: tuple[str, ...] = Field(min_length=1)
    """Countries (`fra`) and provinces (`can/Yukon`). A named province outranks its country."""
    around: tuple[Point, ...] = ()
    """Territories that name one country share it: each province goes to the nearest such point."""
    within: Box | None = None
    """Keeps only the islands whose middle lies in this box of the atlas."""
    grow: float = Field(default=1, gt=0)
    swell: float = Field(default=0, ge=0)
    """Pixels added to its coast, so that thin islands show their owner's colour."""
    move: Point = (0, 0)
    label: Point | None = None
    """Where its code and badge stand on its own land, if the builder is not to choose."""
    callout: Point | None = None
    """Where its code and badge stand as a call-out, outside its land."""


class RegionSource(_Named):
    plate: Point | None = None
    bonus: int | None = Field(default=None, ge=1)
    """Overrides the formula's bonus."""
    territories: tuple[TerritorySource, ...] = Field(min_length=1)


class LaneSource(_Table):
    ends: tuple[str, str]
    near: tuple[Point, Point] | None = None
    """Each end lands on the shore nearest its point. The default is the shortest crossing."""
    via: Point | None = None
    across_edge: bool = False


class Lens(_Table):
    """Magnifies what lies around a point of the atlas."""

    at: Point
    radius: Point
    power: Point


class Band(_Table):
    """Widens or narrows a whole strip of the atlas."""

    between: tuple[float, float]
    power: float = Field(gt=0)


class MapSource(_Table):
    id: str
    name: str
    description: str
    rules: str = "frontier"
    atlas: str
    coarseness: int = Field(default=1, ge=1)
    """Reads the atlas on a grid this many times coarser, which speeds up a map of a large area."""
    within: Box | None = None
    """Leaves out every province and island whose middle lies outside this box of the atlas."""
    projection: Literal["flat", "miller", "azimuthal"]
    centre: Point = (0, 0)
    """The centre of the azimuthal projection."""
    west: float = -180
    """The longitude at which the globe is cut open."""
    size: tuple[PositiveInt, PositiveInt] = (1600, 940)
    frame: Box
    """The box of the picture that the land is stretched to fill."""
    columns: tuple[Band, ...] = ()
    rows: tuple[Band, ...] = ()
    lenses: tuple[Lens, ...] = ()
    evenness: float = Field(default=0, ge=0, le=1)
    """How far the land is warped towards territories of one size."""
    least_island: float = 40
    least_border: float = Field(default=0, ge=0)
    """Pixels. Territories that touch along less than this are given a longer border."""
    least_strait: float = Field(default=0, ge=0)
    """Pixels of water kept between the two territories of a lane."""
    landing: float = Field(default=5, gt=0)
    """Pixels. A lane ends this far inland, so that even one across a narrow strait shows."""
    regions: tuple[RegionSource, ...] = Field(min_length=1)
    lanes: tuple[LaneSource, ...] = ()

    @property
    def territories(self) -> list[TerritorySource]:
        return [territory for region in self.regions for territory in region.territories]


def read_source(path: Path) -> MapSource:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        source = MapSource.model_validate(table | {"id": path.stem})
    except tomllib.TOMLDecodeError as error:
        raise MapError(f"{path.name}: {error}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise MapError(f"{path.name}: {key}: {first['msg']}.") from error
    for one, other in combinations(source.territories, 2):
        if one.id == other.id:
            raise MapError(f"{path.name}: two territories are called {one.name}.")
        if one.code == other.code:
            raise MapError(f"{path.name}: two territories have the code {one.code}.")
    ids = {territory.id for territory in source.territories}
    for end in (end for lane in source.lanes for end in lane.ends if end not in ids):
        raise MapError(f"{path.name}: A lane ends at {end!r}, which is no territory.")
    return source


def source_digest(path: Path) -> str:
    """Hashes the source's values and its atlas. Comments and line endings do not count."""
    source = read_source(path)
    values = source.model_dump_json(exclude_defaults=True).encode()
    return hashlib.sha256(values + atlas_path(source.atlas).read_bytes()).hexdigest()
