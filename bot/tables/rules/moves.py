"""Applies every move, a person's or a CPU's, and queues the messages that it causes."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.tables.model import clock
from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue, HandDue, News, NoticeDue, SummaryDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller, Status
from bot.tables.rules.pings import STILL_WATCHING_SECONDS as STILL_WATCHING_SECONDS
from engine import actions
from engine.board import Seat
from engine.events import Eliminated, Event, NobodyWon, Resigned, Returned, TimedOut, Won
from engine.mission import Missions
from engine.play import play, require_in_game, require_on_turn
from engine.position import Phase, Position
from engine.refusal import Reason, Refusal
from engine.view import View

Decide = Callable[[View], actions.Action]


@dataclass(frozen=True, slots=True)
class Stamp:
    """The revision or turn for which a control is valid. None matches any."""

    revision: int | None = None
    turn: int | None = None

    def fits(self, game: GameFacts) -> bool:
        turn = game.position().turn
        return self.revision in (None, game.table.revision) and self.turn in (None, turn)


ANY_TIME = Stamp()


def seat_in_game(game: GameFacts, user_id: int) -> Seat:
    """The seat that the user still plays."""
    position = game.position()
    if not game.is_open:
        raise Refusal(Objection.ENDED)
    seat = game.seat_of(user_id)
    if seat is None:
        raise Refusal(Objection.SEAT_TAKEN_OVER if game.has_sat(user_id) else Objection.SPECTATOR)
    require_in_game(position, seat)
    if seat in position.resigned:
        removed = game.table.entrants[seat].removed
        raise Refusal(Objection.REMOVED if removed else Reason.ALREADY_RESIGNED)
    return seat


def seat_with_a_say(game: GameFacts, user_id: int) -> Seat:
    """The user's seat, unless a CPU stands in for them."""
    seat = seat_in_game(game, user_id)
    if seat in game.position().absent:
        raise Refusal(Objection.STOOD_IN)
    return seat


def seat_on_turn(game: GameFacts, user_id: int, stamp: Stamp = ANY_TIME) -> Seat:
    """The user's seat, if it is theirs to move now."""
    seat, position = seat_with_a_say(game, user_id), game.position()
    if position.cpu_of(seat):
        raise Refusal(Objection.CPU_PLAYS_SEAT if position.in_setup else Objection.CPU_PLAYS_TURN)
    require_on_turn(position, seat)
    if not stamp.fits(game):
        raise Refusal(Objection.STALE)
    return seat


def is_on_turn(game: GameFacts, user_id: int) -> bool:
    try:
        seat_on_turn(game, user_id)
    except Refusal:
        return False
    return True


def move(change: Change, caller: Caller, decide: Decide, stamp: Stamp = ANY_TIME) -> None:
    """Plays a person's move. `decide` picks it from the current position, under the lock."""
    seat = seat_on_turn(change.game, caller.user_id, stamp)
    by_person(change, caller, seat, decide(change.game.view(caller.user_id)))


def delegate(change: Change, caller: Caller) -> None:
    by_person(change, caller, seat_in_game(change.game, caller.user_id), actions.Delegate())


def resign(change: Change, caller: Caller) -> None:
    unseat(change, seat_in_game(change.game, caller.user_id), actions.Resign())


def unseat(change: Change, seat: Seat, action: actions.Resign) -> None:
    state, table = change.game.started_state(), change.game.table
    if seat == state.seat and not state.in_setup:
        # Summarise the person's moves before the notice, apart from those of their CPU.
        _summarise(change, table.event_count)
    table.recent = table.event_count
    if not state.has_forfeited(seat):
        table.entrants[seat].left_at_event = table.event_count
    table.note_activity(change.now)
    _play(change, seat, action)


def by_person(change: Change, caller: Caller, seat: Seat, action: actions.Action) -> None:
    note_move(change, caller.user_id)
    _play(change, seat, action)


def note_move(change: Change, user_id: int) -> None:
    """Records that the person is active. Call it before applying their move."""
    table = change.game.table
    if (wait := table.wait) and wait.user_id == user_id:
        clock.admit_move(table, change.now)
        wait.moved = wait.answered = wait.called = True
    if change.game.started_state().in_setup:
        table.moved_in_setup.add(user_id)
    table.recent = table.event_count
    table.moved_at[user_id] = change.now
    table.note_activity(change.now)


def _play(change: Change, seat: Seat, action: actions.Action) -> None:
    apply(change, seat, action)
    change.owe(BoardDue())
    schedule_cpu(change)


