"""The board's prompts, notes and alt text."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.tables.model.table import Speed
from bot.words import labels, variants
from bot.words.clocks import your_turn
from bot.words.plain import Names, clip, count, cpu, listing, percent
from engine.board import Seat
from engine.choices import AttackChoice
from engine.events import Victory
from engine.goals import WINNING_PERCENT
from engine.options import Fortifying, Sets
from engine.position import Phase
from engine.view import View
from render import SEAT_STYLES

PHASES = {
    Phase.CLAIM: "Claim",
    Phase.SETUP: "Setup",
    Phase.REINFORCE: "Reinforce",
    Phase.ATTACK: "Attack",
    Phase.OCCUPY: "Move in",
    Phase.OVER: "Game over",
}
FORTIFYING = "Fortify"
ALT_MAP_NAME_LIMIT = 60
ABANDONED = "## The game was ended early"
RESIGNED_RANK = "-# Whoever resigns keeps that low rank, however well the CPU plays on."
CLOSE_UP_NOTE = "-# Only you see this. The moves you make still reach the channel."
FOG_NOTE = "-# Only you see this. The channel is told nothing of where anyone moves."
SAVED_BUT_NOT_SHOWN = "That is saved, but I could not show the board. Try `/map` in a moment."
SPEED_GUIDE = (
    "### CPU speed\n"
    "**Slow** shows each attack, **Fast** each turn, and **Instant** only the result."
)


def caption(view: View, *, fortifying: bool = False) -> str:
    phase = FORTIFYING if fortifying else PHASES[view.phase]
    if not view.knows_all_of(view.seat) and not view.in_setup:
        phase = "Fog"
    return f"{round_caption(view)} · {phase}" if view.round else phase


def round_caption(view: View) -> str:
    last = f" of {view.options.rounds}" if view.options.rounds else ""
    return f"Round {view.round}{last}" if view.round else PHASES[Phase.SETUP]


def heading(view: View, *, ping: int | None = None, fortifying: bool = False) -> str:
    """Whose turn it is, for a message that has no picture to say so."""
    who = Names(view).actor(view.seat)
    call = f"\n{your_turn(ping)}" if ping else ""
    return f"### {who} · {caption(view, fortifying=fortifying)}{call}"


def victory(view: View, winner: Seat, reason: Victory) -> str:
    how = {
        Victory.WORLD: f"Every territory taken, in round {view.round}.",
        Victory.SHARE: f"{WINNING_PERCENT}% of the territories held, in round {view.round}.",
        Victory.CAPITALS: f"Every capital held, in round {view.round}.",
        Victory.ROUNDS: f"{_lead(view, winner)} after {count(view.round, 'round')}.",
        Victory.CONCEDED: "Everyone still playing conceded.",
    }[reason]
    return f"## 🏆 {who_wins(view, winner)}\n{how}"


def who_wins(view: View, winner: Seat) -> str:
    if view.options.teams:
        team = variants.team(view.options, winner)
        stayed = [seat for seat in view.team_of(winner) if seat not in view.resigned]
        return (
            f"{team} wins: {listing(map(Names(view).actor, stayed))}" if stayed else f"{team} wins"
        )
    stand_in = "The CPU playing for " if winner in (*view.resigned, *view.absent) else ""
    return f"{stand_in}{Names(view).actor(winner)} wins"


def _lead(view: View, winner: Seat) -> str:
    own, rivals = view.team_of(winner), [view.team_of(each) for each in view.enemies_of(winner)]
    level = [team for team in rivals if view.held_by(team) == view.held_by(own)]
    if not level:
        return "The most territories"
    armies = (sum(map(view.armies_of, team)) for team in level)
    tied = sum(map(view.armies_of, own)) in armies
    return f"Level on territories, and {'first in the turn order' if tied else 'ahead on armies'},"


def _played_by(view: View, seat: Seat, notes: Mapping[Seat, str] | None) -> str:
    level = view.seats[seat].cpu
    if notes and seat in notes:
        return f" ({notes[seat]})"
    return f" ({cpu(level)})" if level else " (resigned)" if seat in view.resigned else ""


def standings(view: View, notes: Mapping[Seat, str] | None = None) -> list[str]:
    names, lines = Names(view), []
    for seat in sorted(range(len(view.seats)), key=view.team_of):
        who = names.actor(seat) + _played_by(view, seat, notes)
        told = ["out"] if view.is_out(seat) else _figures(view, seat)
        lines.append(
            "-# " + " · ".join(filter(None, [variants.team(view.options, seat), who, *told]))
        )
    sets = {
        Sets.RISING: _next_set(view),
        Sets.FIXED: f"Sets: {variants.FIXED_SETS}.",
        Sets.NONE: "",
    }[view.options.sets]
    footer = f"{variants.progress(view)} {'' if view.in_setup else sets}".strip()
    return [*lines, f"-# {footer}"] if footer else lines


def _figures(view: View, seat: Seat) -> list[str]:
    figures = []
    if view.knows_all_of(seat):
        figures += [count(view.held_by([seat]), "territory"), count(view.armies_of(seat), "army")]
        if not view.in_setup:
            figures.append(f"+{view.income(seat)} a turn")
    if capitals := sum(view.owner[each] == seat for each in view.capitals):
        figures.append(f"👑 {capitals}")
    if view.in_setup:
        return [*figures, f"{view.reserve[seat]} to place"]
    if view.options.sets is not Sets.NONE:
        figures.append(count(view.hand_size(seat), "card"))
    return figures


def ranking(view: View, notes: Mapping[Seat, str] | None = None) -> list[str]:
    names = Names(view)
    sides = groupby(
        view.ranking(), lambda seat: seat if seat in view.resigned else view.team_of(seat)
    )
    lines = [
        f"{rank}. " + listing(names.actor(seat) + _played_by(view, seat, notes) for seat in side)
        for rank, (_, side) in enumerate(sides, start=1)
    ]
    return [*lines, RESIGNED_RANK] if view.winner in view.resigned else lines


def footnotes(view: View, notes: Mapping[Seat, str] | None = None) -> list[str]:
    """Notes on who is not playing their seat, and on the goal. The picture shows neither."""
    names, notes = Names(view), dict.fromkeys(view.resigned, "resigned") | dict(notes or {})
    absent = " · ".join(
        f"{names.actor(seat)} ({note})" for seat, note in notes.items() if not view.is_out(seat)
    )
    return [f"-# {line}" for line in (absent, variants.progress(view)) if line]


def to_move(view: View, prompt: str) -> str:
    """The line between the map and the controls."""
    return f"{SEAT_STYLES[view.seat].emoji} **{Names(view).seat(view.seat)}'s turn.** {prompt}"


def warning(note: str) -> str:
    return f"⚠️ {note}"


def seat_names(view: View) -> tuple[str, ...]:
    """The names that pictures show, each after its team's letter."""
    teams = view.options.teams
    return tuple(
        f"{variants.TEAM_LETTERS[seat % teams.number]}: {player.name}" if teams else player.name
        for seat, player in enumerate(view.seats)
    )


