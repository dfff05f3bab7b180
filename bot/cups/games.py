"""Between a cup's match and its game: seating the players, and reading the result."""

from itertools import groupby

from bot.cups import progress
from bot.cups.model import Cup, Format, Match, Outcome, Result, Ruling
from bot.cups.pairing import DUEL
from bot.tables.model.change import Change
from bot.tables.model.game import Game
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue, News, NoticeDue
from bot.tables.model.personal import NOBODY
from bot.tables.model.table import Caller, CupGame, Entrant, OwnThread, Status
from bot.tables.rules import awards, ending, lobby, moves, results, substitutes
from engine import actions
from engine.board import Seat
from engine.events import Victory
from engine.position import Position

_OUTCOMES: dict[Victory | None, Outcome] = {
    Victory.FORFEIT: Outcome.FORFEIT,
    Victory.AWARDED: Outcome.AWARDED,
}


def host(cup: Cup) -> Caller:
    """The cup hosts its games, so that no player has a host's powers over a rival."""
    return Caller(NOBODY, cup.name, request_id=0, moderator=True)


def label(cup: Cup, match: Match) -> CupGame:
    is_knockout = cup.rules.format is Format.KNOCKOUT
    in_round = sum(each.round == match.round for each in cup.matches)
    is_named = cup.rules.seats == DUEL or in_round == 1
    return CupGame(
        cup_id=cup.id,
        name=cup.name,
        match=match.number,
        attempt=match.attempt,
        round=match.round,
        is_knockout=is_knockout,
        games_left=in_round if is_knockout and is_named else None,
    )


def belongs_to(game: Game, cup: Cup, match: Match) -> bool:
    own = game.table.cup
    wanted = cup.id, match.number, match.attempt
    return own is not None and (own.cup_id, own.match, own.attempt) == wanted


def arrange(change: Change, cup: Cup, match: Match) -> None:
    """Makes a new lobby the match's. It is empty and never shown: `start` seats the players."""
    table = change.game.table
    table.entrants, table.closed = [], True
    table.cup = label(cup, match).model_copy(update={"seeds": cup.contenders(match)})
    table.thread = OwnThread(parent_id=cup.channel_id, keeps_name=True)
    change.owed.clear()


def start(change: Change, cup: Cup) -> None:
    table, seeds = change.game.table, _seeds(change.game)
    by_seed = {
        seed: Entrant(name=cup.players[seed].name, user_id=cup.players[seed].user_id)
        for seed in seeds
    }
    table.entrants, table.size = list(by_seed.values()), len(seeds)
    lobby.start(change, host(cup))
    table.moved_at.clear()
    # By seat from here on, since `/forgetme` can take an entrant's id away.
    seeds.sort(key=lambda seed: table.entrants.index(by_seed[seed]))
    others = tuple(range(1, len(seeds)))
    change.owed.insert(0, NoticeDue(news=News.CUP_GAME, seat=0, other_seats=others))


def leavers(game: Game, cup: Cup) -> list[Seat]:
    """The seats of those who have left the cup, but not yet this game."""
    seeds = _seeds(game)
    seats = game.position().people() if game.status is Status.PLAYING else []
    return [seat for seat in seats if cup.players[seeds[seat]].has_left]


def unseat_leavers(change: Change, cup: Cup) -> None:
    while seats := leavers(change.game, cup):
        if cup.players[_seeds(change.game)[seats[0]]].was_dropped:
            substitutes.remove(change, seats[0])
        else:
            moves.unseat(change, seats[0], actions.Resign())


def can_be_awarded(game: Game, seed: int) -> bool:
    return game.status is Status.PLAYING and _seeds(game).index(seed) in awards.candidates(game)


def award(change: Change, ruling: Ruling) -> None:
    if can_be_awarded(change.game, ruling.winner):
        awards.award_to(change, _seeds(change.game).index(ruling.winner), by=ruling.by.name)


def close(change: Change) -> None:
    ending.close(change)
    change.owe(BoardDue())


def take_result(cup: Cup, match: Match, game: Game | None) -> None:
    """For a game that has ended in any way. None stands for one that is lost or unreadable."""
    if game is None or not game.has_started:
        progress.replay(cup, match, forfeited=[])
        return
    state, seeds = game.started_state(), _seeds(game)
    if is_cut_short(game):
        progress.replay(
            cup, match, [seed for at, seed in enumerate(seeds) if not state.can_win(at)]
        )
        return
    _decide(cup, match, game)
    if match.result:
        movers = state.movers()
        match.result.movers = [seeds[seat] for seat in movers]
        silent = set(state.missed) - {*movers, *state.resigned}
        match.result.no_shows = sorted(seeds[seat] for seat in silent)


def _decide(cup: Cup, match: Match, game: Game) -> None:
    state, seeds = game.started_state(), _seeds(game)
    ranks = [
        [seeds[seat] for _, rank in level if not isinstance(rank, Entrant) for seat in rank]
        for _, level in groupby(results.numbered_ranks(game), key=lambda each: each[0])
    ]
    if state.winner is not None:
        outcome = _OUTCOMES.get(game.table.victory, Outcome.PLAYED)
        progress.decide(
            cup, match, Result(outcome=outcome, winner=seeds[state.winner], ranks=ranks)
        )
        return
    if (unopposed := walkover(game)) is not None:
        progress.give_to(cup, match, seeds[unopposed], Outcome.WALKOVER)
        return
    if game.table.victory is Victory.FORFEIT:
        # Seat order alone decided which of the no-shows was the last one in.
        ranks = [[seed for seat, seed in enumerate(seeds) if seat not in state.fallen]]
    progress.decide(cup, match, Result(outcome=Outcome.NO_WINNER, ranks=ranks))


def walkover(game: GameFacts) -> Seat | None:
    """Who gets a game that nobody won, because the others forfeited before their first move.

    Or a better seed could go on by resigning, or by missing a turn before a rival has had one.
    """
    position = game.position()
    if game.table.victory is not Victory.FORFEIT or position.winner is not None:
        return None
    [(last,)] = position.contenders()
    return last if gets_walkover(position, last) else None


def gets_walkover(position: Position, last: Seat, *leaving: Seat) -> bool:
    """For the last seat in, if it has not moved. Among no-shows, being last is only luck."""
    is_alone = len({*position.fallen, *leaving}) == len(position.seats) - 1
    return is_alone or last not in position.missed


def is_cut_short(game: GameFacts) -> bool:
    return game.status is not Status.FINISHED and not game.table.expired


def _seeds(game: Game) -> list[int]:
    return game.table.cup.seeds if game.table.cup else []
