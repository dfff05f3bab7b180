"""Computer players. Each move is worked out afresh from one seat's view: they keep no memory."""

from collections.abc import Callable, Mapping
from random import Random

from engine.actions import Action, EndTurn, Fortify, Occupy, Trade
from engine.cpu import garrisons, plain_view, variants
from engine.cpu.easy import Easy
from engine.cpu.expert import Expert
from engine.cpu.hard import Hard
from engine.cpu.learned import LARGEST_MAP, LearnedExpert
from engine.cpu.normal import Normal
from engine.cpu.style import Style
from engine.options import Level
from engine.position import Phase
from engine.view import View

STYLES: Mapping[Level, Callable[[View, Random], Style]] = {
    Level.EASY: Easy,
    Level.NORMAL: Normal,
    Level.HARD: Hard,
    Level.EXPERT: LearnedExpert,
}


def choose(view: View, level: Level, rng: Random) -> Action:
    """A legal move for the seat on turn, whose view this must be."""
    require_turn(view)
    level = _level_that_plays(view, level)
    if level is not Level.EXPERT:
        return choose_as_in_plain_game(view, STYLES[level], rng)
    if view.in_setup:
        return choose_as_in_plain_game(view, Expert, rng)
    return choose_as_expert(LearnedExpert(view, rng))


def choose_last_move(view: View, level: Level, rng: Random) -> Fortify | EndTurn:
    """For a seat whose attacks are over, whether or not it would have gone on."""
    return style_for(view, level, rng).finish_turn()


def style_for(view: View, level: Level, rng: Random) -> Style:
    level = _level_that_plays(view, level)
    return STYLES[level](view if level is Level.EXPERT else plain_view.plain(view), rng)


def _level_that_plays(view: View, level: Level) -> Level:
    return Level.HARD if level is Level.EXPERT and len(view.owner) > LARGEST_MAP else level


def choose_as_expert(expert: LearnedExpert) -> Action:
    """It knows the options itself, but for the last moves of a mission of garrisons or a limit."""
    return variants.finishing_move(expert.view) or variants.before_the_end(
        decide(expert), expert.view
    )


def choose_as_in_plain_game(
    view: View, style: Callable[[View, Random], Style], rng: Random
) -> Action:
    """For a style that knows no options."""
    if not variants.apply_to(view.options):
        return decide(style(view, rng))
    plain = plain_view.plain(view)
    if action := variants.first(view, plain):
        return action
    held = garrisons.held_back(view)
    shown = plain_view.as_duel(plain, view) if style is Expert else plain
    action = decide(style(garrisons.without(shown, held), rng))
    return variants.instead_of(garrisons.sparing(action, view, held), view, plain)


def require_turn(view: View) -> None:
    if view.phase is Phase.OVER or view.viewer != view.seat:
        raise ValueError("a CPU needs the view of the seat on turn, in a game that is not over")


def decide(style: Style) -> Action:
    """Asks the style for the decision that the current phase needs."""
    view = style.view
    if view.move_in:
        move = view.move_in
        wanted = style.move_in(move)
        return Occupy(move.least if wanted < move.least else min(wanted, move.most))
    if view.phase is Phase.ATTACK:
        return style.attack() or style.finish_turn()
    if view.phase is Phase.CLAIM:
        return style.claim()
    if view.phase is Phase.SETUP:
        return style.garrison()
    if view.must_trade or (view.may_trade and view.sets() and style.wants_to_trade()):
        return Trade()
    return style.place()
