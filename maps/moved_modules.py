"""Keeps the module paths and names of earlier releases working, with a DeprecationWarning.

It lies in `maps` because that is the lowest package which may touch the import system. For the
same reason, the few modules that moved within `engine` have left a forwarding file behind.
"""

import sys
import warnings
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, ParamSpec, TypeVar

MOVED: dict[str, str] = {
    "bot.chat.access": "bot.chat.sending.access",
    "bot.chat.autocomplete": "bot.chat.receiving.autocomplete",
    "bot.chat.controls": "bot.chat.messages.controls",
    "bot.chat.courier": "bot.chat.sending.courier",
    "bot.chat.delivery": "bot.chat.sending.delivery",
    "bot.chat.desk": "bot.chat.receiving.in_flight",
    "bot.chat.doorman": "bot.chat.receiving.admission",
    "bot.chat.handlers.holds": "bot.chat.handlers.pauses",
    "bot.chat.inbox": "bot.chat.sending.dms",
    "bot.chat.lookup": "bot.parsing.lookup",
    "bot.chat.map_choice": "bot.parsing.map_choice",
    "bot.chat.marks": "bot.chat.sending.duplicates",
    "bot.chat.orders": "bot.parsing.move_arguments",
    "bot.chat.pace": "bot.chat.sending.rate_limit",
    "bot.chat.post": "bot.chat.messages.post",
    "bot.chat.reply": "bot.chat.sending.reply",
    "bot.chat.road": "bot.chat.sending.channel_calls",
    "bot.chat.screens.atlas": "bot.chat.screens.map_panels",
    "bot.chat.screens.widgets": "bot.chat.messages.widgets",
    "bot.chat.slips": "bot.words.input_reasons",
    "bot.chat.times": "bot.parsing.times",
    "bot.chat.tokens": "bot.chat.sending.tokens",
    "bot.chat.typed": "bot.parsing.typed",
    "bot.chat.typed.phrases": "bot.parsing.typed.phrases",
    "bot.chat.typed.reading": "bot.parsing.typed.reading",
    "bot.chat.typed.steps": "bot.parsing.typed.steps",
    "bot.chat.visit": "bot.chat.receiving.context bot.chat.receiving.routing",
    "bot.chat.words": "bot.words",
    "bot.chat.words.advice": "bot.words.advice",
    "bot.chat.words.board": "bot.words.board",
    "bot.chat.words.cards": "bot.words.cards",
    "bot.chat.words.clocks": "bot.words.clocks",
    "bot.chat.words.commands": "bot.words.commands",
    "bot.chat.words.guide": "bot.words.guide",
    "bot.chat.words.labels": "bot.words.labels",
    "bot.chat.words.looking_back": "bot.words.looking_back",
    "bot.chat.words.orders": "bot.words.orders",
    "bot.chat.words.own_maps": "bot.words.own_maps",
    "bot.chat.words.personal": "bot.words.personal",
    "bot.chat.words.places": "bot.words.places",
    "bot.chat.words.plain": "bot.words.plain",
    "bot.chat.words.ratings": "bot.words.ratings",
    "bot.chat.words.recap": "bot.words.recap",
    "bot.chat.words.refusals": "bot.words.refusals",
    "bot.chat.words.seats": "bot.words.seats",
    "bot.chat.words.story": "bot.words.story",
    "bot.chat.words.table": "bot.words.table",
    "bot.chat.words.times": "bot.words.times",
    "bot.chat.words.variants": "bot.words.variants",
    "bot.checkup": "bot.running.doctor",
    "bot.logs": "bot.running.logs",
    "bot.monitor": "bot.running.monitor",
    "bot.service": "bot.running.service",
    "bot.starting": "bot.running.startup",
    "bot.tables.calls": "bot.tables.rules.pings",
    "bot.tables.change": "bot.tables.model.change",
    "bot.tables.clock": "bot.tables.model.clock",
    "bot.tables.connection": "bot.tables.storage.connection",
    "bot.tables.copies": "bot.tables.storage.backups",
    "bot.tables.cpu_turns": "bot.tables.rules.cpu_turns",
    "bot.tables.database": "bot.tables.storage.database",
    "bot.tables.departures": "bot.tables.storage.removed_servers",
    "bot.tables.durations": "bot.tables.model.durations",
    "bot.tables.ending": "bot.tables.rules.ending",
    "bot.tables.expiry": "bot.tables.rules.expiry",
    "bot.tables.following": "bot.tables.rules.following",
    "bot.tables.forgetting": "bot.tables.rules.forgetting bot.tables.model.personal",
    "bot.tables.game": "bot.tables.model.game bot.tables.model.table",
    "bot.tables.hints": "bot.tables.rules.hints",
    "bot.tables.holds": "bot.tables.rules.pauses",
    "bot.tables.installation": "bot.tables.storage.installation",
    "bot.tables.limits": "bot.tables.model.limits",
    "bot.tables.lobby": "bot.tables.rules.lobby",
    "bot.tables.locks": "bot.tables.concurrency.locks",
    "bot.tables.metrics": "bot.tables.concurrency.metrics",
    "bot.tables.moves": "bot.tables.rules.moves",
    "bot.tables.objections": "bot.tables.model.objections",
    "bot.tables.outages": "bot.tables.storage.outages",
    "bot.tables.outbox": "bot.tables.storage.outbox",
    "bot.tables.owed": "bot.tables.model.messages",
    "bot.tables.painter": "bot.tables.concurrency.painter bot.tables.concurrency.workers",
    "bot.tables.pending": "bot.tables.model.pending",
    "bot.tables.placings": "bot.tables.rules.results",
    "bot.tables.plans": "bot.tables.rules.queued_orders",
    "bot.tables.preferences": "bot.tables.model.preferences bot.tables.model.server_defaults bot.tables.storage.preferences",
    "bot.tables.quarantine": "bot.tables.storage.quarantine",
    "bot.tables.ratings": "bot.tables.storage.ratings",
    "bot.tables.restoring": "bot.running.restoring bot.tables.storage.restoring",
    "bot.tables.scheduler": "bot.tables.concurrency.scheduler",
    "bot.tables.script": "bot.tables.rules.order_runner",
    "bot.tables.seating": "bot.tables.rules.substitutes",
    "bot.tables.shelf": "bot.tables.storage.server_maps",
    "bot.tables.store": "bot.tables.storage.store",
    "bot.tables.upkeep": "bot.tables.rules.upkeep",
    "bot.tables.uptime": "bot.tables.concurrency.uptime",
    "bot.tables.votes": "bot.tables.rules.votes",
    "bot.tables.workers": "bot.tables.concurrency.workers",
    "maps.build.atlas": "maps.build.geography",
    "maps.build.evening": "maps.build.area_balance",
    "maps.build.offing": "maps.build.sea_labels",
    "maps.build.seating": "maps.build.land_labels",
    "maps.readers.sketch": "maps.readers.bare_board",
    "render.arrows": "render.layers.arrows",
    "render.badges": "render.layers.badges",
    "render.board": "render.pictures.board",
    "render.chart": "render.pictures.chart",
    "render.closeup": "render.pictures.closeup",
    "render.crowding": "render.layers.crowding",
    "render.dice": "render.pictures.dice",
    "render.framing": "render.layers.framing",
    "render.gif": "render.drawing.gif",
    "render.ground": "render.layers.ground",
    "render.hand": "render.pictures.hand",
    "render.labels": "render.layers.labels",
    "render.lanes": "render.layers.lanes",
    "render.legend": "render.layers.legend",
    "render.lettering": "render.drawing.lettering",
    "render.palette": "render.drawing.palette",
    "render.panels": "render.layers.panels",
    "render.plates": "render.layers.plates",
    "render.png": "render.drawing.png",
    "render.position": "render.layers.position",
    "render.routes": "render.layers.arrow_paths",
    "render.sheet": "render.drawing.sheet",
    "render.stencils": "render.drawing.stencils",
    "render.symbols": "render.layers.symbols",
    "render.tiles": "render.layers.tiles",
    "render.timelapse": "render.pictures.timelapse",
    "render.viewport": "render.drawing.viewport",
}  # fmt: skip
"""Each old path, and the new ones in which its names are looked for, in that order."""

