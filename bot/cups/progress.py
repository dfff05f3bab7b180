"""What follows by itself in a cup: the draw, byes, walkovers, the next games and the winner."""

from collections import Counter
from collections.abc import Iterable

from bot.cups import pairing
from bot.cups.model import Cup, Format, Match, News, Outcome, Result, Stage
from bot.cups.standings import points, standings
from bot.tables.model.durations import DAY

IDLE_LIFE = 30 * DAY
"""A sign-up that nobody joins, or a cup that can open no game, is cancelled after this long."""
NO_SHOWS_TO_DROP = 2


def advance(cup: Cup, now: float) -> None:
    """Pairing a large cup can take a second, so call this off the event loop."""
    serial = cup.serial
    if cup.stage is Stage.RUNNING and not cup.matches:
        _draw(cup)
    while cup.stage is Stage.RUNNING:
        _drop_the_vanished(cup)
        if not (_give_walkovers(cup) or _call_matches(cup)):
            if cup.live_matches():
                break
            if not _pair_swiss_round(cup):
                _finish(cup)
    if cup.serial != serial:
        cup.active_at = now
    if cup.holdup and all(each.game_id for each in cup.live_matches()):
        cup.holdup = None
        cup.touch()
    if (end := expiry_at(cup)) is not None and end <= now:
        cancel(cup)
        cup.announce(News.EXPIRED)


def expiry_at(cup: Cup) -> float | None:
    live = cup.live_matches()
    is_stalled = bool(live) and not any(each.game_id for each in live)
    return cup.active_at + IDLE_LIFE if cup.stage is Stage.SIGN_UP or is_stalled else None


def decide(cup: Cup, match: Match, result: Result) -> None:
    """Without a winner, the best seed of the best rank goes on in a knock-out."""
    ranked = [seed for rank in result.ranks for seed in sorted(rank)]
    if unranked := [seed for seed in match.players if seed not in ranked]:
        result.ranks.append(unranked)
    staying = (seed for seed in ranked if not cup.players[seed].has_left)
    if match.ruling and result.outcome is Outcome.AWARDED:
        cup.announce(News.AWARDED, match.ruling.by, cup.players[match.ruling.winner], match)
    match.result, match.ruling = result, None
    match.advances = next(staying, None) if result.winner is None else result.winner
    cup.touch()


def give_to(cup: Cup, match: Match, seed: int, outcome: Outcome) -> None:
    decide(cup, match, Result(outcome=outcome, winner=seed, ranks=[[seed]]))


def replay(cup: Cup, match: Match, forfeited: list[int]) -> None:
    """For a game that was cut short. It is replayed only once, so that the cup goes on."""
    match.forfeited += forfeited
    if match.was_replayed and len(cup.contenders(match)) > 1:
        decide(cup, match, Result(outcome=Outcome.NO_WINNER, ranks=[cup.contenders(match)]))
        return
    reopen(cup, match)
    match.was_replayed = True
    if len(cup.contenders(match)) > 1:
        cup.announce(News.REPLAYED, match=match)


def reopen(cup: Cup, match: Match) -> None:
    """Discards the match's game and result."""
    if match.game_id:
        cup.to_close.append(match.game_id)
    match.game_id = match.ruling = match.result = match.advances = None
    match.attempt += 1
    cup.touch()


def cancel(cup: Cup) -> None:
    cup.to_close += [each.game_id for each in cup.live_matches() if each.game_id]
    cup.stage, cup.holdup = Stage.CANCELLED, None
    cup.touch()


def _draw(cup: Cup) -> None:
    players, seats = len(cup.players), cup.rules.seats
    if cup.rules.format is Format.ROUND_ROBIN:
        for games in pairing.round_robin(players, seats):
            _add_round(cup, games)
    elif cup.rules.format is Format.KNOCKOUT:
        first, *later = pairing.knockout(players, seats)
        before = _add_round(cup, first)
        for games in later:
            added = _add_round(cup, ([] for _ in games))
            for match, places in zip(added, games, strict=True):
                match.feeders = [before[place].number for place in places]
            before = added


def _add_round(cup: Cup, games: Iterable[list[int]]) -> list[Match]:
    number = cup.matches[-1].round + 1 if cup.matches else 1
    added = [
        Match(number=at, round=number, players=players)
        for at, players in enumerate(games, start=len(cup.matches))
    ]
    cup.matches += added
    return added


def _drop_the_vanished(cup: Cup) -> None:
    """Or each round would wait for their clock. Until a round ends, its games can be restarted."""
    if cup.rules.format is Format.KNOCKOUT or cup.live_matches() or cup.round >= cup.rounds:
        return
    no_shows: Counter[int] = Counter()
    for result in (each.result for each in cup.matches if each.result):
        no_shows.update(result.no_shows)
        for seed in result.movers:
            no_shows[seed] = 0
    for seed, player in enumerate(cup.players):
        if no_shows[seed] >= NO_SHOWS_TO_DROP and not player.has_left:
            player.has_left = player.was_dropped = True
            cup.announce(News.VANISHED, about=player)


def _give_walkovers(cup: Cup) -> bool:
    """A game that has begun decides itself, since whoever leaves the cup resigns in it."""
    waiting = (each for each in cup.live_matches() if each.game_id is None)
    unopposed = [each for each in waiting if len(cup.contenders(each)) < 2]
    for match in unopposed:
        if left := cup.contenders(match):
            outcome = Outcome.BYE if len(match.players) == 1 else Outcome.WALKOVER
            give_to(cup, match, left[0], outcome)
        else:
            decide(cup, match, Result(outcome=Outcome.NO_WINNER))
    return bool(unopposed)


def _call_matches(cup: Cup) -> bool:
    """A knock-out's game waits only for its own players. Other formats go round by round."""
    waiting = [each for each in cup.matches if not each.is_called]
    if cup.rules.format is Format.KNOCKOUT:
        ready = [each for each in waiting if all(cup.matches[at].result for at in each.feeders)]
    else:
        ready = [] if cup.live_matches() else [m for m in waiting if m.round == waiting[0].round]
        if ready and ready[0].round > 1 and any(len(cup.contenders(each)) > 1 for each in ready):
            cup.announce(News.ROUND, match=ready[0])
    for match in ready:
        coming = (cup.matches[at].advances for at in match.feeders)
        match.players += sorted(seed for seed in coming if seed is not None)
        match.is_called = True
        cup.touch()
    return bool(ready)


def _pair_swiss_round(cup: Cup) -> bool:
    scored = points(cup)
    staying = {seed: scored[seed] for seed, each in enumerate(cup.players) if not each.has_left}
    if cup.rules.format is not Format.SWISS or cup.round >= cup.rounds or len(staying) < 2:
        return False
    earlier = [each.players for each in cup.matches]
    _add_round(cup, pairing.swiss(staying, earlier, cup.rules.seats))
    return True


def _finish(cup: Cup) -> None:
    if cup.rules.format is Format.KNOCKOUT:
        cup.winner = cup.matches[-1].advances
    else:
        first = standings(cup)[0].seed
        cup.winner = None if cup.players[first].has_left else first
    cup.stage = Stage.FINISHED
    cup.announce(News.WON)
