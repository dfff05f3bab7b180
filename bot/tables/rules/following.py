"""People who want to hear of a game's knock-outs and result by DM."""

from bot.tables.model.change import Change
from bot.tables.model.messages import FollowerDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller
from engine.events import Eliminated
from engine.refusal import Refusal

MOST_FOLLOWERS = 50


def follow(change: Change, caller: Caller, *, following: bool) -> None:
    table = change.game.table
    if not change.game.is_open:
        raise Refusal(Objection.ENDED)
    others = [user for user in table.followers if user != caller.user_id]
    if following and len(others) >= MOST_FOLLOWERS:
        raise Refusal(Objection.TOO_MANY_FOLLOWERS, limit=MOST_FOLLOWERS)
    table.followers = [*others, caller.user_id] if following else others


def tell_followers(change: Change) -> None:
    """Queues a DM to each follower for every knock-out, or for the result once it is over."""
    game = change.game
    fallen = [each for each in change.events if isinstance(each, Eliminated)]
    for user_id in game.table.followers if game.has_started else ():
        if game.is_open:
            for each in fallen:
                change.owe(FollowerDue(user_id=user_id, out=each.seat, by=each.by))
        elif change.was_open:
            change.owe(FollowerDue(user_id=user_id))
