"""Votes, and seats that change hands."""

from bot.tables.model.pending import Motion, Topic
from bot.tables.rules import pauses, votes
from bot.tables.view import TableView
from bot.words.plain import Names, count, cpu, escape, listing
from bot.words.variants import IN_THE_FOG
from engine.absence import MISSES_ALLOWED
from engine.board import Seat
from engine.position import SUBSTITUTE
from render import SEAT_STYLES

AGREED = "Your vote is in."
MOTION_LAPSES = "-# To say no, ignore this. It lapses after the next round."
SEAT_ASKED = "The table has been asked. You get the seat when the others agree."
SEAT_TAKEN = "The seat is yours. **My cards** shows its hand, and `/help` how to play."
WHOM_TO_KICK = "### Remove which player?"
KICKED = "Done. They have lost their seat."
WHOM_TO_CONCEDE_TO = "### Concede to whom?"
CONCEDED = "You have conceded. The game goes on until the others do too."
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
            told[seat] = "removed"
        elif seat in view.fallen or not game.is_open or game.is_deserted:
            continue
        elif seat in view.absent:
            told[seat] = "CPU stands in"
        elif pauses.away_for(game.table, entrant.user_id or 0, now):
            told[seat] = "away"
        elif 0 < (missed := view.missed.count(seat)) < MISSES_ALLOWED:
            told[seat] = f"missed {count(missed, 'turn')}"
    return told


def motion(game: TableView, each: Motion) -> str:
    names, mover = Names(game.view()), f"**{escape(each.mover_name)}**"
    match each.topic:
        case Topic.PAUSE:
            return f"{mover} asks to pause the clock."
        case Topic.RESUME:
            return f"{mover} asks to start the clock again."
        case Topic.CONCEDE:
            backers = (game.seat_of(user) for user in each.ayes)
            who = listing(f"**{names.seat(seat)}**" for seat in backers)
            return f"{who} would concede the game to {names.seat(each.seat)}."
        case Topic.TAKEOVER:
            return f"{mover} asks to take over {names.seat(each.seat)}'s seat."


def motion_on_board(game: TableView, each: Motion) -> str:
    waiting = (game.seat_of(user) for user in votes.still_to_agree(game, each))
    others = listing(map(Names(game.view()).seat, waiting))
    return f"-# 🗳️ {motion(game, each)} Still to agree, with `{COMMANDS[each.topic]}`: {others}."


def last_call(user_id: int | None) -> str:
    return f"<@{user_id}>, to keep your seat, say that you are back."


def removed(game: TableView, seat: Seat) -> str:
    return (
        f"A moderator removed {Names(game.view()).actor(seat)}. "
        f"A {cpu(SUBSTITUTE)} plays the seat on."
    )


def took_over(game: TableView, seat: Seat, before: str) -> str:
    return f"{SEAT_STYLES[seat].emoji} <@{game.user_at(seat)}> takes over {escape(before)}'s seat."


def vacancies(game: TableView) -> list[str]:
    view = game.view()
    names, lines = Names(view), ["### Take over a seat"]
    for seat in game.free_seats():
        held = count(len(view.territories_of(seat)), "territory")
        strength = f"{held}, {count(view.armies_of(seat), 'army')}"
        strength = strength if view.knows_all_of(seat) else IN_THE_FOG
        ask = " · the others must agree" if seat in view.absent else ""
        lines.append(
            f"{names.actor(seat)} · {strength}, {count(view.hand_size(seat), 'card')}{ask}"
        )
    return lines


def confirm_kick(game: TableView, name: str) -> str:
    then = (
        f"A {cpu(SUBSTITUTE)} plays the seat until a newcomer takes it over. They cannot come back."
        if game.has_started
        else "Their seat in the lobby is opened."
    )
    return f"### Remove {escape(name)}?\n{then}"


def confirm_concede(name: str, *, at_once: bool) -> str:
    when = (
        "The game ends at once"
        if at_once
        else "You play on until everyone else has conceded too. Then the game ends"
    )
    return f"### Concede to {escape(name)}?\n{when}, and {escape(name)} wins."