def claim_prompt() -> str:
    return "Claim an empty territory. A whole region pays extra armies every turn."


def setup_prompt(view: View) -> str:
    return f"Add one army to a territory of yours. You have {view.in_hand} left."


def forced_trade_prompt(view: View) -> str:
    return f"Trade a set first. With {view.hand_size(view.seat)} cards you must."


def place_prompt(view: View, target: str | None) -> str:
    armies = f"You have {count(view.in_hand, 'army')} to place."
    if target is None:
        return f"{armies} Pick a territory."
    return f"{armies} How many on {Names(view).coded(target)}?"


def attack_prompt(view: View, *, possible: bool) -> str:
    if not possible:
        return "No attack is left, so end your turn. An attack takes 2 armies beside an enemy."
    prompt = "Choose an attack, or end your turn."
    if view.options.sets is Sets.NONE:
        return prompt
    card = "You have earned a card." if view.conquered else "Take a territory to earn a card."
    return f"{prompt} {card}"


def aim_prompt(view: View, choice: AttackChoice) -> str:
    """The prompt for a chosen attack. The arrow and the menu already name the territories."""
    prizes = listing(map(Names(view).text, labels.prizes(view, choice)))
    choose = f"Roll once, or Blitz to the end: {percent(choice.chance)} to win"
    return f"{choose}, which {prizes}." if prizes else f"{choose}."


