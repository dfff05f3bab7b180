"""Messages about lobbies, and about starting, leaving and ending a game."""

from collections.abc import Sequence
from functools import reduce

from bot.tables.model.table import Entrant
from bot.tables.rules.line_up import invited, places
from bot.tables.rules.lobby import host_is_seated
from bot.tables.view import TableView
from bot.words import board, clocks, fair_play, times, variants
from bot.words.constants import Translated, translate_constants
from bot.words.options import WORDS
from bot.words.personal import short_hash
from bot.words.places import map_size
from bot.words.plain import (
    Names,
    clip,
    cpu,
    escape,
    joined,
    labelled,
    listing,
)
from engine.board import Seat
from engine.options import MIN_SEATS, Setup
from engine.position import SUBSTITUTE
from engine.translation import N_, NP_, Message, _, ngettext
from engine.view import View
from maps.translated import translated

SETUPS = Translated(
    {
        Setup.QUICK: NP_("setup", "territories and armies are dealt, and play starts at once"),
        Setup.DEAL: NP_("setup", "territories are dealt, then you place your armies one by one"),
        Setup.CLAIM: NP_("setup", "you take turns to claim territories, then to place armies"),
    }
)
THREAD_NAME_LIMIT = 100
LOBBY_CLOSED = N_("This lobby was closed. `/new` opens another.")
JOINED = N_("You have a seat in the rematch. Its lobby is further down.")
SEAT_CHANGED = N_("Done. The lobby shows it.")
NOTHING_CHANGED = N_("Nothing has changed.")
RESIGNED = N_("You have resigned. You can go on watching.")
ENDED = N_("The game has ended.")
VOTED = N_("Your vote is in. The game ends when the others agree.")
CONFIRM_RESIGN: str = Message(
    lambda: _(
        "### Resign?\n"
        "You take the lowest rank still open, and a {cpu} plays your seat to the end. "
        "You cannot come back to it."
    ).format(cpu=cpu(SUBSTITUTE))
)
CONFIRM_END = N_("### End this game?\nIt ends for everyone, with no winner. That cannot be undone.")
CONFIRM_CLOSE = N_("### Close this lobby?\nEveryone in it loses their seat.")
CONFIRM_VOTE = N_(
    "### Ask to end this game?\n"
    "It ends with no winner once everyone still playing agrees. To leave alone, use `/resign`."
)
RESTORED = N_(
    "⏪ I was restored from a backup, so any moves made since then are undone. "
    "Play on from the board below."
)
REOPENED = N_(
    "⏪ I was restored from a backup, so this game is open again. Its seed has been shown, and "
    "anyone could work out the coming dice. Play on from the board below, or `/abandon` it."
)


def entrant(each: Entrant) -> str:
    return f"{each.name} ({cpu(each.cpu)})" if each.cpu else each.name


def lobby_heading(game: TableView) -> str:
    options = game.table.options.limited_to(game.map.round_limit)
    title = labelled("Marchlands", escape(translated(game.map).name))
    return f"## {title}\n{variants.goal(options)}"


def lobby_lines(game: TableView) -> list[str]:
    seated = _seat_lines(game)
    if asked := invited(game):
        seated.append(_("-# Invited: {names}").format(names=mentions(asked)))
    closed = [_("🔒 This table is closed: nobody else can join or take over a seat.")]
    return [
        *seated,
        "",
        _how_to_start(game),
        *(closed if game.table.closed else ()),
        *lobby_terms(game),
    ]


