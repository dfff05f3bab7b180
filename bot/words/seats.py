"""Votes, and seats that change hands."""

from bot.tables.model.pending import Motion, Topic
from bot.tables.rules import pauses, votes
from bot.tables.view import TableView
from bot.words import variants
from bot.words.colours import style_in
from bot.words.constants import translate_constants
from bot.words.plain import (
    Names,
    armies_figure,
    cards_figure,
    commas,
    cpu,
    escape,
    listing,
    territories_figure,
)
from engine.absence import misses_allowed
from engine.board import Seat
from engine.position import SUBSTITUTE
from engine.translation import N_, _, ngettext, pgettext

AGREED = N_("Your vote is in.")
MOTION_LAPSES = N_("-# To say no, ignore this. It lapses after the next round.")
SEAT_ASKED = N_("The table has been asked. You get the seat when the others agree.")
SEAT_TAKEN = N_("The seat is yours. **My cards** shows its hand, and `/help` how to play.")
WHOM_TO_KICK = N_("### Remove which player?")
KICKED = N_("Done. They have lost their seat.")
WHOM_TO_CONCEDE_TO = N_("### Concede to whom?")
CONCEDED = N_("You have conceded. The game goes on until the others do too.")
COMMANDS = {
    Topic.PAUSE: "/pause",
    Topic.RESUME: "/pause",
    Topic.CONCEDE: "/concede",
    Topic.TAKEOVER: "/takeover",
}


def notes(game: TableView, now: float) -> dict[Seat, str]:
    """The note after each seat's name, such as "away"."""
    view, told = game.view(), {}
    for seat, entrant in enumerate(game.table.entrants):
        if entrant.removed:
            told[seat] = pgettext("seat note", "removed")
        elif not game.is_open and seat in view.absent and view.has_forfeited(seat):
            told[seat] = pgettext("seat note", "forfeited by missed turns")
        elif seat in view.fallen or not game.is_open or game.is_deserted:
            continue
        elif seat in view.absent:
            told[seat] = pgettext("seat note", "CPU stands in")
        elif pauses.away_for(game.table, entrant.user_id or 0, now):
            told[seat] = pgettext("seat note", "away")
        elif 0 < (missed := view.missed.count(seat)) < misses_allowed(view):
            told[seat] = ngettext("missed {count} turn", "missed {count} turns", missed).format(
                count=missed
            )
    return told


def motion(game: TableView, each: Motion) -> str:
    names, mover = Names(game.view()), f"**{escape(each.mover_name)}**"
    match each.topic:
        case Topic.PAUSE:
            return _("{name} asks to pause the clock.").format(name=mover)
        case Topic.RESUME:
            return _("{name} asks to start the clock again.").format(name=mover)
        case Topic.CONCEDE:
            backers = (game.seat_of(user) for user in each.ayes)
            who = listing(f"**{names.seat(seat)}**" for seat in backers)
            return ngettext(
                "{names} would concede the game to {winner}.",
                "{names} would concede the game to {winner}.",
                len(each.ayes),
            ).format(names=who, winner=names.seat(each.seat))
        case Topic.TAKEOVER:
            return _("{name} asks to take over {owner}'s seat.").format(
                name=mover, owner=names.seat(each.seat)
            )


def motion_on_board(game: TableView, each: Motion) -> str:
    waiting = (game.seat_of(user) for user in votes.still_to_agree(game, each))
    others = listing(map(Names(game.view()).seat, waiting))
    still = _("Still to agree, with `{command}`: {names}.").format(
        command=COMMANDS[each.topic], names=others
    )
    return f"-# 🗳️ {motion(game, each)} {still}"


def last_call(user_id: int | None) -> str:
    return _("{name}, to keep your seat, say that you are back.").format(name=f"<@{user_id}>")


def removed(game: TableView, seat: Seat) -> str:
    said = _("A moderator removed {name}. A {cpu} plays the seat on.")
    if game.table.cup:
        said = _("The organiser or a moderator removed {name}. A {cpu} plays the seat on.")
    return said.format(name=Names(game.view()).actor(seat), cpu=cpu(SUBSTITUTE))


def took_over(game: TableView, seat: Seat, before: str) -> str:
    who = f"{style_in(game.position(), seat).emoji} <@{game.user_at(seat)}>"
    return _("{name} takes over {owner}'s seat.").format(name=who, owner=escape(before))


def vacancies(game: TableView) -> list[str]:
    view = game.view()
    names, lines = Names(view), [_("### Take over a seat")]
    for seat in game.free_seats():
        strength = (
            [
                territories_figure(len(view.territories_of(seat))),
                armies_figure(view.armies_of(seat)),
            ]
            if view.knows_all_of(seat)
            else [variants.IN_THE_FOG]
        )
        figures = commas([*strength, cards_figure(view.hand_size(seat))])
        ask = [_("the others must agree")] if seat in view.absent else []
        lines.append(" · ".join([names.actor(seat), figures, *ask]))
    return lines


def confirm_kick(game: TableView, name: str) -> str:
    then = (
        _("A {cpu} plays the seat until a newcomer takes it over. They cannot come back.").format(
            cpu=cpu(SUBSTITUTE)
        )
        if game.has_started
        else _("Their seat in the lobby is opened. They cannot come back.")
    )
    return "\n".join([_("### Remove {name}?").format(name=escape(name)), then])


def confirm_concede(name: str, *, at_once: bool) -> str:
    said = (
        _("### Concede to {name}?\nThe game ends at once, and {name} wins.")
        if at_once
        else _(
            "### Concede to {name}?\nYou play on until everyone else has conceded too. "
            "Then the game ends, and {name} wins."
        )
    )
    return said.format(name=escape(name))


translate_constants(__name__)
