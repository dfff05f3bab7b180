"""Filling a table and starting its game."""

import secrets
from collections.abc import Container
from dataclasses import replace
from typing import Any

from bot.tables.model.change import Change
from bot.tables.model.game import Game
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue, News, NoticeDue, OpeningDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller, Entrant, Status
from bot.tables.rules import admission, line_up, threads
from bot.tables.rules.moves import announce_turn, schedule_cpu, send_missions
from bot.tables.rules.results import has_rivals
from engine import setup
from engine.options import MAX_SEATS, MIN_SEATS, Level, Player, Teams
from engine.refusal import Refusal
from maps import GameMap

CPU_NAMES = ("Brass", "Gizmo", "Piston", "Rivet", "Sprocket", "Widget", "Dynamo")
SOLO_RIVALS = 3
SEED_BYTES = 16


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


def most_seats(game: GameFacts) -> int:
    teams = game.table.options.teams
    return min(teams.seats if teams else MAX_SEATS, len(game.map.board.territories))


def join(change: Change, caller: Caller) -> None:
    table = _edit(change).table
    if change.game.seat_of(caller.user_id) is not None:
        raise Refusal(Objection.ALREADY_SEATED)
    admission.require_welcome(change.game, caller.user_id)
    if len(table.entrants) >= table.size:
        raise Refusal(Objection.TABLE_FULL)
    table.entrants.append(Entrant(name=caller.name, user_id=caller.user_id))
    line_up.put_in_order(table)


def seat_as_before(change: Change, before: Game) -> None:
    """Makes a new lobby a rematch. Its host has a seat only if they had one in that game."""
    table, earlier = change.game.table, before.table
    seats = sorted(range(len(earlier.entrants)), key=before.started_state().team_of)
    everyone = [earlier.entrants[seat] for seat in seats]
    # The map may have been replaced by a smaller one of the same name.
    table.rematch_of, table.size = before.id, min(len(everyone), most_seats(change.game))
    table.thread = threads.for_next_game(earlier.thread)
    removed = (each.user_id for each in (*everyone, *earlier.former) if each.removed)
    table.barred = [user for user in (*earlier.barred, *removed) if user and user != table.host_id]
    table.closed = earlier.closed and not earlier.guided
    table.speed = earlier.speed_in_play or earlier.speed
    table.turn_seconds = earlier.turn_seconds or earlier.dropped_turn_seconds
    table.line_up = [
        line_up.key_in_line_up(each) if _is_asked_again(each) else line_up.NOBODY
        for each in everyone
    ]
    if before.seat_of(table.host_id) is None:
        table.entrants = [each for each in table.entrants if each.user_id != table.host_id]
    cpus = [Entrant(name=each.name, cpu=each.cpu) for each in everyone if each.cpu]
    table.entrants += cpus[: table.size - len(table.entrants)]
    line_up.put_in_order(table)
    change.owe(NoticeDue(news=News.REMATCH, seat=0))
    change.owe(BoardDue())


def _is_asked_again(entrant: Entrant) -> bool:
    return bool(entrant.cpu or entrant.user_id) and not entrant.removed


def leave(change: Change, caller: Caller) -> None:
    """Gives up the caller's seat. A host who leaves stays the host."""
    game = _edit(change)
    seat = game.seat_of(caller.user_id)
    if seat is None:
        raise Refusal(Objection.NOT_IN_LOBBY)
    line_up.remove(game.table, game.table.entrants[seat])


def unseat(change: Change, user_ids: Container[int | None]) -> None:
    table = _edit(change).table
    for entrant in [each for each in table.entrants if each.user_id in user_ids]:
        line_up.remove(table, entrant)


def add_cpu(change: Change, caller: Caller, level: Level | None = None) -> None:
    game = _edit_as_starter(change, caller)
    table = game.table
    if table.challenge:
        raise Refusal(Objection.NO_CPU_IN_CHALLENGE)
    if len(table.entrants) >= most_seats(game):
        raise Refusal(Objection.TABLE_FULL)
    taken = {entrant.name for entrant in table.entrants}
    name = next(name for name in CPU_NAMES if name not in taken)
    table.entrants.append(Entrant(name=name, cpu=level or table.level))
    table.size = max(table.size, len(table.entrants))
    line_up.put_in_order(table)