RENAMED: dict[str, str] = {
    "bot.chat.courier.Wish": "BoardRequest",
    "bot.chat.delivery.Wish": "BoardRequest",
    "bot.chat.desk.Desk": "InFlight",
    "bot.chat.inbox.Inboxes": "DmSender",
    "bot.chat.pace.Pace": "RateLimit",
    "bot.chat.road.Road": "ChannelCalls",
    "bot.chat.slips.Slip": "InputReason",
    "bot.chat.visit.Host": "Services",
    "bot.chat.visit.Visit": "Context",
    "bot.chat.visit.attend": "answering",
    "bot.chat.visit.host_of": "services_of",
    "bot.tables.departures.Departures": "RemovedServers",
    "bot.tables.holds.KNOCK_AGAIN": "CHANNEL_RETRY_SECONDS",
    "bot.tables.holds.knock": "retry_channel",
    "bot.tables.holds.knock_at": "channel_retry_at",
    "bot.tables.limits.Ration": "Quota",
    "bot.tables.pending.Deed": "OrderKind",
    "bot.tables.shelf.Shelf": "ServerMaps",
    "bot.tables.upkeep.adopt": "upgrade_old_game",
    "maps.build.offing.Offing": "OpenWater",
    "maps.build.seating.Seat": "LabelSpot",
    "maps.build.seating.seat_at": "spot_at",
    "maps.build.seating.seats_on": "spots_on",
    "maps.readers.sketch.sketch": "map_for_board",
    "render.routes.routes": "arrow_paths",
}  # fmt: skip
"""Names within those modules."""

