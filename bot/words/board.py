"""The board's prompts, notes and alt text."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.tables.model.table import Speed
from bot.words import labels, variants
from bot.words.clocks import your_turn
from bot.words.colours import style_in
from bot.words.constants import Translated, translate_constants
from bot.words.plain import (
    Names,
    armies_figure,
    cards_figure,
    clip,
    cpu,
    joined,
    labelled,
    listing,
    percent,
    percentage,
    person,
    territories_figure,
)
from engine.board import NEUTRAL, Seat
from engine.choices import AttackChoice
from engine.events import Victory
from engine.goals import WINNING_PERCENT
from engine.options import Fortifying, Sets
from engine.position import Phase
from engine.translation import N_, NP_, _, ngettext, pgettext
from engine.view import View

PHASES = Translated(
    {
        # Translators: the phase in which empty territories are picked.
        Phase.CLAIM: NP_("phase", "Claim"),
        Phase.SETUP: NP_("phase", "Setup"),
        Phase.REINFORCE: NP_("phase", "Reinforce"),
        Phase.ATTACK: NP_("phase", "Attack"),
        Phase.OCCUPY: NP_("phase", "Move in"),
        Phase.OVER: NP_("phase", "Game over"),
    }
)
FORTIFYING = NP_("phase", "Fortify")
ALT_MAP_NAME_LIMIT = 60
ABANDONED = N_("## The game was ended early")
RESIGNED_RANK = N_("-# Whoever resigns keeps that low rank, however well the CPU plays on.")
CLOSE_UP_NOTE = N_("-# Only you see this. The moves you make still reach the channel.")
FOG_NOTE = N_("-# Only you see this. The channel is told nothing of where anyone moves.")
SAVED_BUT_NOT_SHOWN = N_("That is saved, but I could not show the board. Try `/map` in a moment.")
SPEED_GUIDE = N_(
    "### CPU speed\n"
    "**Slow** shows each attack, **Fast** each turn, and **Instant** only the result."
)
_WHERE_TO_FORTIFY = Translated(
    {
        (Fortifying.CHAIN, False): N_("Move armies between two connected territories of yours."),
        (Fortifying.CHAIN, True): N_(
            "Move armies between two connected territories of your team's."
        ),
        (Fortifying.ADJACENT, False): N_(
            "Move armies between two neighbouring territories of yours."
        ),
        (Fortifying.ADJACENT, True): N_(
            "Move armies between two neighbouring territories of your team's."
        ),
    }
)


def caption(view: View, *, fortifying: bool = False) -> str:
    phase = str(FORTIFYING) if fortifying else PHASES[view.phase]
    if not view.knows_all_of(view.seat) and not view.in_setup:
        phase = _("Fog")
    return f"{round_caption(view)} · {phase}" if view.round else phase


def round_caption(view: View) -> str:
    if not view.round:
        return PHASES[Phase.SETUP]
    said = _("Round {round} of {rounds}") if view.options.rounds else _("Round {round}")
    return said.format(round=view.round, rounds=view.options.rounds)


def heading(view: View, *, ping: int | None = None, fortifying: bool = False) -> str:
    """Whose turn it is, for a message that has no picture to say so."""
    who = Names(view).actor(view.seat)
    call = f"\n{your_turn(ping)}" if ping else ""
    return f"### {who} · {caption(view, fortifying=fortifying)}{call}"


def victory(view: View, winner: Seat, reason: Victory) -> str:
    how = {
        Victory.WORLD: _("Every rival knocked out, in round {round}.")
        if NEUTRAL in view.owner.values()
        else _("Every territory taken, in round {round}."),
        Victory.SHARE: _("{share} of the territories held, in round {round}."),
        Victory.CAPITALS: _("Every capital held, in round {round}."),
        Victory.MISSION: _("Mission completed, in round {round}."),
        Victory.ROUNDS: _lead(view, winner),
        Victory.CONCEDED: _("Everyone still playing conceded."),
        Victory.FORFEIT: _("Everyone else has forfeited or is out.")
        if view.eliminated
        else _("Won by forfeit."),
        Victory.AWARDED: _("Awarded by a ruling."),
    }[reason].format(round=view.round, count=view.round, share=percentage(WINNING_PERCENT / 100))
    return f"## 🏆 {who_wins(view, winner)}\n{how}"


def _has_stayed(view: View, seat: Seat) -> bool:
    return seat not in view.resigned and not view.has_forfeited(seat)


def who_wins(view: View, winner: Seat) -> str:
    """A headline, without a full stop."""
    if view.options.teams:
        stayed = [seat for seat in view.team_of(winner) if _has_stayed(view, seat)]
        said = _("{team} wins: {names}") if stayed else _("{team} wins")
        return said.format(
            team=variants.team(view.options, winner), names=listing(map(Names(view).actor, stayed))
        )
    stood_in = winner in (*view.resigned, *view.absent)
    said = _("The CPU playing for {name} wins") if stood_in else _("{name} wins")
    return said.format(name=Names(view).actor(winner))


def _lead(view: View, winner: Seat) -> str:
    own, rivals = view.team_of(winner), [view.team_of(each) for each in view.enemies_of(winner)]
    level = [team for team in rivals if view.held_by(team) == view.held_by(own)]
    if not level:
        return ngettext(
            "The most territories after {count} round.",
            "The most territories after {count} rounds.",
            view.round,
        )
    if sum(map(view.armies_of, own)) in (sum(map(view.armies_of, team)) for team in level):
        return ngettext(
            "Level on territories, and first in the turn order, after {count} round.",
            "Level on territories, and first in the turn order, after {count} rounds.",
            view.round,
        )
    return ngettext(
        "Level on territories, and ahead on armies, after {count} round.",
        "Level on territories, and ahead on armies, after {count} rounds.",
        view.round,
    )


def resigned_note() -> str:
    # Translators: in brackets after a player's name, like every "seat note".
    return pgettext("seat note", "resigned")


def _played_by(view: View, seat: Seat, notes: Mapping[Seat, str] | None) -> str:
    level = view.seats[seat].cpu
    if notes and seat in notes:
        return f" ({notes[seat]})"
    return f" ({cpu(level)})" if level else f" ({resigned_note()})" if seat in view.resigned else ""


def standings(view: View, notes: Mapping[Seat, str] | None = None) -> list[str]:
    names, lines = Names(view), []
    for seat in sorted(range(len(view.seats)), key=view.team_of):
        who = names.actor(seat) + _played_by(view, seat, notes)
        # Translators: said of a player who was knocked out.
        told = [pgettext("seat note", "out")] if view.is_out(seat) else _figures(view, seat)
        lines.append(
            "-# " + " · ".join(filter(None, [variants.team(view.options, seat), who, *told]))
        )
    sets = {
        Sets.RISING: _next_set(view),
        Sets.FIXED: _("Sets: {values}.").format(values=variants.FIXED_SETS),
        Sets.NONE: "",
    }[view.options.sets]
    footer = f"{variants.progress(view)} {'' if view.in_setup else sets}".strip()
    return [*lines, f"-# {footer}"] if footer else lines


def _figures(view: View, seat: Seat) -> list[str]:
    figures = []
    if view.knows_all_of(seat):
        figures += [territories_figure(view.held_by([seat])), armies_figure(view.armies_of(seat))]
        if not view.in_setup:
            figures.append(_("+{armies} a turn").format(armies=view.income(seat)))
    if capitals := sum(view.owner[each] == seat for each in view.capitals):
        figures.append(f"👑 {capitals}")
    if view.in_setup:
        return [*figures, _("{armies} to place").format(armies=view.reserve[seat])]
    if view.options.sets is not Sets.NONE:
        figures.append(cards_figure(view.hand_size(seat)))
    return figures


def ranking(view: View, notes: Mapping[Seat, str] | None = None) -> list[str]:
    names = Names(view)
    sides = groupby(
        view.ranking(), lambda seat: seat if seat in view.resigned else view.team_of(seat)
    )
    lines = [
        f"{rank}. " + listing(names.actor(seat) + _played_by(view, seat, notes) for seat in side)
        for rank, (_key, side) in enumerate(sides, start=1)
    ]
    return [*lines, str(RESIGNED_RANK)] if is_won_for_a_leaver(view) else lines


def is_won_for_a_leaver(view: View) -> bool:
    """Whether the CPU of a resigned seat has won, which fair play rules out."""
    return view.winner in view.resigned and not view.fair_play


def footnotes(view: View, notes: Mapping[Seat, str] | None = None) -> list[str]:
    """Notes on who is not playing their seat, and on the goal. The picture shows neither."""
    names, notes = Names(view), dict.fromkeys(view.resigned, resigned_note()) | dict(notes or {})
    absent = " · ".join(
        f"{names.actor(seat)} ({note})" for seat, note in notes.items() if not view.is_out(seat)
    )
    return [f"-# {line}" for line in (absent, variants.progress(view)) if line]


def to_move(view: View, prompt: str) -> str:
    """The line between the map and the controls."""
    whose = _("**{name}'s turn.**").format(name=Names(view).seat(view.seat))
    return f"{style_in(view, view.seat).emoji} {whose} {prompt}"


def warning(note: str) -> str:
    return f"⚠️ {note}"


def seat_names(view: View) -> tuple[str, ...]:
    """The names that pictures show, each after its team's letter."""
    teams = view.options.teams
    return tuple(
        f"{variants.TEAM_LETTERS[seat % teams.number]}: {person(player.name)}"
        if teams
        else person(player.name)
        for seat, player in enumerate(view.seats)
    )


