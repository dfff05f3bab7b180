"""Challenges, and tables that are closed to others."""

from collections.abc import Iterator, Sequence

from bot.tables.rules import admission, challenges
from bot.tables.rules.expiry import expiry_at
from bot.tables.view import TableView
from bot.words import times
from bot.words.constants import translate_constants
from bot.words.plain import escape
from bot.words.table import mentions
from engine.translation import N_, _
from maps.translated import translated

CHALLENGE = N_("Invite people, or anyone, to a game that starts when they accept")
WHOM_TO_CHALLENGE = N_("Whom to play (default: whoever accepts first)")
WHOM_ELSE = N_("Another player. Teams are filled in the order named, and you come last")
WHETHER_TO_PLAY = N_("Choose False to set up a match between others (default: you play)")


def accept() -> str:
    return _("Accept")


def decline() -> str:
    return _("Decline")


def closed_switch(*, is_closed: bool) -> str:
    return _("Open the table to others") if is_closed else _("Close the table to others")


def closed_hint() -> str:
    return _("At a closed table, nobody else can join or take over a seat")


def answers(game: TableView) -> list[str]:
    """Who is in, who has yet to answer, and what happens next."""
    table = game.table
    declined = table.challenge.declined if table.challenge else []
    out = [_("❌ {person} declined").format(person=f"<@{user}>") for user in declined]
    then = (
        _("Tap **Accept** to play. The game starts by itself when every seat is taken.")
        if admission.open_seats(table)
        else _("The game starts by itself when everyone has answered. Nobody else can join it.")
    )
    lapse = _("-# {host} can call it off with **Decline**. It lapses {when}.").format(
        host=escape(table.host_name), when=times.countdown(expiry_at(game) or 0)
    )
    return [*_seat_lines(game), *out, "", then, lapse]


def _seat_lines(game: TableView) -> Iterator[str]:
    table, teams = game.table, game.table.options.teams
    for place, user in enumerate(challenges.places(table)):
        if teams and place and place % (teams.seats // teams.number) == 0:
            yield _("-# against")
        if user is None:
            yield _("🪑 A seat for anyone")
        elif (seat := game.seat_of(user)) is None:
            yield _("⏳ {person} has yet to answer").format(person=f"<@{user}>")
        else:
            yield _("✅ **{name}** is in").format(name=escape(table.entrants[seat].name))


def invitation(game: TableView, users: Sequence[int]) -> str:
    said = (
        _("{people}, **{host}** challenges you to a game on {map}. Tap **Accept** to play.")
        if game.table.host_id in admission.expected(game.table)
        else _("{people}, **{host}** has set up a match for you on {map}. Tap **Accept** to play.")
    )
    return said.format(
        people=mentions(users),
        host=escape(game.table.host_name),
        map=escape(translated(game.map).name),
    )


def declined(game: TableView, user_id: int) -> str:
    said = (
        _("{host}, the game goes ahead with one player fewer: {person} declined.")
        if game.is_open or game.has_started
        else _("{host}, the game is off: {person} declined.")
    )
    return said.format(host=f"<@{game.table.host_id}>", person=f"<@{user_id}>")


def called_off(game: TableView) -> str:
    if game.table.expired:
        return _("This challenge was not accepted in time. `/challenge` makes another.")
    return _("This challenge is off. `/challenge` makes another.")


def opened_in_thread(game: TableView) -> str:
    host, named = game.table.host_id, admission.expected(game.table)
    others = [user for user in named if user != host]
    if not others:
        said = _("**{host}** offers a game to anyone in {thread}. Tap **Accept** there.")
    elif host in named:
        said = _("**{host}** challenges {people} in {thread}.")
    else:
        said = _("**{host}** has set up a match for {people} in {thread}.")
    return said.format(
        host=escape(game.table.host_name), people=mentions(others), thread=f"<#{game.channel_id}>"
    )


translate_constants(__name__)
