"""Messages about lobbies, and about starting, leaving and ending a game."""

from collections.abc import Sequence

from bot.tables.model.table import Entrant
from bot.tables.rules.line_up import invited, places
from bot.tables.rules.lobby import host_is_seated
from bot.tables.view import TableView
from bot.words import board, clocks, times, variants
from bot.words.personal import short_hash
from bot.words.places import map_size
from bot.words.plain import Names, clip, count, cpu, escape, listing
from engine.board import Seat
from engine.options import MIN_SEATS, Setup
from engine.position import SUBSTITUTE
from engine.view import View

SETUPS = {
    Setup.QUICK: "territories and armies are dealt, and play starts at once",
    Setup.DEAL: "territories are dealt, then you place your armies one by one",
    Setup.CLAIM: "you take turns to claim territories, then to place armies",
}
THREAD_NAME_LIMIT = 100
LOBBY_CLOSED = "This lobby was closed. `/new` opens another."
JOINED = "You have a seat in the rematch. Its lobby is further down."
SEAT_CHANGED = "Done. The lobby shows it."
NOTHING_CHANGED = "Nothing has changed."
RESIGNED = "You have resigned. You can go on watching."
ENDED = "The game has ended."
VOTED = "Your vote is in. The game ends when the others agree."
CONFIRM_RESIGN = (
    "### Resign?\n"
    f"You take the lowest rank still open, and a {cpu(SUBSTITUTE)} plays your seat to the end. "
    "You cannot come back to it."
)
CONFIRM_END = "### End this game?\nIt ends for everyone, with no winner. That cannot be undone."
CONFIRM_CLOSE = "### Close this lobby?\nEveryone in it loses their seat."
CONFIRM_VOTE = (
    "### Ask to end this game?\n"
    "It ends with no winner once everyone still playing agrees. To leave alone, use `/resign`."
)
RESTORED = (
    "⏪ I was restored from a backup, so any moves made since then are undone. "
    "Play on from the board below."
)
REOPENED = (
    "⏪ I was restored from a backup, so this game is open again. Its seed has been shown, and "
    "anyone could work out the coming dice. Play on from the board below, or `/abandon` it."
)


def entrant(each: Entrant) -> str:
    return f"{each.name} ({cpu(each.cpu)})" if each.cpu else each.name


def lobby_heading(game: TableView) -> str:
    options = game.table.options.limited_to(game.map.round_limit)
    return f"## Marchlands: {escape(game.map.name)}\n{variants.goal(options)}"


def lobby_lines(game: TableView) -> list[str]:
    table = game.table
    seated = _seat_lines(game)
    if asked := invited(game):
        seated.append(f"-# Invited: {_mentions(asked)}")
    return [
        *seated,
        "",
        _how_to_start(game),
        *(f"⚙️ {each}" for each in variants.in_short(table.options)),
        clocks.setting(table) + {True: " Hints on.", False: " Hints off.", None: ""}[table.hints],
        f"-# {map_size(game.map)} · {table.options.rules} rules · "
        f"{table.options.setup} setup: {SETUPS[table.options.setup]}",
    ]


def _seat_lines(game: TableView) -> list[str]:
    """Lists the seats by team, with each open seat in the team that lacks a player."""
    table, teams = game.table, game.table.options.teams
    placed = places(table) if teams else table.entrants
    per_side = teams.seats // teams.number if teams else table.size
    free, lines = table.size - len(table.entrants), list[str]()
    for start in range(0, teams.seats if teams else table.size, per_side):
        seated = [each for each in placed[start : start + per_side] if each]
        side = [f"{'🤖' if each.cpu else '👤'} **{escape(entrant(each))}**" for each in seated]
        if open_seats := min(free, per_side - len(seated)):
            side.append(f"🪑 {count(open_seats, 'open seat')}")
            free -= open_seats
        lines += ["-# against", *side] if lines and side else side
    return lines