def claim_prompt() -> str:
    return _("Claim a territory with no armies on it. A whole region pays extra every turn.")


def setup_prompt(view: View) -> str:
    return _("Add one army to a territory of yours. You have {armies} left.").format(
        armies=view.in_hand
    )


def forced_trade_prompt(view: View) -> str:
    held = view.hand_size(view.seat)
    return ngettext(
        "Trade a set first. With {count} card you must.",
        "Trade a set first. With {count} cards you must.",
        held,
    ).format(count=held)


def place_prompt(view: View, target: str | None) -> str:
    armies = ngettext(
        "You have {count} army to place.", "You have {count} armies to place.", view.in_hand
    ).format(count=view.in_hand)
    if target is None:
        return joined(armies, _("Pick a territory."))
    return joined(armies, _("How many on {territory}?").format(territory=Names(view).coded(target)))


def attack_prompt(view: View, *, possible: bool) -> str:
    if not possible:
        return _("No attack is left, so end your turn. An attack takes 2 armies beside an enemy.")
    prompt = _("Choose an attack, or end your turn.")
    if view.options.sets is Sets.NONE or view.round == view.options.rounds:
        return prompt
    card = _("You have earned a card.") if view.conquered else _("Take a territory to earn a card.")
    return joined(prompt, card)


