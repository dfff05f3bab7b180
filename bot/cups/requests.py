"""What players and the organiser can ask of a cup."""

from collections.abc import Mapping

from bot.cups import progress
from bot.cups.model import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Cup,
    Match,
    News,
    Outcome,
    Person,
    Player,
    Ruling,
    Stage,
)
from bot.cups.objections import CupObjection
from bot.tables.model.objections import Objection
from bot.tables.model.personal import erased
from bot.tables.model.table import Caller
from engine.refusal import Refusal


def person(caller: Caller) -> Person:
    return Person(name=caller.name, user_id=caller.user_id)


def join(cup: Cup, caller: Caller, username: str) -> None:
    require_stage(cup, Stage.SIGN_UP)
    if cup.seed_of(caller.user_id) is not None:
        raise Refusal(CupObjection.ALREADY_IN_CUP)
    if caller.user_id in cup.barred and not is_organiser(cup, caller):
        raise Refusal(CupObjection.DROPPED_FROM_CUP)
    if len(cup.players) >= MOST_PLAYERS:
        raise Refusal(CupObjection.CUP_FULL, limit=MOST_PLAYERS)
    cup.players.append(Player(name=caller.name, user_id=caller.user_id, username=username))
    cup.touch()


def leave(cup: Cup, caller: Caller, stage: Stage) -> None:
    """`stage` is the one that the caller saw, so that nobody forfeits by a late tap."""
    require_stage(cup, stage)
    player = _remove(cup, seed_in(cup, caller.user_id, CupObjection.NOT_IN_CUP))
    if stage is Stage.RUNNING:
        cup.announce(News.LEFT, about=player)


def start(cup: Cup, caller: Caller, ratings: Mapping[int | None, int]) -> None:
    """Seeds by rating. Of two who are level, the first to join is the better seed."""
    require_organiser(cup, caller)
    require_stage(cup, Stage.SIGN_UP)
    if len(cup.players) < FEWEST_PLAYERS:
        raise Refusal(CupObjection.CUP_TOO_SMALL)
    cup.players.sort(key=lambda each: -ratings[each.user_id])
    cup.stage, cup.barred = Stage.RUNNING, []
    cup.announce(News.STARTED, by=person(caller))


def drop(cup: Cup, caller: Caller, user_id: int) -> None:
    require_organiser(cup, caller)
    seed, own = seed_in(cup, user_id, CupObjection.PLAYER_NOT_IN_CUP), _at_stake(cup, caller)
    if seed != own and any({*cup.contenders(each)} == {seed, own} for each in cup.live_matches()):
        raise Refusal(Objection.KICK_TO_WIN)
    player = _remove(cup, seed)
    player.was_dropped = True
    if cup.stage is Stage.SIGN_UP:
        cup.barred.append(user_id)
    cup.announce(News.DROPPED, by=person(caller), about=player)


def restart(cup: Cup, caller: Caller, user_id: int | None, thread_id: int | None) -> None:
    """Plays that user's latest match again or, with no user, the one in that thread."""
    require_organiser(cup, caller)
    require_stage(cup, Stage.RUNNING)
    if user_id is not None:
        match = latest_match(cup, user_id)
    elif here := [each for each in cup.matches if each.thread_id == thread_id]:
        match = here[-1]
    else:
        raise Refusal(CupObjection.WHICH_CUP_GAME)
    if any(each.is_called and match.number in each.feeders for each in cup.matches):
        raise Refusal(CupObjection.CUP_MOVED_ON)
    own = _at_stake(cup, caller)
    if own in match.players and not (match.result and match.result.winner == own):
        raise Refusal(CupObjection.RESTART_OWN_GAME)
    match.forfeited, match.was_replayed = [], False
    if len(cup.contenders(match)) < 2:
        raise Refusal(CupObjection.NO_RIVAL_LEFT)
    progress.reopen(cup, match)
    cup.announce(News.RESTARTED, by=person(caller), match=match)


def match_to_award(cup: Cup, caller: Caller, user_id: int) -> tuple[Match, int]:
    """The match that the user is to play, and their seed."""
    require_organiser(cup, caller)
    require_stage(cup, Stage.RUNNING)
    match, seed = latest_match(cup, user_id), cup.seed_of(user_id)
    if match.result or seed is None or seed not in cup.contenders(match):
        raise Refusal(CupObjection.NO_CUP_GAME)
    if user_id == caller.user_id and not cup.rules.friendly:
        raise Refusal(Objection.AWARD_TO_SELF)
    return match, seed


def award(cup: Cup, caller: Caller, match: Match, seed: int) -> None:
    """If the match has a game, that is ended next, and then gives the result."""
    match.ruling = Ruling(by=person(caller), winner=seed)
    if match.game_id is None:
        progress.give_to(cup, match, seed, Outcome.AWARDED)


def cancel(cup: Cup, caller: Caller) -> None:
    require_organiser(cup, caller)
    progress.cancel(cup)
    cup.announce(News.CANCELLED, by=person(caller))


def without(cup: Cup, user_id: int) -> Cup:
    """For `/forgetme`. The user leaves, and their results stay under no name."""
    seed = cup.seed_of(user_id)
    if cup.is_open and seed is not None:
        _remove(cup, seed)
    if cup.stage is Stage.SIGN_UP and cup.organiser.user_id == user_id:
        if cup.players:
            cup.organiser = Person(name=cup.players[0].name, user_id=cup.players[0].user_id)
        else:
            progress.cancel(cup)
    cup.touch()
    return erased(cup, user_id)


def is_organiser(cup: Cup, caller: Caller) -> bool:
    return caller.moderator or caller.user_id == cup.organiser.user_id


def require_organiser(cup: Cup, caller: Caller) -> None:
    if not cup.is_open:
        raise Refusal(CupObjection.CUP_OVER)
    if not is_organiser(cup, caller):
        raise Refusal(CupObjection.ORGANISER_ONLY, host=cup.organiser.name)


def require_stage(cup: Cup, stage: Stage) -> None:
    if not cup.is_open:
        raise Refusal(CupObjection.CUP_OVER)
    if cup.stage is not stage:
        is_early = cup.stage is Stage.SIGN_UP
        raise Refusal(CupObjection.CUP_NOT_STARTED if is_early else CupObjection.CUP_STARTED)


def seed_in(cup: Cup, user_id: int, otherwise: CupObjection) -> int:
    seed = cup.seed_of(user_id)
    if seed is None or cup.is_out(seed):
        raise Refusal(otherwise)
    return seed


def latest_match(cup: Cup, user_id: int) -> Match:
    """The one that the user is playing, or else their last."""
    seed = cup.seed_of(user_id)
    if seed is None:
        raise Refusal(CupObjection.PLAYER_NOT_IN_CUP)
    if matches := [each for each in cup.matches_of(seed) if not each.is_bye]:
        return max(matches, key=lambda each: (each.is_live, each.round))
    raise Refusal(CupObjection.NO_CUP_GAME)


def _at_stake(cup: Cup, caller: Caller) -> int | None:
    """The seed of an organiser who plays for a rating, and so may not rule in their own favour."""
    return None if cup.rules.friendly else cup.seed_of(caller.user_id)


def _remove(cup: Cup, seed: int) -> Player:
    cup.touch()
    if cup.stage is Stage.SIGN_UP:
        return cup.players.pop(seed)
    cup.players[seed].has_left = True
    return cup.players[seed]
