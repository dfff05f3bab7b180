"""A cup's live message, its notices and its rules."""

from collections.abc import Iterable, Sequence

from bot.cups import games, progress
from bot.cups.model import (
    MOST_PLAYERS,
    Cause,
    Cup,
    Format,
    Holdup,
    Match,
    News,
    Notice,
    Outcome,
    Person,
    Stage,
)
from bot.cups.pairing import DUEL
from bot.cups.standings import standings
from bot.words import cup_games, fair_play, threads, times, variants
from bot.words.plain import clip, commas, escape, joined, listing
from bot.words.refusals import PERMISSIONS
from bot.words.table import THREAD_NAME_LIMIT
from engine.translation import _, catalogue, ngettext
from maps.translated import name_in

NAME_LIMIT = 40
GAMES_LISTED = 8
NAMES_IN_ALT = 16
NAME_IN_SIGN_UP = 20
"""So that 64 names fit a message, even if every letter needs escaping."""


def format_name(kind: Format) -> str:
    return {
        Format.KNOCKOUT: _("Knock-out"),
        Format.ROUND_ROBIN: _("Round robin"),
        # Translators: the Swiss system for tournaments.
        Format.SWISS: _("Swiss"),
    }[kind]


def stage(cup: Cup, match: Match) -> str:
    return cup_games.stage(games.label(cup, match))


def thread_name(cup: Cup, match: Match) -> str:
    """The players go first, since a phone shows only the start of a name."""
    rest = f" · {stage(cup, match)} · {cup.name}"
    players = threads.versus([cup.players[seed].name] for seed in match.players)
    room = max(NAME_LIMIT, THREAD_NAME_LIMIT - len(rest))
    return clip(clip(players, room) + rest, THREAD_NAME_LIMIT)


def heading(cup: Cup) -> str:
    seats = cup.rules.seats
    # Translators: this and the next stand in a list of facts about a cup.
    size = _("duels") if seats == DUEL else _("tables of up to {seats}").format(seats=seats)
    map_name = name_in(catalogue.get(), cup.map_id, cup.map_name)
    facts = format_name(cup.rules.format), size, escape(map_name)
    clock = times.turn_length(cup.rules.turn_seconds)
    return f"## 🏆 {escape(cup.name)}\n-# {' · '.join((*facts, clock))}"


def sign_up(cup: Cup) -> list[str]:
    count = len(cup.players)
    names = commas(escape(clip(each.name, NAME_IN_SIGN_UP)) for each in cup.players)
    signed = ngettext(
        "**{count} player** of at most {most}: {names}",
        "**{count} players** of at most {most}: {names}",
        count,
    ).format(count=count, most=MOST_PLAYERS, names=names)
    return [
        _in_short(cup),
        *(f"⚙️ {each}" for each in variants.in_short(cup.rules.options)),
        *filter(None, [fair_play.missed_turns_in_lobby(cup.rules.missed_turns)]),
        _("🤝 Its games are friendlies, and not rated.")
        if cup.rules.friendly
        else _("📈 Its games are rated: they count on the `/leaderboard`."),
        "",
        _("Tap **Join** to enter. {organiser} taps **Start** when everyone is in.").format(
            organiser=escape(cup.organiser.name)
        ),
        signed if count else _("Nobody has joined yet."),
    ]


def status(cup: Cup) -> list[str]:
    """What goes under the picture."""
    if cup.stage is Stage.CANCELLED:
        return [_("This cup was cancelled.")]
    if cup.stage is Stage.FINISHED:
        return [f"### {_winner(cup)}", *_tie_break(cup)]
    live = cup.live_matches()
    playing = [each for each in live if each.game_id]
    count, waiting = len(playing), len(live) - len(playing)
    lines = [held_up(cup.holdup)] if cup.holdup else []
    if playing:
        said = ngettext("🟢 **{count} game** is on:", "🟢 **{count} games** are on:", count)
        lines += [said.format(count=count), *(_link(each) for each in playing[:GAMES_LISTED])]
    if count > GAMES_LISTED:
        lines.append(_("-# The others are among this channel's threads. **My games** finds yours."))
    if waiting:
        said = ngettext(
            "{count} game is waiting for its thread.",
            "{count} games are waiting for their threads.",
            waiting,
        )
        lines.append(said.format(count=waiting))
    byes = [m.players[0] for m in cup.matches if m.is_bye and m.round == cup.round]
    if byes and cup.rules.format is not Format.KNOCKOUT:
        lines.append(_("-# {name} has a bye in this round.").format(name=_names(cup, byes)))
    return lines


def caption(cup: Cup, names: Sequence[str]) -> str:
    """For the picture. `names` are by seed."""
    if cup.stage is Stage.RUNNING and cup.rules.format is not Format.KNOCKOUT:
        return _("Round {round} of {rounds}").format(round=cup.round, rounds=cup.rounds)
    if cup.winner is not None:
        return _("Won by {name}").format(name=names[cup.winner])
    if cup.stage is Stage.CANCELLED:
        # Translators: said of a cup.
        return _("Cancelled")
    count = len(_still_in(cup))
    return ngettext("{count} player left", "{count} players left", count).format(count=count)