def remove_cpu(change: Change, caller: Caller) -> None:
    table = _edit_as_starter(change, caller).table
    cpus = [entrant for entrant in table.entrants if entrant.cpu]
    if not cpus:
        raise Refusal(Objection.NO_CPU)
    line_up.remove(table, cpus[-1])


def key_of(entrant: Entrant) -> str:
    """An id for a lobby seat that stays the same while others join and leave."""
    return str(entrant.user_id or entrant.name)


def entrant_for(game: GameFacts, key: str) -> Entrant:
    for entrant in game.table.entrants:
        if key_of(entrant) == key:
            return entrant
    raise Refusal(Objection.SEAT_GONE)


def set_level(change: Change, caller: Caller, key: str, level: Level) -> None:
    entrant = entrant_for(_edit_as_host(change, caller), key)
    if entrant.cpu is None:
        raise Refusal(Objection.NO_CPU)
    entrant.cpu = level


def open_seat(change: Change, caller: Caller, key: str) -> None:
    """Frees a seat for someone else."""
    game = _edit_as_host(change, caller)
    line_up.remove(game.table, entrant_for(game, key))


def remove_seat(change: Change, caller: Caller, key: str | None) -> None:
    """Removes the seat with that key, or with no key an open seat."""
    table = _edit_as_host(change, caller).table
    if table.size <= MIN_SEATS:
        raise Refusal(Objection.TOO_FEW_SEATS)
    if key is not None:
        open_seat(change, caller, key)
    elif len(table.entrants) == table.size:
        raise Refusal(Objection.SEAT_GONE)
    table.size -= 1


def add_seat(change: Change, caller: Caller) -> None:
    game = _edit_as_host(change, caller)
    if game.table.size >= most_seats(game):
        raise Refusal(Objection.TABLE_FULL)
    game.table.size += 1


def set_closed(change: Change, caller: Caller, *, closed: bool) -> None:
    _edit_as_host(change, caller).table.closed = closed


def set_clock(change: Change, caller: Caller, turn_seconds: int | None) -> None:
    table = _edit_as_host(change, caller).table
    table.turn_seconds, table.clock_chosen = turn_seconds, True


def set_friendly(change: Change, caller: Caller, *, friendly: bool) -> None:
    _edit_as_host(change, caller).table.friendly = friendly


def set_missed_turns(change: Change, caller: Caller, missed_turns: int) -> None:
    _edit_as_host(change, caller).table.missed_turns = missed_turns


def set_option(change: Change, caller: Caller, name: str, value: Any) -> None:
    game = _edit_as_host(change, caller)
    if name == "teams" and value != game.table.options.teams:
        game.table.line_up = []
    game.table.options = replace(game.table.options, **{name: value})
    game.table.start_chosen |= name == "start"
    if name == "teams":
        game.table.size = most_seats(game)
    fit_table(game)


def set_map(change: Change, caller: Caller, game_map: GameMap) -> None:
    """Changes the map, and the rules to its default unless the host has chosen others."""
    game = _edit_as_host(change, caller)
    if game.table.options.rules == game.map.default_rules:
        game.table.options = replace(game.table.options, rules=game_map.default_rules)
    game.map = game_map
    fit_table(game)


def require_room(game_map: GameMap, teams: Teams | None, seated: int) -> None:
    if teams and seated > teams.seats:
        raise Refusal(Objection.TEAM_SEATS, teams=teams, limit=teams.seats)
    if max(seated, teams.seats if teams else 0) > len(game_map.board.territories):
        raise Refusal(Objection.TOO_MANY_FOR_MAP, limit=len(game_map.board.territories))


def fit_table(game: Game) -> None:
    table, teams = game.table, game.table.options.teams
    require_room(game.map, teams, len(table.entrants))
    table.size = min(teams.seats if teams else table.size, most_seats(game))


def team_at(game: GameFacts, place: int) -> int | None:
    """The team of the lobby's entrant at that index. Teams are consecutive places."""
    teams, placed = game.table.options.teams, line_up.places(game.table)
    if teams is None:
        return None
    # Reserved places count too.
    taken = [at for at, each in enumerate(placed) if each]
    return (taken[place] if place < len(taken) else place) // (teams.seats // teams.number)


