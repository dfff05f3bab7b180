"""A game's highlights, dice and replay, and news for those who follow it."""

from collections.abc import Mapping, Sequence

from bot.tables.model.table import Entrant
from bot.tables.rules.results import Rank, numbered_ranks
from bot.tables.view import TableView
from bot.words import board, fair_play
from bot.words.constants import translate_constants
from bot.words.personal import link, short_hash
from bot.words.plain import (
    Names,
    cpu,
    escape,
    joined,
    listing,
    number,
    percent,
)
from engine.board import NEUTRAL, Seat
from engine.events import Victory
from engine.record import DiceTally, Highlights, Luck, Standing
from engine.translation import N_, _, ngettext, pgettext
from engine.view import View
from maps.translated import translated

UNUSUAL = 0.05
DICE_HEADING = N_("### The dice")
DICE_NOTE = N_(
    "-# Every roll follows from a seed that was fixed before the first move. "
    "Once the game has ended, `marchlands verify` checks its record against that."
)
ONLY_DICE_SEEN = N_("-# Under fog, only the rolls that you saw are counted.")
NO_DICE = N_("No die has been rolled where you could see it.")
FOLLOWING = N_(
    "You follow this game: its knock-outs and its result will come by DM, if yours are open "
    "and `/notify` is not set to None."
)
NOT_FOLLOWING = N_("You no longer follow this game.")


def highlights(view: View, found: Highlights) -> list[str]:
    names, lines = Names(view), []
    if big := found.biggest:
        battle = (
            _(
                "⚔️ **Biggest battle:** {attacker}'s {armies} against {defenders} "
                "in neutral {territory}, in round {round}."
            )
            if big.defender == NEUTRAL
            else _(
                "⚔️ **Biggest battle:** {attacker}'s {armies} against {defender}'s {defenders} "
                "for {territory}, in round {round}."
            )
        ).format(
            attacker=names.seat(big.attacker),
            armies=big.armies,
            defender=names.seat(big.defender),
            defenders=big.defenders,
            territory=names.territory(big.target),
            round=big.round,
        )
        fell = big.lost_in_all
        result = (
            ngettext(
                "{count} army fell, and it was taken.",
                "{count} armies fell, and it was taken.",
                fell,
            )
            if big.won
            else ngettext(
                "{count} army fell, and it held.", "{count} armies fell, and it held.", fell
            )
        )
        lines.append(joined(battle, result.format(count=fell)))
    if luck := found.luckiest:
        lines.append(
            _(
                "🍀 **Luckiest win:** {name} took {territory} with {armies} against {defenders}, "
                "a chance of {chance}."
            ).format(
                name=names.seat(luck.attacker),
                territory=names.territory(luck.target),
                armies=luck.armies,
                defenders=luck.defenders,
                chance=percent(luck.chance),
            )
        )
    return lines


def ranking(game: TableView, notes: Mapping[Seat, str]) -> list[str]:
    view = game.view()
    levels = {seat: cpu(each.cpu) for seat, each in enumerate(view.seats) if each.cpu}
    names, notes = (
        Names(view),
        levels | dict.fromkeys(view.resigned, board.resigned_note()) | dict(notes),
    )

    def named(seat: Seat) -> str:
        return f"{names.actor(seat)} ({notes[seat]})" if seat in notes else names.actor(seat)

    def who(rank: Rank) -> str:
        if isinstance(rank, Entrant):
            note = (
                # Translators: said of a player who left the game.
                pgettext("seat note", "removed") if rank.removed else pgettext("seat note", "left")
            )
            return f"**{escape(rank.name)}** ({note})"
        return listing(map(named, rank))

    by_number: dict[int, list[str]] = {}
    for at, rank in numbered_ranks(game):
        by_number.setdefault(at + 1, []).append(who(rank))
    # One line for those who are level, since Discord would renumber two.
    lines = [f"{at}. {fair_play.level(*level)}" for at, level in by_number.items()]
    return [*lines, board.RESIGNED_RANK] if board.is_won_for_a_leaver(view) else lines