def more_prompt(view: View, source: str, target: str) -> str:
    return (
        f"{Names(view).battle(source, target)}: roll fewer dice, or pick how many armies "
        "stay safe at home. That starts the blitz."
    )


def move_in_prompt(view: View, source: str, target: str) -> str:
    names = Names(view)
    return (
        f"How many move into {names.territory(target)}? "
        f"The rest of the {view.armies[source]} stay in {names.territory(source)}."
    )


def fortify_prompt(view: View, source: str | None, target: str | None) -> str:
    if source is None or target is None:
        joined = "neighbouring" if view.options.fortify is Fortifying.ADJACENT else "connected"
        whose = "your team's" if view.options.teams else "yours"
        return f"Move armies between two {joined} territories of {whose}. That ends your turn."
    names = Names(view)
    return (
        f"How many move from {names.territory(source)} to {names.territory(target)}? "
        "That ends your turn."
    )


def cpu_prompt(view: View) -> str:
    return f"{SEAT_STYLES[view.seat].emoji} *{Names(view).seat(view.seat)} is playing…*"


def waiting_prompt(view: View) -> str:
    return to_move(view, "Tap **Refresh** to see how things stand.")


def speed_set(speed: Speed) -> str:
    return f"{SPEED_GUIDE}\nThis table plays at **{labels.SPEEDS[speed]}**."


def alt_text(view: View, map_name: str, happened: Sequence[str] = ()) -> str:
    """Describes the board's picture, essentials first, since the end may be cut off."""
    names = Names(view, markdown=False)
    capitals = listing(map(names.territory, view.capitals))
    whole: dict[Seat, list[str]] = {}
    for region in view.board.regions:
        if (holder := view.holder_of(region)) is not None:
            whole.setdefault(holder, []).append(names.region(region))
    return " ".join(
        [
            f"Map: {clip(map_name, ALT_MAP_NAME_LIMIT)}. {seats_alt(view)}",
            *([f"Capitals: {capitals}."] if capitals else []),
            *(
                f"{names.seat(seat)} holds all of {listing(held, most=3)}."
                for seat, held in sorted(whole.items())
            ),
            *happened,
        ]
    )


def seats_alt(view: View) -> str:
    """Describes the caption and the standings that every board picture has."""
    names = Names(view, markdown=False)
    if view.winner is None:
        parts = [f"{caption(view)}, {names.seat(view.seat)} to move."]
    else:
        parts = [f"Won by {listing(map(names.seat, view.winners()))}."]
    for seat in range(len(view.seats)):
        team = variants.team(view.options, seat)
        who = f"{names.seat(seat)} ({team})" if team else names.seat(seat)
        told = ["out"] if view.is_out(seat) else _in_sight(view, seat) + _figures(view, seat)
        parts.append(f"{who}: {', '.join(told)}.")
    if view.options.sets is Sets.RISING and not view.in_setup:
        parts.append(_next_set(view))
    return " ".join(parts)


def _in_sight(view: View, seat: Seat) -> list[str]:
    if view.knows_all_of(seat):
        return []
    held, armies = len(view.territories_of(seat)), count(view.armies_of(seat), "army")
    return [f"{count(held, 'territory')}, {armies} in sight" if held else variants.IN_THE_FOG]


def _next_set(view: View) -> str:
    return f"The next set of cards is worth {count(view.next_set_value, 'army')}."