def table_heads(cup: Cup) -> list[str]:
    """Over the points and the two tie-breaks, in the order in which they count."""
    # Translators: column headings, of about ten letters at most.
    points, ahead, strength = _("Points"), _("Head to head"), _("Strength")
    is_swiss = cup.rules.format is Format.SWISS
    return [points, strength, ahead] if is_swiss else [points, ahead, strength]


def alt_text(cup: Cup) -> str:
    if cup.rules.format is Format.KNOCKOUT:
        names = listing((cup.players[seed].name for seed in _still_in(cup)), most=NAMES_IN_ALT)
        shown = _("The bracket of {cup}.").format(cup=cup.name)
        if cup.is_open:
            return joined(shown, _("Still in: {names}.").format(names=names))
        rest = ""
    else:
        rows = (f"{cup.players[each.seed].name} {each.points}" for each in standings(cup))
        shown = _("The table of {cup}.").format(cup=cup.name)
        rest = _("Points: {rows}.").format(rows=listing(rows, most=NAMES_IN_ALT))
    return joined(shown, f"{caption(cup, [each.name for each in cup.players])}.", rest)


def rules(cup: Cup) -> list[str]:
    misses = cup.rules.missed_turns
    return [
        f"### {escape(cup.name)}",
        _in_short(cup),
        _(
            "**Seeding.** Players are seeded by their rating on this server, and then by who "
            "joined first."
        ),
        _ranking_rule(cup.rules.format),
        _(
            "**Games.** Each starts by itself, in a thread of its own, and its players are "
            "pinged. {goal}"
        ).format(goal=variants.goal(cup.rules.options)),
        ngettext(
            "**No-shows.** You have {time} for a turn. Miss {count} turn, or resign, and you lose "
            "the game.",
            "**No-shows.** You have {time} for a turn. Miss {count} turns, or resign, and you lose "
            "the game.",
            misses,
        ).format(time=times.length(cup.rules.turn_seconds), count=misses),
        *([] if cup.rules.format is Format.KNOCKOUT else [cup_games.no_show_rule()]),
        _("**Cut short.** A game that is abandoned, or whose thread is deleted, is replayed once."),
        _(
            "**The organiser**, {organiser}, and moderators can use `/cup drop`, `/cup restart`, "
            "`/award` and `/cup cancel`. Each is announced in the cup's channel."
        ).format(organiser=escape(cup.organiser.name)),
    ]


def listed(cups: Sequence[Cup]) -> list[str]:
    """Open cups, for `/lobbies` and `/games`."""
    lines = []
    for cup in cups:
        link = f"https://discord.com/channels/{cup.guild_id}/{cup.channel_id}"
        now = _("The sign-up is open") if cup.stage is Stage.SIGN_UP else caption(cup, [])
        facts = f"{format_name(cup.rules.format)} · {now}"
        lines.append(f"🏆 **{escape(cup.name)}** · {link}\n-# {facts}")
    return [_("### Cups ({count})").format(count=len(cups)), *lines] if cups else []


def own_games(cup: Cup, user_id: int) -> list[str]:
    """Where the user stands, and their games, latest first."""
    seed = cup.seed_of(user_id)
    if seed is None:
        return [_("You are not in this cup, but you can watch any game in its thread.")]
    if cup.stage is Stage.SIGN_UP:
        return [_("You are in. You will be pinged when your first game begins.")]
    matches = cup.matches_of(seed)
    if cup.players[seed].has_left:
        now = _("You are no longer in this cup.")
    elif cup.is_out(seed):
        now = _("You are out of this cup.")
    elif cup.is_open and not any(each.is_live for each in matches):
        now = _("You have no game now. You will be pinged if another begins.")
    else:
        now = ""
    lines = (f"**{stage(cup, each)}** · {_own_game(cup, each, seed)}" for each in matches[::-1])
    # Translators: their rank in the draw, from 1.
    return [joined(_("You are seed {seed}.").format(seed=seed + 1), now), *lines]


def notice(cup: Cup, due: Notice) -> str:
    match = None if due.match is None else cup.matches[due.match]
    facts = {
        "cup": escape(cup.name),
        "organiser": escape(due.by.name) if due.by else "",
        "player": _mention(due.about) if due.about else "",
        "players": _names(cup, match.players) if match else "",
    }
    match due.news:
        case News.STARTED:
            said = _("**{organiser}** has started **{cup}**. Each game gets a thread of its own.")
        case News.ROUND:
            said = _("Round {round} of **{cup}** begins.")
        case News.LEFT:
            said = _("{player} has left **{cup}**.")
        case News.DROPPED:
            said = _("**{organiser}** has dropped {player} from **{cup}**.")
        case News.VANISHED:
            said = _("{player} is out of **{cup}**, after two games in a row without a move.")
        case News.RESTARTED:
            said = _("**{organiser}** has restarted the game between {players} in **{cup}**.")
        case News.REPLAYED:
            said = _("The game between {players} in **{cup}** was cut short, and is played again.")
        case News.AWARDED:
            said = _("**{organiser}** has awarded the game between {players} to {player}.")
        case News.CANCELLED:
            said = _("**{organiser}** has cancelled **{cup}**.")
        case News.EXPIRED:
            said = _("**{cup}** is cancelled, since nothing has happened in it for {time}.")
        case News.WON:
            return _winner(cup, mention=True)
        case News.HELD_UP:
            return f"{facts['player']} {held_up(cup.holdup)}" if cup.holdup else ""
    return said.format(round=match and match.round, time=times.length(progress.IDLE_LIFE), **facts)