def rating_changes(game: TableView, changes: Mapping[int, int]) -> list[str]:
    everyone = (*game.table.entrants, *game.table.former)
    told = [
        f"{escape(each.name)} {signed(changes[each.user_id])}"
        for each in everyone
        if each.user_id is not None and each.user_id in changes
    ]
    return [f"-# 📈 `/leaderboard`: {', '.join(told)}"] if told else []


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def short_proof(game: TableView, digest: str) -> str:
    return _("-# Seed `{seed}`\n-# Digest {digest}. **Dice** has the record.").format(
        seed=game.revealed_seed, digest=short_hash(game, digest)
    )


def proof(seed: str, digest: str) -> str:
    return _(
        "-# The dice came from the seed `{seed}`, whose SHA-256 was posted at the start. "
        "The file is the whole game, with the digest `{digest}`."
    ).format(seed=seed, digest=digest)


def chart_alt(view: View, standings: Sequence[Standing]) -> str:
    names = Names(view, markdown=False)
    peaks = (
        f"{names.seat(seat)} {max(each.territories[seat] for each in standings)}"
        for seat in range(len(view.seats))
    )
    return _("Chart of territories and armies by round. Most territories held: {peaks}.").format(
        peaks=listing(peaks)
    )


def luck(view: View, found: Luck) -> str:
    tally, who = found.tally, Names(view).seat(found.tally.seat)
    if abs(tally.saved) < 1:
        return _("Everyone has lost about as many armies as fair dice would cost them.")
    armies = round(abs(tally.saved))
    lost = (
        ngettext(
            "{name} has lost {count} army fewer than expected.",
            "{name} has lost {count} armies fewer than expected.",
            armies,
        )
        if found.lucky
        else ngettext(
            "{name} has lost {count} army more than expected.",
            "{name} has lost {count} armies more than expected.",
            armies,
        )
    )
    if found.chance < UNUSUAL:
        verdict = _(
            "That is rare, though fair dice treat someone that well or badly in {chance} of games."
        )
    elif found.chance < 0.9:
        verdict = _(
            "That is ordinary: fair dice treat someone that well or badly in {chance} of games."
        )
    else:
        verdict = _("That is ordinary: fair dice treat someone that well or badly in most games.")
    return joined(lost.format(name=who, count=armies), verdict.format(chance=percent(found.chance)))


def dice_alt(view: View, tallies: Sequence[DiceTally]) -> str:
    names = Names(view, markdown=False)
    told = (
        # Translators: {lost} and {expected} are numbers of armies.
        ngettext(
            "{name}: {count} die, lost {lost}, expected {expected}.",
            "{name}: {count} dice, lost {lost}, expected {expected}.",
            each.dice,
        ).format(
            name=names.seat(each.seat),
            count=each.dice,
            lost=each.lost,
            expected=number(each.expected, 1),
        )
        for each in tallies
    )
    return joined(_("Each player's dice."), *told)


def replay_heading(game: TableView) -> str:
    rounds = game.view().round
    said = (
        ngettext("### {map}: {count} round so far", "### {map}: {count} rounds so far", rounds)
        if game.is_open
        else ngettext("### {map}: {count} round", "### {map}: {count} rounds", rounds)
    )
    return said.format(map=escape(translated(game.map).name), count=rounds)


def replay_alt(game: TableView) -> str:
    return _("Time-lapse of the game on {map}, turn by turn.").format(map=translated(game.map).name)


def step_heading(number: int, last: int, view: View) -> str:
    if not number:
        return _("### Before the first turn")
    return _("### Round {round}, turn {turn} of {turns}").format(
        round=view.round, turn=number, turns=last
    )


def knocked_out(game: TableView, out: int, by: int | None) -> str:
    names = Names(game.view())
    return _("{name} knocked out {loser} in {channel}").format(
        name=names.seat(by), loser=names.actor(out), channel=link(game)
    )


def outcome(game: TableView) -> str:
    view = game.view()
    if view.winner is None:
        return _("The game has ended with no winner.")
    return board.victory(view, view.winner, game.table.victory or Victory.WORLD)


def ended(game: TableView) -> str:
    return f"{outcome(game)} {link(game)}"


translate_constants(__name__)
