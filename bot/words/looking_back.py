"""A game's highlights, dice and replay, and news for those who follow it."""

from collections.abc import Mapping, Sequence

from bot.tables.model.table import Entrant
from bot.tables.rules.results import Rank, ranks
from bot.tables.view import TableView
from bot.words import board
from bot.words.personal import link, short_hash
from bot.words.plain import Names, count, cpu, escape, listing, percent
from engine.board import Seat
from engine.events import Victory
from engine.record import DiceTally, Highlights, Luck, Standing
from engine.view import View

UNUSUAL = 0.05
DICE_HEADING = "### The dice"
DICE_NOTE = (
    "-# Every roll follows from a seed that was fixed before the first move. "
    "Once the game has ended, `marchlands verify` checks its record against that."
)
ONLY_DICE_SEEN = "-# Under fog, only the rolls that you saw are counted."
NO_DICE = "No die has been rolled where you could see it."
FOLLOWING = (
    "You follow this game: its knock-outs and its result will come by DM, if yours are open "
    "and `/notify` is not set to None."
)
NOT_FOLLOWING = "You no longer follow this game."


def highlights(view: View, found: Highlights) -> list[str]:
    names, lines = Names(view), []
    if big := found.biggest:
        lines.append(
            f"⚔️ **Biggest battle:** {names.seat(big.attacker)}'s {big.armies} against "
            f"{names.seat(big.defender)}'s {big.defenders} for {names.territory(big.target)}, in "
            f"round {big.round}. {count(big.lost_in_all, 'army')} fell, and it "
            f"{'was taken' if big.won else 'held'}."
        )
    if luck := found.luckiest:
        lines.append(
            f"🍀 **Luckiest win:** {names.seat(luck.attacker)} took {names.territory(luck.target)} "
            f"with {luck.armies} against {luck.defenders}, a chance of {percent(luck.chance)}."
        )
    return lines


def ranking(game: TableView, notes: Mapping[Seat, str]) -> list[str]:
    view = game.view()
    levels = {seat: cpu(each.cpu) for seat, each in enumerate(view.seats) if each.cpu}
    names, notes = Names(view), levels | dict.fromkeys(view.resigned, "resigned") | dict(notes)

    def named(seat: Seat) -> str:
        return f"{names.actor(seat)} ({notes[seat]})" if seat in notes else names.actor(seat)

    def who(rank: Rank) -> str:
        if isinstance(rank, Entrant):
            return f"**{escape(rank.name)}** ({'removed' if rank.removed else 'left'})"
        return listing(map(named, rank))

    lines = [f"{number}. {who(rank)}" for number, rank in enumerate(ranks(game), start=1)]
    return [*lines, board.RESIGNED_RANK] if view.winner in view.resigned else lines


def rating_changes(game: TableView, changes: Mapping[int, int]) -> list[str]:
    everyone = (*game.table.entrants, *game.table.former)
    told = [
        f"{escape(each.name)} {changes[each.user_id]:+}".replace(" -", " −")
        for each in everyone
        if each.user_id is not None and each.user_id in changes
    ]
    return [f"-# 📈 `/leaderboard`: {', '.join(told)}"] if told else []


def short_proof(game: TableView, digest: str) -> str:
    return (
        f"-# Seed `{game.revealed_seed}`\n"
        f"-# Digest {short_hash(game, digest)}. **Dice** has the record."
    )


def proof(seed: str, digest: str) -> str:
    return (
        f"-# The dice came from the seed `{seed}`, whose SHA-256 was posted at the start. "
        f"The file is the whole game, with the digest `{digest}`."
    )


def chart_alt(view: View, standings: Sequence[Standing]) -> str:
    names = Names(view, markdown=False)
    peaks = (
        f"{names.seat(seat)} {max(each.territories[seat] for each in standings)}"
        for seat in range(len(view.seats))
    )
    return f"Chart of territories and armies by round. Most territories held: {listing(peaks)}."


def luck(view: View, found: Luck) -> str:
    tally, who = found.tally, Names(view).seat(found.tally.seat)
    if abs(tally.saved) < 1:
        return "Everyone has lost about as many armies as fair dice would cost them."
    how = f"{count(round(abs(tally.saved)), 'army')} {'fewer' if found.lucky else 'more'}"
    verdict = "rare, though" if found.chance < UNUSUAL else "ordinary:"
    return (
        f"{who} has lost {how} than expected, which is {verdict} fair dice treat someone that "
        f"well or badly in {percent(found.chance) + ' of' if found.chance < 0.9 else 'most'} games."
    )


def dice_alt(view: View, tallies: Sequence[DiceTally]) -> str:
    names = Names(view, markdown=False)
    return "Each player's dice. " + " ".join(
        f"{names.seat(each.seat)}: {count(each.dice, 'die')}, lost {each.lost}, "
        f"expected {each.expected:.1f}."
        for each in tallies
    )


def replay_heading(game: TableView) -> str:
    so_far = " so far" if game.is_open else ""
    return f"### {escape(game.map.name)}: {count(game.view().round, 'round')}{so_far}"


def replay_alt(game: TableView) -> str:
    return f"Time-lapse of the game on {game.map.name}, turn by turn."


def step_heading(number: int, last: int, view: View) -> str:
    where = f"Round {view.round}, turn {number} of {last}" if number else "Before the first turn"
    return f"### {where}"


def knocked_out(game: TableView, out: int, by: int | None) -> str:
    names = Names(game.view())
    return f"{names.seat(by)} knocked out {names.actor(out)} in {link(game)}"


def outcome(game: TableView) -> str:
    view = game.view()
    if view.winner is None:
        return "The game has ended with no winner."
    return board.victory(view, view.winner, game.table.victory or Victory.WORLD)


def ended(game: TableView) -> str:
    return f"{outcome(game)} {link(game)}"
