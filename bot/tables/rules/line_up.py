"""The order of a lobby's seats, which makes its teams. A rematch keeps each player's place."""

from bot.tables.model.game_facts import GameFacts
from bot.tables.model.table import Entrant, Status, Table

NOBODY = ""
"""Marks a place in a line-up that is not reserved."""


def key_in_line_up(entrant: Entrant) -> int | str:
    return entrant.user_id or entrant.name


def places(table: Table) -> list[Entrant | None]:
    """The entrants by place, with None for a gap. Returning players keep their old place."""
    by_key = {key_in_line_up(each): each for each in table.entrants}
    newcomers = [each for key, each in by_key.items() if key not in table.line_up]
    placed = [by_key.get(key) or (newcomers.pop(0) if newcomers else None) for key in table.line_up]
    return [*placed, *newcomers]


def put_in_order(table: Table) -> None:
    table.entrants = [each for each in places(table) if each]


def remove(table: Table, entrant: Entrant) -> None:
    if table.options.teams:
        pin(table)
    table.entrants.remove(entrant)
    if table.rematch_of is None:
        release(table, key_in_line_up(entrant))
    put_in_order(table)


def release(table: Table, key: int | str) -> None:
    """Ends a place's reservation, and leaves the other places where they are."""
    table.line_up = [NOBODY if each == key else each for each in table.line_up]


def pin(table: Table) -> None:
    """Reserves everyone's place, so that nobody changes sides when another place opens."""
    table.line_up = [
        key_in_line_up(each) if each else table.line_up[at] for at, each in enumerate(places(table))
    ]


def move(table: Table, entrant: Entrant, place: int) -> None:
    """Swaps the entrant with whoever has that place, or is expected in it."""
    pin(table)
    keys = table.line_up + [NOBODY] * (place + 1 - len(table.line_up))
    own = keys.index(key_in_line_up(entrant))
    keys[own], keys[place] = keys[place], keys[own]
    table.line_up = keys
    put_in_order(table)


def swap(table: Table, one: Entrant, other: Entrant) -> None:
    placed = places(table)
    first, second = placed.index(one), placed.index(other)
    placed[first], placed[second] = other, one
    table.entrants = [each for each in placed if each]
    if table.line_up:
        table.line_up = [
            key_in_line_up(each) if each else table.line_up[place]
            for place, each in enumerate(placed)
        ]


def invited(game: GameFacts) -> list[int]:
    """The last game's people who have yet to join, while there is room."""
    table = game.table
    if game.status is not Status.LOBBY or len(table.entrants) >= table.size:
        return []
    people = (key for key in table.line_up if isinstance(key, int) and key not in table.barred)
    return [user for user in people if game.seat_of(user) is None]