def has_rivals_seated(game: GameFacts) -> bool:
    """Whether two people in the lobby sit on different sides."""
    places = [at for at, each in enumerate(game.table.entrants) if each.cpu is None]
    return len({team_at(game, at) if game.table.options.teams else at for at in places}) > 1


def swap_seats(change: Change, caller: Caller, key: str, other_key: str) -> None:
    game = _edit_as_host(change, caller)
    line_up.swap(game.table, entrant_for(game, key), entrant_for(game, other_key))


def is_solo(game: GameFacts) -> bool:
    return [entrant.user_id for entrant in game.table.entrants] == [game.table.host_id]


def start_solo(change: Change, caller: Caller) -> None:
    if not is_solo(_edit_as_host(change, caller)):
        raise Refusal(Objection.NOT_ALONE)
    teams = change.game.table.options.teams
    for _ in range(teams.seats - 1 if teams else min(SOLO_RIVALS, most_seats(change.game) - 1)):
        add_cpu(change, caller)
    start(change, caller)


def start(change: Change, caller: Caller, seed: str | None = None) -> None:
    game = _edit_as_starter(change, caller)
    table = game.table
    teams = table.options.teams
    if teams and len(table.entrants) != teams.seats:
        raise Refusal(Objection.TEAM_SEATS, teams=teams, limit=teams.seats)
    if len(table.entrants) < MIN_SEATS:
        raise Refusal(Objection.TOO_FEW_SEATS)
    if not table.clock_chosen and sum(each.cpu is None for each in table.entrants) <= 1:
        table.turn_seconds, table.dropped_turn_seconds = None, table.turn_seconds
    seed = seed or new_seed()
    table.entrants = (
        setup.draw_team_order(table.entrants, seed, teams)
        if teams
        else setup.draw_seat_order(table.entrants, seed)
    )
    table.options = table.options.limited_to(game.map.round_limit)
    players = [Player(entrant.name, entrant.cpu) for entrant in table.entrants]
    game.state, events = setup.start(
        game.map.board, table.options, players, seed, forfeit_after=table.missed_turns
    )
    game.status = Status.PLAYING
    table.rated = has_rivals(game) and not table.hints_allowed and not table.friendly
    change.record(events)
    # Leave the deal out of the summaries, since the first board shows it.
    table.recent = table.summarised = table.event_count - (0 if game.state.in_setup else 1)
    table.moved_at[caller.user_id] = change.now
    change.owe(OpeningDue())
    send_missions(change, {})
    announce_turn(change, anew=True)
    schedule_cpu(change)


def require_lobby(game: GameFacts) -> None:
    if game.status is not Status.LOBBY:
        raise Refusal(Objection.ALREADY_STARTED if game.is_open else Objection.ENDED)


def require_host(game: GameFacts, caller: Caller) -> None:
    require_lobby(game)
    require_host_at_any_time(game, caller)


def require_say_in_start(game: GameFacts, caller: Caller) -> None:
    """Allows the host and moderators, and anyone seated in an ordinary lobby without its host."""
    require_lobby(game)
    table = game.table
    if (
        not (host_is_seated(game) or table.challenge)
        and caller.user_id != table.host_id
        and not caller.moderator
    ):
        if game.seat_of(caller.user_id) is not None:
            return
        if len(table.entrants) < table.size:
            raise Refusal(Objection.JOIN_FIRST)
    require_host_at_any_time(game, caller)


def host_is_seated(game: GameFacts) -> bool:
    return game.seat_of(game.table.host_id) is not None


def require_host_at_any_time(game: GameFacts, caller: Caller) -> None:
    if not game.is_open:
        raise Refusal(Objection.ENDED)
    if caller.user_id != game.table.host_id and not caller.moderator:
        raise Refusal(Objection.HOST_ONLY, host=game.table.host_name)


def _edit(change: Change) -> Game:
    require_lobby(change.game)
    change.game.table.note_activity(change.now)
    change.owe(BoardDue())
    return change.game


def _edit_as_starter(change: Change, caller: Caller) -> Game:
    require_say_in_start(change.game, caller)
    return _edit(change)


def _edit_as_host(change: Change, caller: Caller) -> Game:
    require_host(change.game, caller)
    return _edit(change)