def aim_prompt(view: View, choice: AttackChoice) -> str:
    """The prompt for a chosen attack. The arrow and the menu already name the territories."""
    prizes = listing(map(Names(view).text, labels.prizes(view, choice)))
    said = (
        # Translators: {prizes} lists the texts marked "prize", such as "wins a capital".
        _("Roll once, or Blitz to the end: {chance} to win, which {prizes}.")
        if prizes
        else _("Roll once, or Blitz to the end: {chance} to win.")
    )
    return said.format(chance=percent(choice.chance), prizes=prizes)


def more_prompt(view: View, source: str, target: str) -> str:
    # Translators: {battle} is such as "Ohio 5 → Indiana 2".
    return _(
        "{battle}: roll fewer dice, or pick how many armies stay safe at home. "
        "That starts the blitz."
    ).format(battle=Names(view).battle(source, target))


def move_in_prompt(view: View, source: str, target: str) -> str:
    names = Names(view)
    return _(
        "How many of the {armies} armies move into {target}? The rest stay in {source}."
    ).format(
        target=names.territory(target), armies=view.armies[source], source=names.territory(source)
    )


def fortify_prompt(view: View, source: str | None, target: str | None) -> str:
    if source is None or target is None:
        prompt = _WHERE_TO_FORTIFY[view.options.fortify, bool(view.options.teams)]
    else:
        names = Names(view)
        prompt = _("How many move from {source} to {target}?").format(
            source=names.territory(source), target=names.territory(target)
        )
    return joined(prompt, _("That ends your turn."))


def cpu_prompt(view: View) -> str:
    playing = _("{name} is playing…").format(name=Names(view).seat(view.seat))
    return f"{style_in(view, view.seat).emoji} *{playing}*"


def waiting_prompt(view: View) -> str:
    return to_move(view, _("Tap **Refresh** to see how things stand."))


def speed_set(speed: Speed) -> str:
    chosen = _("This table plays at **{speed}**.").format(speed=labels.SPEEDS[speed])
    return f"{SPEED_GUIDE}\n{chosen}"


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
            _("Map: {map}.").format(map=clip(map_name, ALT_MAP_NAME_LIMIT)),
            seats_alt(view),
            *_neutral_alt(view),
            *([_("Capitals: {territories}.").format(territories=capitals)] if capitals else []),
            *(
                _("{name} holds all of {regions}.").format(
                    name=names.seat(seat), regions=listing(held, most=3)
                )
                for seat, held in sorted(whole.items())
            ),
            *happened,
        ]
    )


def _neutral_alt(view: View) -> list[str]:
    held = 0 if view.hidden else view.held_by([NEUTRAL])
    said = ngettext("{count} territory is neutral.", "{count} territories are neutral.", held)
    return [said.format(count=held)] if held else []


def seats_alt(view: View) -> str:
    """Describes the caption and the standings that every board picture has."""
    names = Names(view, markdown=False)
    if view.winner is None and view.phase is Phase.OVER:
        parts = [_("Nobody won.")]
    elif view.winner is None:
        # Translators: {stage} is such as "Round 3 · Attack".
        parts = [
            _("{stage}, {name} to move.").format(stage=caption(view), name=names.seat(view.seat))
        ]
    else:
        parts = [_("Won by {names}.").format(names=listing(map(names.seat, view.winners())))]
    for seat in range(len(view.seats)):
        team = variants.team(view.options, seat)
        who = f"{names.seat(seat)} ({team})" if team else names.seat(seat)
        told = (
            [pgettext("seat note", "out")]
            if view.is_out(seat)
            else _in_sight(view, seat) + _figures(view, seat)
        )
        parts.append(labelled(who, f"{', '.join(told)}."))
    if view.options.sets is Sets.RISING and not view.in_setup:
        parts.append(_next_set(view))
    return " ".join(parts)


def _in_sight(view: View, seat: Seat) -> list[str]:
    if view.knows_all_of(seat):
        return []
    held, armies = len(view.territories_of(seat)), view.armies_of(seat)
    if not held:
        return [variants.IN_THE_FOG]
    seen = ngettext("{count} army in sight", "{count} armies in sight", armies)
    return [territories_figure(held), seen.format(count=armies)]


def _next_set(view: View) -> str:
    return ngettext(
        "The next set of cards is worth {count} army.",
        "The next set of cards is worth {count} armies.",
        view.next_set_value,
    ).format(count=view.next_set_value)


translate_constants(__name__)