P = ParamSpec("P")
T = TypeVar("T")


class _OldModule(ModuleType):
    """Reads and writes go to the new module, so that patching an old path still has effect."""

    def _find(self, name: str) -> tuple[ModuleType, str]:
        homes = [import_module(path) for path in MOVED[self.__name__].split()]
        name = RENAMED.get(f"{self.__name__}.{name}", name)
        return next((home for home in homes if name in vars(home)), homes[0]), name

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in vars(self) if not each.startswith("_")]
        if f"{self.__name__}.{name}" in MOVED:
            return import_module(f"{self.__name__}.{name}")
        return getattr(*self._find(name))

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__") or isinstance(value, _OldModule):
            super().__setattr__(name, value)
        else:
            setattr(*self._find(name), value)

    def __delattr__(self, name: str) -> None:
        delattr(*self._find(name))

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """For `dir`, and for patching tools, which delete a name that they do not see here."""
        prefix = f"{self.__name__}."
        names = [old.removeprefix(prefix) for old in RENAMED if old.startswith(prefix)]
        names += [
            name for path in MOVED[self.__name__].split() for name in dir(import_module(path))
        ]
        # Python looks for `__annotations__` in this very dictionary.
        return {name: getattr(self, name) for name in names if name != "__annotations__"}


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        is_package = any(old.startswith(f"{name}.") for old in MOVED)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        new = MOVED[module.__name__].split()[0]
        warnings.warn(f"{module.__name__} has moved to {new}", DeprecationWarning, stacklevel=2)


def renamed_arguments(**new_by_old: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Lets a function still be called with the keywords that it was released with."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> T:
            for old in keywords.keys() & new_by_old.keys():
                warnings.warn(f"{old} is now {new_by_old[old]}", DeprecationWarning, stacklevel=2)
                keywords[new_by_old[old]] = keywords.pop(old)
            return function(*arguments, **keywords)

        call.__dict__["renamed_arguments"] = new_by_old
        return call

    return decorate


def renamed_attribute(new: str) -> Any:
    """In a class, the attribute that has the name `new` by now."""

    def read(owner: object) -> Any:
        warnings.warn(f"this attribute is now {new}", DeprecationWarning, stacklevel=2)
        return getattr(owner, new)

    return property(read, lambda owner, value: setattr(owner, new, value))


# First, since a folder that was moved can leave its `__pycache__` behind as a namespace package.
sys.meta_path.insert(0, _Finder())
