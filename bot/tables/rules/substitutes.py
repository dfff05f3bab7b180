"""Time-outs, returns, removals, takeovers and concessions."""

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue, HandDue, News, NoticeDue
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Topic
from bot.tables.model.table import Caller, Entrant
from bot.tables.rules import lobby, moves, pauses, votes
from engine import actions
from engine.board import Seat
from engine.cpu.stand_in import stand_in
from engine.forfeits import last_side_without
from engine.refusal import Reason, Refusal
from engine.view import view


def time_out(change: Change) -> None:
    game = change.game
    state, table = game.started_state(), game.table
    seat, turn, wait = state.seat, state.turn, table.wait
    if wait is None:
        return
    table.recent = table.event_count
    moved = wait.user_id in table.moved_in_setup if state.in_setup else wait.moved
    moves.apply(change, seat, actions.TimeOut(moved))
    if not state.in_setup:
        while game.is_open and state.turn == turn:
            moves.apply(change, seat, stand_in(view(state, seat)))
    elif seat not in state.absent:
        moves.apply(change, seat, actions.Delegate())
        change.owe(NoticeDue(news=News.SETUP_TIMED_OUT, seat=seat))
    if seat in state.absent and (game.is_open or state.fair_play):
        table.plans.pop(wait.user_id, None)
        # Players decline to concede by silence, so an absence must not pass such a vote.
        table.motions = [each for each in table.motions if each.topic is not Topic.CONCEDE]
        change.owe(NoticeDue(news=News.ABSENT, seat=seat))
    change.owe(BoardDue())
    moves.schedule_cpu(change)


def come_back(change: Change, caller: Caller) -> None:
    """Ends the caller's holiday, or takes their seat back from the CPU."""
    seat = moves.seat_in_game(change.game, caller.user_id)
    state, was_away = change.game.started_state(), pauses.end_holiday(change, caller)
    if seat not in state.absent and state.cpu_of(seat) and not was_away:
        raise Refusal(Objection.CPU_PLAYS_SEAT)
    if state.has_forfeited(seat):
        # Those votes were for an end in which this seat loses.
        change.game.table.end_votes.clear()
    if seat in state.absent or not was_away:
        moves.by_person(change, caller, seat, actions.ComeBack())
        _show_hand(change, seat, caller.user_id)
    change.owe(NoticeDue(news=News.BACK, seat=seat))


def require_moderator(game: GameFacts, caller: Caller) -> None:
    if not game.is_open:
        raise Refusal(Objection.ENDED)
    if not caller.moderator:
        raise Refusal(Objection.MODERATOR_ONLY)


def removable(game: GameFacts) -> list[Entrant]:
    people = [each for each in game.table.entrants if each.user_id is not None]
    return [each for each in people if not game.has_started or each.user_id in game.people()]


def wins_by_kick(game: GameFacts, caller: Caller, user_id: int | None) -> bool:
    """Whether that is the caller's last rival in a rated game: it would be an award to oneself."""
    seat = game.seat_of(user_id) if user_id else None
    if seat is None or not (game.has_started and game.table.rated):
        return False
    winners = last_side_without(game.position(), seat) or ()
    return seat not in winners and game.seat_of(caller.user_id) in winners


def kick(change: Change, caller: Caller, user_id: int) -> None:
    game = change.game
    require_moderator(game, caller)
    seat = game.seat_of(user_id)
    if seat is None or game.table.entrants[seat] not in removable(game):
        raise Refusal(Objection.NOT_PLAYING)
    if wins_by_kick(game, caller, user_id):
        raise Refusal(Objection.KICK_TO_WIN)
    if game.has_started:
        remove(change, seat)
    else:
        lobby.open_seat(change, caller, str(user_id))
        game.table.barred.append(user_id)


def remove(change: Change, seat: Seat) -> None:
    change.game.table.entrants[seat].removed = True
    moves.unseat(change, seat, actions.Resign(removed=True))


def require_newcomer(game: GameFacts, user_id: int) -> None:
    game.position()
    if not game.is_open:
        raise Refusal(Objection.ENDED)
    if game.has_sat(user_id):
        raise Refusal(Objection.SECOND_SEAT)
    if user_id in game.table.barred:
        raise Refusal(Objection.BARRED)
    if game.table.closed:
        raise Refusal(Objection.TABLE_CLOSED)


def ask_for_seat(change: Change, caller: Caller, seat: Seat) -> None:
    game, state = change.game, change.game.started_state()
    require_newcomer(game, caller.user_id)
    if seat not in game.free_seats():
        raise Refusal(Reason.SEAT_NOT_VACANT)
    if seat in state.absent:
        votes.move(change, caller, Topic.TAKEOVER, seat, newcomer=caller.user_id)
    else:
        game.table.moved_at[caller.user_id] = change.now
        take_over(change, seat, Entrant(name=caller.name, user_id=caller.user_id))


def take_over(change: Change, seat: Seat, newcomer: Entrant) -> None:
    table = change.game.table
    before, table.entrants[seat] = table.entrants[seat], newcomer
    newcomer.newcomer = True
    if before.left_at_event is None:
        before.left_at_event = table.event_count
    table.former.append(before)
    table.note_activity(change.now)
    moves.apply(change, seat, actions.TakeOver(newcomer.name))
    moves.schedule_cpu(change)
    change.owe(NoticeDue(news=News.TOOK_OVER, seat=seat, name=before.name))
    change.owe(BoardDue())
    _show_hand(change, seat, newcomer.user_id)


def could_concede_to(game: GameFacts, user_id: int) -> list[int]:
    rivals = game.position().enemies_of(moves.seat_with_a_say(game, user_id))
    if others := [each for each in game.present() if game.seat_of(each) in rivals]:
        return others
    raise Refusal(Objection.NOBODY_TO_CONCEDE_TO)


def seat_to_concede_to(game: GameFacts, user_id: int, winner: int) -> Seat:
    seat = game.seat_of(winner)
    if winner not in could_concede_to(game, user_id) or seat is None:
        raise Refusal(Objection.CONCEDE_TO_OTHER)
    # To concede to either of two teammates is the same thing.
    position = game.position()
    return next(each for each in position.team_of(seat) if each in position.present())


def concede(change: Change, caller: Caller, winner: int) -> None:
    game = change.game
    seat = seat_to_concede_to(game, caller.user_id, winner)
    for motion in game.table.motions:
        # A person backs one winner at a time.
        if motion.topic is Topic.CONCEDE and motion.seat != seat:
            motion.ayes = [user for user in motion.ayes if user != caller.user_id]
    votes.vote(change, caller, Topic.CONCEDE, seat)


def win_by_concession(change: Change, seat: Seat) -> None:
    moves.apply(change, seat, actions.WinByConcession())
    moves.schedule_cpu(change)


def _show_hand(change: Change, seat: Seat, user_id: int | None) -> None:
    state = change.game.started_state()
    if user_id is not None and (state.hand_size(seat) or state.missions):
        change.owe(HandDue(user_id=user_id))