def _how_to_start(game: TableView) -> str:
    table, host = game.table, escape(game.table.host_name)
    who = host if host_is_seated(game) else f"{host} or anyone seated"
    least = table.options.teams.seats if table.options.teams else MIN_SEATS
    if len(table.entrants) >= table.size:
        return f"The table is full. {who} can start the game."
    when = "" if len(table.entrants) >= least else f" once {least} seats are taken"
    return f"Tap **Join** to play. {who} can add CPUs, and can start the game{when}."


def _mentions(users: Sequence[int]) -> str:
    return listing(f"<@{user}>" for user in users)


def invitation(game: TableView, users: Sequence[int]) -> str:
    return (
        f"{_mentions(users)}, **{escape(game.table.host_name)}** asks for a rematch on "
        f"{escape(game.map.name)}. Tap **Join** in the lobby to play."
    )


def thread_name(host: str, map_name: str) -> str:
    return clip(f"{host}'s game: {map_name}", THREAD_NAME_LIMIT)


def opened_in_thread(game: TableView) -> str:
    host = escape(game.table.host_name)
    return f"**{host}** opened a game of Marchlands in <#{game.channel_id}>. Tap **Join** there."


def seat_heading(each: Entrant) -> str:
    return f"### {escape(entrant(each))}\nAn opened seat is free for anyone to join."


def opening(game: TableView) -> str:
    """The message that opens a game. It is short, to keep the first map in sight."""
    view, seconds = game.view(), game.table.turn_seconds
    names, seats = Names(view), range(len(view.seats))
    sides = (listing(map(names.seat, side)) for side in dict.fromkeys(map(view.team_of, seats)))
    cpus = (
        f"{listing(names.seat(each) for each in seats if view.seats[each].cpu is level)}: "
        f"{cpu(level)}."
        for level in dict.fromkeys(each.cpu for each in view.seats)
        if level
    )
    lines = (
        f"**Marchlands: {escape(game.map.name)}** has begun.",
        f"{' against '.join(sides)}." if view.options.teams else "",
        "This game is rated." if game.table.rated else "",
        f"{times.turn_length(seconds)}. `/notify` sets how you are pinged." if seconds else "",
        *(f"-# {each}" for each in cpus),
        f"-# Proof of fair dice: {short_hash(game, game.seed_hash)}. See `/rules`.",
    )
    return "\n".join(filter(None, lines))


def knocked_out(view: View, user_id: int | None, by: Seat | None) -> str:
    then = "You can go on watching."
    if view.winner is not None:
        then = f"The game is over. {board.who_wins(view, view.winner)}."
    return f"<@{user_id}>, {Names(view).seat(by)} took your last territory, so you are out. {then}"


def game_over(view: View, users: Sequence[int]) -> str:
    if view.winner is None:
        return f"{_mentions(users)}, the game is over, with no winner."
    return f"{_mentions(users)}, the game is over. {board.who_wins(view, view.winner)}."


def resigned(view: View, seat: Seat) -> str:
    return f"{Names(view).actor(seat)} resigned. A {cpu(SUBSTITUTE)} plays the seat on."


def end_vote(
    view: View, seat: Seat, waiting_for: Sequence[Seat], stalled_at: float | None = None
) -> str:
    names = Names(view)
    others = listing(map(names.seat, waiting_for))
    without = (
        f" If {names.seat(view.seat)} has not moved by {times.date(stalled_at)}, "
        "the others can then end it alone."
        if stalled_at
        else ""
    )
    return f"{names.actor(seat)} asks to end the game with no winner." + (
        f" Still to agree: {others}.{without}\n"
        "-# To play on, ignore this. It lapses after the next round."
        if others
        else ""
    )


def exported(game: TableView) -> str:
    if game.is_open:
        return "The record so far. Drawn cards and the seed stay secret until the game is over."
    return "The full record, with every card and the seed."
