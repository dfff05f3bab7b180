"""Lists of games: a server's, a person's latest, and how they fare against each rival."""

from collections.abc import Mapping, Sequence

from bot.cups.games import walkover
from bot.cups.pairing import DUEL
from bot.tables.model.table import Status
from bot.tables.rules import admission
from bot.tables.rules.results import ranks_by_seat
from bot.tables.storage.history import Listed, Rivalry
from bot.tables.view import TableView
from bot.words import clocks, cup_games, threads, times
from bot.words.constants import translate_constants
from bot.words.looking_back import signed
from bot.words.personal import link
from bot.words.plain import clip, escape, listing
from bot.words.table import mentions
from engine.translation import N_, _, ngettext
from maps.translated import translated

PLAYERS_LIMIT = 70
"""So that long names do not push the last games off a page."""

LOBBIES = N_("See this server's open tables, running games and latest results")


def no_games() -> str:
    return _("There is no game in the channels that you can see. `/new` or `/challenge` opens one.")


def open_games(shown: Sequence[TableView], everything: Sequence[Listed]) -> list[str]:
    """One page of the open games, under headings that count them all."""
    if not everything:
        return [_("No game is open. `/new` or `/challenge` opens one.")]
    waiting = sum(each.status is Status.LOBBY for each in everything)
    lines: list[str] = []
    if lobbies := [_lobby(game) for game in shown if not game.has_started]:
        lines += [_("### Waiting for players ({count})").format(count=waiting), *lobbies]
    if running := [_running(game) for game in shown if game.has_started]:
        lines += [_("### Being played ({count})").format(count=len(everything) - waiting), *running]
    return lines


def _lobby(game: TableView) -> str:
    table, free = game.table, game.table.size - len(game.table.entrants)
    if table.closed:
        free = admission.open_seats(table)
    if free:
        room = ngettext("🪑 **{count} open seat**", "🪑 **{count} open seats**", free)
    elif invited := admission.yet_to_answer(game):
        room = _("⏳ **Yet to answer:** {names}").format(names=mentions(invited))
    else:
        # Translators: said of a lobby with no free seat.
        room = _("🔒 **Closed to others**") if table.closed else _("⏳ **Full**")
    facts = (
        escape(translated(game.map).name),
        times.turn_length(table.turn_seconds),
        listing(escape(each.name) for each in table.entrants),
    )
    return f"{room.format(count=free)} · {link(game)}\n-# {' · '.join(filter(None, facts))}"


def _players(game: TableView) -> str:
    return escape(clip(threads.versus(threads.sides_of(game)), PLAYERS_LIMIT))


def _running(game: TableView) -> str:
    facts = [escape(translated(game.map).name), clocks.stage(game.view().round)]
    if game.table.cup:
        facts.insert(0, escape(game.table.cup.name))
    if game.free_seats() and not game.table.closed:
        facts.append(_("a seat is free: `/takeover`"))
    return f"⚔️ **{_players(game)}** · {link(game)}\n-# {' · '.join(facts)}"


def results(games: Mapping[Listed, TableView]) -> list[str]:
    lines = [
        f"{_winner(game)} · {link(game)}\n-# {_summary(game, listed)}"
        for listed, game in games.items()
    ]
    return [_("### Latest results"), *lines] if lines else []


def _winner(game: TableView) -> str:
    if game.table.cup and (seat := walkover(game)) is not None:
        return cup_games.walkover(game, seat)
    return _("No winner") if game.view().winner is None else threads.outcome(game)


def _summary(game: TableView, listed: Listed) -> str:
    map_name = escape(translated(game.map).name)
    return f"{_players(game)} · {map_name} · {times.countdown(listed.at)}"


def latest_games(games: Mapping[Listed, TableView], user_id: int) -> list[str]:
    lines = []
    for listed, game in games.items():
        outcome = _("🏆 Win") if listed.won else _other_outcome(game, user_id)
        change = f" ({signed(listed.rating_change)})" if listed.rating_change else ""
        lines.append(f"- {outcome}{change} · {_summary(game, listed)}")
    return [_("**Latest games**"), *lines] if lines else []


def _other_outcome(game: TableView, user_id: int) -> str:
    view, seat = game.view(), game.seat_of(user_id)
    if seat is None or seat in view.resigned or game.has_forfeited(user_id):
        return _("Loss by forfeit")
    if seat in view.winners():
        return _("Win with a CPU's help, not counted")
    rank = ranks_by_seat(game)[seat]
    if len(view.sides()) > DUEL and rank and view.winner is not None:
        # A rating can rise by a second place, which "Loss" alone would not explain.
        return _("Loss, in place {place}").format(place=rank + 1)
    # Translators: a game's result. A draw is a tie.
    return _("Draw") if view.winner is None and view.can_win(seat) else _("Loss")


def head_to_head(rivalries: Sequence[Rivalry]) -> list[str]:
    said = _("- Against **{name}**: won {wins}, lost {losses}")
    lines = [
        said.format(name=escape(each.name), wins=each.wins, losses=each.losses)
        for each in rivalries
    ]
    return [_("**Head to head**, in games that one of the two won"), *lines] if lines else []


translate_constants(__name__)
