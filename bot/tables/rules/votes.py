"""Votes on motions. `upkeep` carries out those that pass."""

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue, MotionDue
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Motion, Topic
from bot.tables.model.table import Caller
from bot.tables.rules.moves import seat_with_a_say
from engine.board import Seat
from engine.refusal import Refusal


def voters(game: GameFacts, motion: Motion) -> list[int]:
    """The users who must agree. Absent players are left out, so that they cannot block it."""
    if motion.topic is Topic.CONCEDE and motion.seat is not None:
        rivals = game.position().enemies_of(motion.seat)
        return [user for user in game.present() if game.seat_of(user) in rivals]
    return game.present()


def still_to_agree(game: GameFacts, motion: Motion) -> list[int]:
    return [user for user in voters(game, motion) if user not in motion.ayes]


def stands(game: GameFacts, motion: Motion) -> bool:
    """Whether the motion is still open. It lasts through the next round, so all can see it."""
    position = game.position()
    if position.round > motion.round + 1:
        return False
    if motion.topic is Topic.TAKEOVER:
        return motion.seat in game.free_seats() and not game.has_sat(motion.newcomer)
    backed = any(user in motion.ayes for user in voters(game, motion))
    return backed and motion.seat in (None, *position.present())


def find(game: GameFacts, key: str) -> Motion | None:
    return next((each for each in game.table.motions if each.key == key), None)


def move(
    change: Change,
    caller: Caller,
    topic: Topic,
    seat: Seat | None = None,
    newcomer: int | None = None,
) -> Motion:
    """Opens a motion, or returns the same one if it is already open."""
    game = change.game
    motion = Motion(
        topic=topic,
        mover_name=caller.name,
        round=game.started_state().round,
        seat=seat,
        newcomer=newcomer,
    )
    if standing := find(game, motion.key):
        return standing
    game.table.motions.append(motion)
    change.owe(MotionDue(key=motion.key))
    change.owe(BoardDue())
    return motion


def vote(change: Change, caller: Caller, topic: Topic, seat: Seat | None = None) -> None:
    seat_with_a_say(change.game, caller.user_id)
    agree(change, caller, move(change, caller, topic, seat).key)


def agree(change: Change, caller: Caller, key: str) -> None:
    game = change.game
    seat_with_a_say(game, caller.user_id)
    motion = find(game, key)
    if motion is None:
        raise Refusal(Objection.MOTION_GONE)
    if caller.user_id not in voters(game, motion):
        raise Refusal(Objection.CONCEDE_TO_OTHER)
    if caller.user_id in motion.ayes:
        raise Refusal(Objection.ALREADY_AGREED, waiting=len(still_to_agree(game, motion)))
    motion.ayes.append(caller.user_id)
    change.owe(BoardDue())