def apply(change: Change, seat: Seat, action: actions.Action) -> None:
    game = change.game
    state, table = game.started_state(), game.table
    turn, was_setup, by_cpu = state.turn, state.in_setup, state.cpu_of(state.seat) is not None
    hands, missions = [hand.copy() for hand in state.hands], state.missions

    events = play(state, seat, action)
    change.record(events)
    table.revision += 1

    for user_id in game.present():
        person = game.seat_of(user_id)
        if person is not None and state.hands[person] != hands[person]:
            change.owe(HandDue(user_id=user_id))
    if state.missions is not missions:
        send_missions(change, missions)
    _note_departures(change, events)
    _tell_of_departures(change, events)
    if state.turn != turn or state.phase is Phase.OVER:
        _count_turn(change, turn, was_setup=was_setup)
    if isinstance(won := events[-1], Won | NobodyWon):
        game.status, table.victory = Status.FINISHED, won.reason
        _summarise(change, table.event_count)
        change.owe(BoardDue(anew=True))
    elif state.turn != turn:
        _begin_next_turn(change, was_setup=was_setup, by_cpu=by_cpu)
        # A turn played from the queue or by the stand-in stays in its player's next recap.
        if not was_setup and (table.wait is None or table.wait.answered):
            table.turn_ended[seat] = table.event_count


def send_missions(change: Change, before: Missions) -> None:
    """Queues a DM for each person whose mission is new. It comes with their hand."""
    game, missions = change.game, change.game.started_state().missions
    for seat, mission in missions.items():
        user_id = game.user_at(seat)
        if user_id is not None and user_id in game.present() and mission != before.get(seat):
            change.owe(HandDue(user_id=user_id))


def announce_turn(change: Change, *, anew: bool) -> None:
    """Queues the board for a new turn. `upkeep` decides on the ping."""
    state, table = change.game.started_state(), change.game.table
    if not state.in_setup and not table.turn_ended:
        table.turn_ended = dict.fromkeys(range(len(state.seats)), table.summarised)
    change.owe(BoardDue(anew=anew))


def schedule_cpu(change: Change) -> None:
    game = change.game
    if not game.cpu_is_to_move():
        game.cpu_due_at = None
    elif game.cpu_due_at is None:
        game.cpu_due_at = change.since


def _begin_next_turn(change: Change, *, was_setup: bool, by_cpu: bool) -> None:
    state, table = change.game.started_state(), change.game.table
    to_person = state.cpu_of(state.seat) is None
    turn_began = table.event_count - 1
    if was_setup:
        # Setup turns get no summaries, since there would be a hundred.
        if not state.in_setup:
            table.summarised = turn_began
        announce_turn(change, anew=to_person and not state.in_setup)
    elif to_person or not by_cpu:
        table.recent = table.summarised
        _summarise(change, turn_began)
        announce_turn(change, anew=True)


def _summarise(change: Change, stop: int) -> None:
    table = change.game.table
    change.owe(SummaryDue(start=table.summarised, stop=stop))
    table.summarised = stop


def _count_turn(change: Change, turn: int, *, was_setup: bool) -> None:
    game, wait = change.game, change.game.table.wait
    if wait and wait.turn == turn and wait.moved and not was_setup:
        for entrant in game.table.entrants:
            entrant.turns_played += entrant.user_id == wait.user_id


def _note_departures(change: Change, events: list[Event]) -> None:
    """Keeps the order in which people left, by which they are ranked."""
    state, table = change.game.started_state(), change.game.table
    for number, event in enumerate(events, start=table.event_count - len(events)):
        match event:
            case Eliminated(seat) if seat not in state.resigned and not state.has_forfeited(seat):
                table.entrants[seat].left_at_event = number
            case TimedOut(seat) if state.has_forfeited(seat):
                table.entrants[seat].left_at_event = number
                table.entrants[seat].absent_in_round = state.round
            case Returned(seat):
                table.entrants[seat].left_at_event = table.entrants[seat].absent_in_round = None


def _tell_of_departures(change: Change, events: list[Event]) -> None:
    state = change.game.started_state()
    for event in events:
        if isinstance(event, Resigned):
            news = News.REMOVED if event.removed else News.RESIGNED
            change.owe(NoticeDue(news=news, seat=event.seat))
        elif isinstance(event, Eliminated) and _was_a_persons(state, event.seat):
            change.owe(NoticeDue(news=News.KNOCKED_OUT, seat=event.seat, by=event.by))


def _was_a_persons(position: Position, seat: Seat) -> bool:
    return position.seats[seat].cpu is None and seat not in position.resigned