def lobby_terms(game: TableView) -> list[str]:
    table, options = game.table, game.table.options
    # Translators: {size} is such as "42 territories in 6 regions", {how} a text marked "setup".
    summary = _("-# {size} · {rules} rules · {setup} setup: {how}").format(
        size=map_size(game.map),
        rules=WORDS["rules"].short(options.rules),
        setup=WORDS["setup"].short(options.setup),
        how=SETUPS[options.setup],
    )
    return [
        *(f"⚙️ {each}" for each in variants.in_short(options)),
        joined(
            clocks.setting(table),
            {True: _("Hints on."), False: _("Hints off."), None: ""}[table.hints],
        ),
        fair_play.rated_in_lobby(game),
        summary,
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
            side.append(
                ngettext("🪑 {count} open seat", "🪑 {count} open seats", open_seats).format(
                    count=open_seats
                )
            )
            free -= open_seats
        # Translators: between two teams.
        lines += [_("-# against"), *side] if lines and side else side
    return lines


def _how_to_start(game: TableView) -> str:
    table, alone = game.table, host_is_seated(game)
    least = table.options.teams.seats if table.options.teams else MIN_SEATS
    if table.closed and not invited(game):
        said = _("{host} can add CPUs, start the game, or open the table to others.")
    elif len(table.entrants) >= table.size:
        said = (
            _("The table is full. {host} can start the game.")
            if alone
            else _("The table is full. {host} or anyone seated can start the game.")
        )
    elif len(table.entrants) >= least:
        said = (
            _("Tap **Join** to play. {host} can add CPUs, and can start the game.")
            if alone
            else _(
                "Tap **Join** to play. {host} or anyone seated can add CPUs, "
                "and can start the game."
            )
        )
    elif alone:
        said = ngettext(
            "Tap **Join** to play. {host} can add CPUs, "
            "and can start the game once {count} seat is taken.",
            "Tap **Join** to play. {host} can add CPUs, "
            "and can start the game once {count} seats are taken.",
            least,
        )
    else:
        said = ngettext(
            "Tap **Join** to play. {host} or anyone seated can add CPUs, "
            "and can start the game once {count} seat is taken.",
            "Tap **Join** to play. {host} or anyone seated can add CPUs, "
            "and can start the game once {count} seats are taken.",
            least,
        )
    return said.format(host=escape(table.host_name), count=least)


def mentions(users: Sequence[int]) -> str:
    return listing(f"<@{user}>" for user in users)


def invitation(game: TableView, users: Sequence[int]) -> str:
    return _(
        "{names}, **{host}** asks for a rematch on {map}. Tap **Join** in the lobby to play."
    ).format(
        names=mentions(users),
        host=escape(game.table.host_name),
        map=escape(translated(game.map).name),
    )


def thread_name(host: str, map_name: str) -> str:
    return clip(_("{host}'s game: {map}").format(host=host, map=map_name), THREAD_NAME_LIMIT)


def opened_in_thread(game: TableView) -> str:
    return _("**{host}** opened a game of Marchlands in {channel}. Tap **Join** there.").format(
        host=escape(game.table.host_name), channel=f"<#{game.channel_id}>"
    )


def seat_heading(each: Entrant) -> str:
    return _("### {name}\nAn opened seat is free for anyone to join.").format(
        name=escape(entrant(each))
    )


def _against(side: str, other: str) -> str:
    return _("{side} against {other}").format(side=side, other=other)


def opening(game: TableView) -> str:
    """The message that opens a game. It is short, to keep the first map in sight."""
    view, seconds = game.view(), game.table.turn_seconds
    names, seats = Names(view), range(len(view.seats))
    sides = (listing(map(names.seat, side)) for side in dict.fromkeys(map(view.team_of, seats)))
    cpus = (
        labelled(
            listing(names.seat(each) for each in seats if view.seats[each].cpu is level),
            f"{cpu(level)}.",
        )
        for level in dict.fromkeys(each.cpu for each in view.seats)
        if level
    )
    lines = (
        _("**Marchlands: {map}** has begun.").format(map=escape(translated(game.map).name)),
        f"{reduce(_against, sides)}." if view.options.teams else "",
        variants.neutral_land(view.options),
        _("This game is rated.") if game.table.rated else "",
        _("{length} a turn. `/notify` sets how you are pinged.").format(
            length=times.length(seconds)
        )
        if seconds
        else "",
        *(f"-# {each}" for each in cpus),
        _("-# Proof of fair dice: {hash}. See `/rules`.").format(
            hash=short_hash(game, game.seed_hash)
        ),
    )
    return "\n".join(filter(None, lines))


def knocked_out(view: View, user_id: int | None, by: Seat | None) -> str:
    then = _("You can go on watching.")
    if view.winner is not None:
        then = joined(_("The game is over."), f"{board.who_wins(view, view.winner)}.")
    out = _("{loser}, {name} took your last territory, so you are out.")
    return joined(out.format(loser=f"<@{user_id}>", name=Names(view).seat(by)), then)


def game_over(view: View, users: Sequence[int]) -> str:
    if view.winner is None:
        return _("{names}, the game is over, with no winner.").format(names=mentions(users))
    over = _("{names}, the game is over.").format(names=mentions(users))
    return f"{over} {board.who_wins(view, view.winner)}."


def resigned(view: View, seat: Seat) -> str:
    return _("{name} resigned. A {cpu} plays the seat on.").format(
        name=Names(view).actor(seat), cpu=cpu(SUBSTITUTE)
    )


def end_vote(
    view: View, seat: Seat, waiting_for: Sequence[Seat], stalled_at: float | None = None
) -> str:
    names = Names(view)
    asked = _("{name} asks to end the game with no winner.").format(name=names.actor(seat))
    if not waiting_for:
        return asked
    still = _("Still to agree: {names}.").format(names=listing(map(names.seat, waiting_for)))
    without = (
        _("If {name} has not moved by {date}, the others can then end it alone.").format(
            name=names.seat(view.seat), date=times.date(stalled_at)
        )
        if stalled_at
        else ""
    )
    return "\n".join(
        [
            joined(asked, still, without),
            _("-# To play on, ignore this. It lapses after the next round."),
        ]
    )


def exported(game: TableView) -> str:
    if game.is_open:
        return _("The record so far. Drawn cards and the seed stay secret until the game is over.")
    return _("The full record, with every card and the seed.")


translate_constants(__name__)
