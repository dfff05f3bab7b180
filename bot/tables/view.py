"""A game as one viewer may know it. Front ends get this, and never the `Game` itself."""

from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import ConfigDict

from bot.tables.model import clock
from bot.tables.model.game import Game
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.table import Status, Table
from bot.tables.rules import lobby, queued_orders
from engine.view import View
from maps import GameMap

# A field of `Table` that is in neither set is hidden: a view has its default instead.
PUBLIC_FIELDS = frozenset(
    {
        *("host_id", "host_name", "options", "entrants", "former", "size", "level", "line_up"),
        *("speed", "hints", "rated", "rematch_of", "victory", "expired"),
        *("revision", "event_count", "summarised", "recent", "turn_ended"),
        *("turn_seconds", "clock_chosen", "wait", "paused", "shut_out_at"),
        *(
            "allow_away",
            "away_until",
            "away_booked",
            "away_with_cpu",
            "active_at",
            "warned_at",
            "moved_at",
        ),
        *("barred", "challenge"),
        *("guided", "offers_guide"),
        *("motions", "end_votes", "language"),
        *("friendly", "missed_turns", "played_by_cpu"),
        *("closed", "cup", "thread", "start_chosen"),
    }
)
OWN_FIELDS = frozenset({"plans", "picks", "followers", "told_dms_closed", "unread"})
"""Each is a dict by user or a list of users. A view has only its viewer's entry."""
_HIDDEN_DEFAULTS = {
    name: each.get_default(call_default_factory=True)
    for name, each in Table.model_fields.items()
    if name not in PUBLIC_FIELDS | OWN_FIELDS
}


class _FrozenTable(Table):
    model_config = ConfigDict(frozen=True)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class TableView(GameFacts):
    viewer: int | None
    """A user's id, or None for what the whole channel may know."""
    version: int
    """Rises with every change to the game."""
    id: int
    guild_id: int
    channel_id: int
    status: Status
    map: GameMap = field(repr=False)
    table: Table = field(repr=False)
    seed_hash: str
    """Empty before the start."""
    revealed_seed: str | None
    orders_held_back: bool
    cpu_due_at: float | None
    board_message_id: int | None
    pinged_turn: int | None
    ping_message_id: int | None
    _views: dict[int | None, View] = field(repr=False)

    @classmethod
    def of(cls, game: Game, viewer: int | None) -> Self:
        started = game.has_started
        return cls(
            viewer=viewer,
            version=game.version,
            id=game.id,
            guild_id=game.guild_id,
            channel_id=game.channel_id,
            status=game.status,
            map=game.map,
            table=_table_for(game.table, viewer),
            seed_hash=game.seed_hash if started else "",
            revealed_seed=game.revealed_seed if started else None,
            orders_held_back=game.orders_held_back
            and (not game.is_fogged or viewer == game.awaited()),
            cpu_due_at=game.cpu_due_at,
            board_message_id=game.board_message_id,
            pinged_turn=game.pinged_turn,
            ping_message_id=game.ping_message_id,
            _views={user: game.view(user) for user in {None, viewer}} if started else {},
        )

    @property
    def has_started(self) -> bool:
        return bool(self._views)

    def position(self) -> View:
        return self.view()

    def view(self, user_id: int | None = None) -> View:
        """Raises a LookupError for any user but the viewer."""
        return self._views[user_id] if self._views else self._refuse_unstarted()

    def to_json(self) -> dict[str, Any]:
        """People appear by seat and name, never by id. The page gets this as `view`."""
        table = self.table
        return {
            "game": self.id,
            "version": self.version,
            "revision": table.revision,
            "status": self.status.value,
            "map": {"id": self.map.id, "name": self.map.name, "digest": self.map.digest},
            "options": table.options.to_json(),
            "speed": table.speed.value,
            "seats": [
                {
                    "name": each.name,
                    "cpu": each.cpu and each.cpu.value,
                    "team": self._team_at(seat),
                }
                for seat, each in enumerate(table.entrants)
            ],
            "you": self._own_json(),
            "clock": {
                "turn_seconds": table.turn_seconds,
                "deadline": clock.deadline(table),
                "paused": table.paused is not None,
            },
            "position": _position_json(self.view(self.viewer)) if self.has_started else None,
            "seed_hash": self.seed_hash or None,
            "seed": self.revealed_seed,
        }

    def _team_at(self, seat: int) -> int | None:
        if self.has_started and self.table.options.teams:
            return self.view().team_of(seat)[0]
        return lobby.team_at(self, seat)

    def _own_json(self) -> dict[str, Any] | None:
        if self.viewer is None or (seat := self.seat_of(self.viewer)) is None:
            return None
        plan, started = self.table.plans.get(self.viewer), self.has_started
        return {
            "seat": seat,
            "hand": [card.to_json() for card in self.view(self.viewer).hand] if started else [],
            "queued_line": plan and plan.line,
            "queued_picks": queued_orders.picks_of(self, self.viewer) if started else [],
        }


def _table_for(table: Table, viewer: int | None) -> Table:
    own = {name: _entry_of(getattr(table, name), viewer) for name in OWN_FIELDS}
    seen = table.model_copy(update=_HIDDEN_DEFAULTS | own)
    # Several times quicker than building the subclass from its fields, and a move makes four.
    object.__setattr__(seen, "__class__", _FrozenTable)
    return seen


def _entry_of(by_user: dict[int, Any] | list[int], viewer: int | None) -> object:
    if isinstance(by_user, dict):
        return {user: value for user, value in by_user.items() if user == viewer}
    return [user for user in by_user if user == viewer]


def _position_json(view: View) -> dict[str, Any]:
    move_in = view.move_in
    return {
        "phase": view.phase.value,
        "seat": view.seat,
        "round": view.round,
        "turn": view.turn,
        "owner": {each: seat for each, seat in view.owner.items() if each not in view.hidden},
        "armies": {each: count for each, count in view.armies.items() if each not in view.hidden},
        "hidden": sorted(view.hidden),
        "capitals": list(view.capitals),
        "reserve": list(view.reserve),
        "cards": list(view.hand_sizes),
        "sets_traded": view.sets_traded,
        "move_in": move_in
        and {
            "from": move_in.source,
            "to": move_in.target,
            "least": move_in.least,
            "most": move_in.most,
        },
        "can_undo": bool(view.undoable),
        "eliminated": list(view.eliminated),
        "resigned": list(view.resigned),
        "absent": list(view.absent),
        "winner": view.winner,
    }
