"""Cups whose results are written in, with no games behind them."""

from bot.cups import progress
from bot.cups.model import Cup, Format, Outcome, Person, Player, Result, Rules, Stage
from engine.options import Options


def started(kind: Format, players: int, seats: int = 2) -> Cup:
    """Each player's user id is their seed, from 1."""
    cup = Cup(
        guild_id=1,
        channel_id=1,
        name="Spring Cup",
        organiser=Person(name="Organiser", user_id=100),
        rules=Rules(format=kind, seats=seats, options=Options(), turn_seconds=60),
        map_digest="",
        map_name="World",
        stage=Stage.RUNNING,
        players=[Player(name=f"Player {each}", user_id=each) for each in range(1, players + 1)],
    )
    progress.advance(cup, 0)
    return cup


def play_round(cup: Cup, ranking=sorted) -> None:
    """`ranking` puts a game's players in their finishing order."""
    for match in cup.live_matches():
        order = ranking(cup.contenders(match))
        ranks = [[seed] for seed in order]
        progress.decide(cup, match, Result(outcome=Outcome.PLAYED, winner=order[0], ranks=ranks))
    progress.advance(cup, 0)


def play_out(cup: Cup, ranking=sorted) -> Cup:
    for _ in range(100):
        if not cup.is_open:
            return cup
        play_round(cup, ranking)
    raise AssertionError("the cup never ended")
