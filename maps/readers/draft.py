"""A parsed map in any format, and the checks that turn it into a board."""

from dataclasses import dataclass, field

from engine.board import Board, Region, Territory
from engine.translation import N_, _, number
from maps.errors import MapError
from maps.layout import Point
from maps.reach import cut_off
from maps.readers.limits import (
    LEAST_TERRITORIES,
    LONGEST_NAME,
    MOST_BONUS,
    MOST_BORDERS,
    MOST_REGIONS,
    MOST_TERRITORIES,
)
from maps.readers.naming import unique_codes, unique_ids
from maps.readers.text import (
    Line,
    as_number,
    as_whole_number,
    listed,
    more,
    name_key,
    plain,
    quoted,
    shortened,
)

_UNNAMED_REGION = N_("Region {number}"), N_("a region without a name is numbered: {names}.")
_UNNAMED_TERRITORY = (
    N_("Territory {number}"),
    N_("a territory without a name is numbered: {names}."),
)
_CUT = N_("a longer name is cut to {limit} characters: {names}.")


@dataclass(slots=True)
class DraftRegion:
    name: str
    bonus: int
    line: Line


@dataclass(slots=True)
class DraftTerritory:
    name: str
    region: int
    position: Point | None
    line: Line
    code: str = ""
    borders: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Draft:
    """A parsed, unchecked map. Regions and territories refer to each other by list index."""

    file: str
    name: str
    description: str = ""
    rules: str = "frontier"
    regions: list[DraftRegion] = field(default_factory=list)
    territories: list[DraftTerritory] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _renamed: dict[str, list[tuple[Line, str]]] = field(default_factory=dict, init=False)
    """Changed names, grouped by reason: one warning per name would crowd out all others."""

    def add_region(self, name: str, bonus: str, line: Line) -> None:
        if len(self.regions) == MOST_REGIONS:
            raise line.refusal(
                _("this is one region more than the limit of {limit}.").format(limit=MOST_REGIONS)
            )
        name, armies = (
            self._name(name, _UNNAMED_REGION, len(self.regions), line),
            as_whole_number(bonus),
        )
        if armies is None:
            raise line.refusal(
                _("the bonus of {name} is {text}, not a whole number.").format(
                    name=name, text=quoted(bonus)
                )
            )
        kept = min(max(0, armies), MOST_BONUS)
        if kept != armies:
            self.warnings.append(
                line.says(
                    _("the bonus of {name} is {armies}. It counts as {kept}.").format(
                        name=name, armies=armies, kept=kept
                    )
                )
            )
        self.regions.append(DraftRegion(name, kept, line))

    def add_territory(self, name: str, region: int, position: Point | None, line: Line) -> None:
        if len(self.territories) == MOST_TERRITORIES:
            raise line.refusal(
                _("this is one territory more than the limit of {limit}.").format(
                    limit=MOST_TERRITORIES
                )
            )
        name = self._name(name, _UNNAMED_TERRITORY, len(self.territories), line)
        self.territories.append(DraftTerritory(name, region, position, line))

    def add_border(self, source: int, target: int | None, written: str, line: Line) -> None:
        """Adds a border, or a warning if it is invalid. `target` is None for an unknown name."""
        territory = self.territories[source]
        if target is None:
            fault = _(
                "{name} borders {text}, which is not on the map. That border is left out."
            ).format(name=territory.name, text=quoted(written))
        elif target == source:
            fault = _("{name} borders itself. That border is left out.").format(name=territory.name)
        elif target in territory.borders:
            fault = _("{name} lists {other_name} more than once. It counts once.").format(
                name=territory.name, other_name=self.territories[target].name
            )
        else:
            territory.borders.append(target)
            return
        self.warnings.append(line.says(fault))

    def _name(self, written: str, unnamed: tuple[str, str], earlier: int, line: Line) -> str:
        name = shortened(written)
        if not name_key(name):
            name, fault = unnamed[0].format(number=earlier + 1), unnamed[1]
        elif name != plain(written):
            fault = _CUT
        else:
            return name
        self._renamed.setdefault(fault, []).append((line, name))
        return name

    def board(self, map_id: str) -> Board:
        """Checks the draft and builds its board, in the same order. May add warnings."""
        self._check_size()
        for fault, [(line, name), *others] in self._renamed.items():
            names = listed([quoted(name), *([more(len(others))] if others else [])])
            self.warnings.append(line.says(fault.format(names=names, limit=LONGEST_NAME)))
        ids = unique_ids([each.name for each in self.territories], "territory")
        codes = unique_codes([(each.name, each.code) for each in self.territories])
        region_ids = unique_ids([each.name for each in self.regions], "region")
        used_regions = {each.region for each in self.territories}
        regions = []
        for at, region in enumerate(self.regions):
            if at in used_regions:
                regions.append(Region(region_ids[at], region.name, region.bonus))
            else:
                fault = _("the region {name} has no territory. It is left out.").format(
                    name=region.name
                )
                self.warnings.append(region.line.says(fault))
        territories = (
            Territory(
                ids[at],
                each.name,
                region_ids[each.region],
                tuple(ids[target] for target in sorted(each.borders)),
                codes[at],
            )
            for at, each in enumerate(self.territories)
        )
        board = Board(map_id, regions, territories)
        if apart := cut_off(board):
            names = listed(board.territories[each].name for each in apart)
            self.warnings.insert(
                0,
                _(
                    "{file}: not every territory can be reached from every other, so games on "
                    "this map have a round limit. Cut off, one way or both: {names}."
                ).format(file=self.file, names=names),
            )
        return board

    def _check_size(self) -> None:
        if len(self.territories) < LEAST_TERRITORIES:
            raise MapError(
                _("{file}: a map needs at least {limit} territories.").format(
                    file=self.file, limit=LEAST_TERRITORIES
                )
            )
        pairs: set[frozenset[int]] = set()
        for source, territory in enumerate(self.territories):
            pairs.update(frozenset((source, target)) for target in territory.borders)
            if len(pairs) > MOST_BORDERS:
                raise territory.line.refusal(
                    _("with {name}, the map passes the limit of {limit} borders.").format(
                        name=territory.name, limit=number(MOST_BORDERS)
                    )
                )
        if not pairs:
            raise MapError(
                _("{file}: no territory borders another, so nobody could attack.").format(
                    file=self.file
                )
            )


def position(x: str, y: str) -> Point | None:
    across, down = as_number(x), as_number(y)
    return None if across is None or down is None else (across, down)