def held_up(holdup: Holdup) -> str:
    cause = {
        Cause.PERMISSIONS: _(
            "I cannot open the cup's games without {permissions} in this channel. Ask an admin "
            "to allow it."
        ),
        Cause.TOO_MANY_THREADS: _(
            "I cannot open the cup's games: this server has as many active threads as Discord "
            "allows. Ask a moderator to close some."
        ),
        Cause.SERVER_FULL: _(
            "I cannot open the cup's games until some of this server's other games have ended."
        ),
        Cause.DISCORD: _("Discord keeps failing to make threads for the cup's games."),
    }[holdup.cause].format(permissions=listing(f"**{PERMISSIONS[p]}**" for p in holdup.missing))
    again = _("No clock runs for them. I keep trying, and `/cup show` tries at once.")
    return f"⚠️ {joined(cause, again)}"


def _in_short(cup: Cup) -> str:
    if cup.rules.format is Format.KNOCKOUT:
        return _("Only the winner of each game goes on, until one is left.")
    if cup.rules.format is Format.ROUND_ROBIN:
        return _("Everyone meets everyone. A win is a point, and the most points win the cup.")
    return _(
        "Everyone plays a few rounds, against others who have done as well. A win is a point, "
        "and the most points win the cup."
    )


def _ranking_rule(kind: Format) -> str:
    if kind is Format.KNOCKOUT:
        return _(
            "**The bracket.** The best seeds get any byes or smaller tables, and meet each other "
            "last. If nobody turns up, or a game is drawn, the better seed goes on."
        )
    if kind is Format.ROUND_ROBIN:
        return _(
            "**Ties** on points are broken by **head to head** (wins against those who are "
            "level), then by **strength** (the points of everyone you beat), then by seeding."
        )
    return _(
        "**Ties** on points are broken by **strength** (the points of everyone you met), then by "
        "**head to head** (wins against those who are level), then by seeding. A bye is a point."
    )


def _winner(cup: Cup, *, mention: bool = False) -> str:
    if cup.winner is None:
        return _("**{cup}** is over, with no winner.").format(cup=escape(cup.name))
    winner = cup.players[cup.winner]
    name = _mention(winner) if mention else escape(winner.name)
    return _("👑 {name} wins **{cup}**!").format(name=name, cup=escape(cup.name))


def _tie_break(cup: Cup) -> list[str]:
    """Says why the winner won, if it was not by play alone."""
    if cup.winner is None:
        return []
    if cup.rules.format is Format.KNOCKOUT:
        result = cup.matches[-1].result
        by_seeding = result is not None and result.winner is None
        return [_("Nobody won the final, so the seeding decided.")] if by_seeding else []
    first, second, *_others = standings(cup)
    is_level = first.points == second.points and not cup.players[second.seed].has_left
    return [_ranking_rule(cup.rules.format)] if is_level else []


def _own_game(cup: Cup, match: Match, seed: int) -> str:
    result, rivals = match.result, _names(cup, [each for each in match.players if each != seed])
    if result is None and not cup.is_open:
        said = _("Your game against {rivals} was called off.")
    elif result is None and match.game_id:
        said = _("You are playing {rivals}.")
    elif result is None:
        said = _("Your game against {rivals} is waiting for its thread.")
    elif result.outcome is Outcome.BYE:
        said = _("You had a bye.")
    elif result.winner == seed and result.outcome is Outcome.WALKOVER:
        said = _("You got a walkover against {rivals}.")
    elif result.winner == seed:
        said = _("You beat {rivals}.")
    elif result.winner is None:
        said = _("Nobody won your game against {rivals}.")
    else:
        said, rivals = _("You lost to {rivals}."), _names(cup, [result.winner])
    return joined(said.format(rivals=rivals), _link(match) if match.game_id else "")


def _still_in(cup: Cup) -> list[int]:
    return [seed for seed in range(len(cup.players)) if not cup.is_out(seed)]


def _link(match: Match) -> str:
    return f"<#{match.thread_id}>"


def _names(cup: Cup, seeds: Iterable[int]) -> str:
    return listing(escape(cup.players[seed].name) for seed in seeds)


def _mention(person: Person) -> str:
    return f"<@{person.user_id}>" if person.user_id else escape(person.name)
