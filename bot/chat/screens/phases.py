"""The controls for each phase of a turn, with only the legal moves."""

from collections.abc import Callable
from dataclasses import replace

from discord import ButtonStyle, ui

from bot.chat.messages.controls import Choice, Control, Screen, Verb
from bot.chat.messages.post import Item
from bot.chat.messages.widgets import Option, button, menu, numbers, row, text, type_number
from bot.chat.screens import hand
from bot.chat.screens.console import Console
from bot.parsing.move_arguments import half_of
from bot.words import board as words
from bot.words import labels, lessons
from bot.words.colours import style_in
from bot.words.lessons import Lesson
from bot.words.plain import Names
from engine import choices
from engine.battle import ATTACK_DICE
from engine.cards import SET_SIZE
from engine.odds import win_chance
from engine.position import MoveIn, Phase
from engine.view import View

PLACE_STEP = 5
ROW_BUTTONS = 5
SHORT_ATTACK_LIST = 8
"""Up to this many attacks are listed without a filter by source."""


def settle(choice: Choice, view: View) -> Choice:
    """Drops the parts of a choice that are not valid in this position."""
    blank = Choice(close_up=choice.close_up)
    source, target = choice.source, choice.target
    if view.phase is Phase.OCCUPY:
        return replace(blank, counting=choice.counting)
    if view.phase is not Phase.ATTACK:
        if choice.screen is Screen.TRADE and choice.close_up and view.may_trade and view.sets():
            return replace(blank, screen=Screen.TRADE)
        placing = target and view.phase is Phase.REINFORCE and target in choices.placements(view)
        return replace(blank, target=target) if placing else replace(blank, page=choice.page)
    if choice.screen is Screen.FORTIFY:
        return _settle_fortify(choice, view)
    if source and target and choices.can_attack(view, source, target):
        return choice
    if source and choice.narrowed:
        targets = view.board.borders[source]
        if any(choices.can_attack(view, source, each) for each in targets):
            return replace(blank, source=source, narrowed=True, page=choice.page)
    screen = Screen.SOURCES if choice.screen is Screen.SOURCES else Screen.MAIN
    return replace(blank, screen=screen, page=choice.page)


def _settle_fortify(choice: Choice, view: View) -> Choice:
    sources = choices.fortify_sources(view)
    if not sources:
        return Choice(close_up=choice.close_up)
    source = _picked(choice.source, sources)
    target = _picked(choice.target, view.reachable_from(source)) if source else None
    return replace(choice, source=source, target=target, counting=choice.counting and bool(target))


def _picked(wanted: str | None, offered: list[str]) -> str | None:
    """The wanted option if it is offered, else the only option, which saves a tap."""
    return wanted if wanted in offered else offered[0] if len(offered) == 1 else None


def controls(console: Console) -> list[Item]:
    """The prompt and controls for the seat on turn. Call `settle` on the choice first."""
    return [*_lesson(console), *_with_hint(console, _for_phase(console))]


def _lesson(console: Console) -> list[Item]:
    if not console.game.table.guided:
        return []
    view, choice = console.view, console.choice
    lesson = lessons.lesson_for(
        view,
        aiming=bool(choice.source and choice.target),
        fortifying=choice.screen is Screen.FORTIFY,
    )
    # The prompt already says how to earn a card.
    if lesson is None or lesson is Lesson.EARN_CARD:
        return []
    return [text(f"> 🎓 {lessons.sentence(view, lesson)}")]


def _with_hint(console: Console, items: list[Item]) -> list[Item]:
    """Adds Hint to the last row of buttons, or below it if that is full."""
    if not console.game.table.hints_allowed:
        return items
    # As a menu entry it opens a message of its own, and never replaces a private board.
    hint = button(labels.HINT, Control(Verb.MENU, console.game.id, argument=Verb.HINT), emoji="💡")
    *above, last = items
    beside = last.children if isinstance(last, ui.ActionRow) else []
    if 0 < len(beside) < ROW_BUTTONS and isinstance(beside[0], ui.Button):
        return [*above, *row(*beside, hint)]
    return [*items, *row(hint)]


def _for_phase(console: Console) -> list[Item]:
    view = console.view
    if view.in_setup:
        return _setup(console)
    if view.move_in:
        return _move_in(console, view.move_in)
    if view.phase is Phase.REINFORCE:
        return _reinforce(console)
    return _fortify(console) if console.choice.screen is Screen.FORTIFY else _attack(console)


def _prompt(console: Console, prompt: str) -> Item:
    return text(words.to_move(console.view, prompt))


def _territories(
    console: Console, offered: list[str], chosen: str | None, value: Callable[[str], str]
) -> list[Option]:
    view = console.view
    names = Names(view, markdown=False)
    return [
        Option(
            labels.territory(view, each, names),
            value(each),
            labels.territory_hint(view, each, names),
            chosen=each == chosen,
        )
        for each in offered
    ]


def _placements(console: Console) -> list[Option]:
    offered = choices.placements(console.view)
    return _territories(
        console, offered, console.choice.target, lambda each: console.fresh_value(target=each)
    )


def _undo(console: Console) -> Item | None:
    return console.button(labels.UNDO, Verb.UNDO) if console.view.undoable else None


def _setup(console: Console) -> list[Item]:
    claiming = console.view.phase is Phase.CLAIM
    placeholder = labels.PICK_CLAIM if claiming else labels.PICK_SETUP
    return [
        _prompt(console, words.claim_prompt() if claiming else words.setup_prompt(console.view)),
        *console.picker(placeholder, "place", _placements(console), console.fresh(), Verb.SET_UP),
        *row(console.button(labels.FINISH_FOR_ME, Verb.DELEGATE)),
    ]


def _reinforce(console: Console) -> list[Item]:
    view, target = console.view, console.choice.target
    if console.choice.screen is Screen.TRADE:
        return [*hand.trade_offer(console), *row(console.switch(labels.BACK, console.fresh()))]
    # In the channel, Trade goes by the number of cards: whether they make a set is a secret.
    tradable = view.sets() if console.choice.close_up else view.hand_size(view.seat) >= SET_SIZE
    trade = None
    if view.may_trade and tradable:
        trade = console.button(labels.TRADE, Verb.SETS, style=ButtonStyle.success, emoji="🃏")
    if view.must_trade:
        return [_prompt(console, words.forced_trade_prompt(view)), *row(trade, _undo(console))]
    amounts = []
    if target:
        steps = [1, PLACE_STEP] if view.in_hand > PLACE_STEP else [1]
        amounts = [console.button(labels.plus(step), Verb.PLACE, step) for step in steps]
        everything = labels.everything(view.in_hand)
        amounts.append(console.button(everything, Verb.PLACE, style=ButtonStyle.primary))
    return [
        _prompt(console, words.place_prompt(view, target)),
        *console.picker(labels.PICK_PLACE, "place", _placements(console), console.fresh()),
        *row(*amounts, _undo(console), trade),
    ]


def _attack(console: Console) -> list[Item]:
    view, choice = console.view, console.choice
    source, target = choice.source, choice.target
    attacks = choices.attacks(view)
    if source and target and choice.screen is Screen.DICE:
        return _dice_and_floor(console, source, target)

    unpicked = console.fresh(source=source, narrowed=True) if choice.narrowed else console.fresh()
    names = Names(view, markdown=False)
    options = [
        _attack_option(console, names, each)
        for each in attacks
        if not choice.narrowed or each.source == source
    ]
    if source and target:
        prompt = words.aim_prompt(view, choices.attack_choice(view, source, target))
        below = row(
            console.button(labels.ROLL, Verb.ROLL, style=ButtonStyle.primary, emoji="🎲"),
            console.button(labels.BLITZ, Verb.BLITZ, style=ButtonStyle.danger, emoji="⚡"),
            console.switch(labels.MORE, replace(choice, screen=Screen.DICE))
            if view.armies[source] > 2
            else None,
            console.switch(labels.CANCEL, unpicked),
        )
    else:
        prompt = words.attack_prompt(view, possible=bool(attacks))
        below = _narrowing(console, attacks)
    fortify = console.switch(labels.FORTIFY, console.fresh(screen=Screen.FORTIFY))
    return [
        _prompt(console, prompt),
        *console.picker(labels.PICK_ATTACK, "attack", options, unpicked),
        *below,
        ui.Separator(visible=False),
        *row(
            _undo(console),
            fortify if choices.fortify_sources(view) else None,
            console.button(labels.END_TURN, Verb.END_TURN, style=ButtonStyle.success),
        ),
    ]


def _attack_option(console: Console, names: Names, attack: choices.AttackChoice) -> Option:
    view, choice, source, target = console.view, console.choice, attack.source, attack.target
    label = labels.attack(view, attack, names)
    is_chosen = source == choice.source and target == choice.target
    return Option(
        # A closed menu has no room for the odds, and the prompt gives them.
        names.battle(source, target) if is_chosen else label,
        console.fresh_value(source=source, target=target, narrowed=choice.narrowed),
        labels.attack_hint(view, attack, names, label),
        style_in(view, view.owner[target] or 0).emoji,
        chosen=is_chosen,
    )


def _narrowing(console: Console, attacks: list[choices.AttackChoice]) -> list[Item]:
    sources = list(dict.fromkeys(each.source for each in attacks))
    if not console.choice.narrowed and (len(attacks) <= SHORT_ATTACK_LIST or len(sources) == 1):
        return []
    sources.sort(key=lambda each: -console.view.armies[each])
    options = _territories(
        console,
        sources,
        console.choice.source,
        lambda each: console.fresh_value(source=each, narrowed=True),
    )
    if console.choice.narrowed:
        options.insert(0, Option(labels.ANY_SOURCE, console.fresh_value()))
    unpicked = console.fresh(screen=Screen.SOURCES)
    return console.picker(labels.PICK_SOURCE, "source", options, unpicked)


def _dice_and_floor(console: Console, source: str, target: str) -> list[Item]:
    armies, defenders = console.view.armies[source], console.view.armies[target]
    floors = numbers(
        2, armies - 1, lambda keep: labels.keep(keep, win_chance(armies, defenders, keep))
    )
    rolls = [
        console.button(labels.roll_with(dice), Verb.ROLL, dice, emoji="🎲")
        for dice in range(1, min(ATTACK_DICE, armies - 1) + 1)
    ]
    return [
        _prompt(console, words.more_prompt(console.view, source, target)),
        *menu(labels.PICK_FLOOR, console.control(Verb.BLITZ), floors),
        *row(
            *rolls,
            type_number(2, armies - 1, console.control(Verb.BLITZ)),
            console.switch(labels.BACK, replace(console.choice, screen=Screen.MAIN)),
        ),
    ]


def _amounts(
    console: Console, verb: Verb, source: str, least: int, default: int | None = None
) -> list[Item]:
    """Least, Half, All and Other, without two buttons for the same number."""
    there = console.view.armies[source]
    most, half = there - 1, half_of(there, least)
    offered = {half: labels.half(half), least: labels.least(least), most: labels.everything(most)}
    default = default or most
    offered.setdefault(default, labels.keeping_floor(default, there - default))
    buttons = [
        button(
            label,
            console.control(verb, armies, replace(console.choice, counting=False)),
            ButtonStyle.primary if armies == default else ButtonStyle.secondary,
        )
        for armies, label in sorted(offered.items())
    ]
    if console.choice.counting:
        every_number = numbers(least, most, labels.armies)
        return [
            *row(*buttons, type_number(least, most, console.control(verb))),
            *menu(labels.PICK_ARMIES, console.control(verb), every_number),
        ]
    other = console.switch(labels.OTHER, replace(console.choice, counting=True))
    return row(*buttons, other if most - least >= len(offered) else None)


def _move_in(console: Console, move: MoveIn) -> list[Item]:
    return [
        _prompt(console, words.move_in_prompt(console.view, move.source, move.target)),
        *_amounts(console, Verb.OCCUPY, move.source, move.least, move.default),
    ]


def _fortify(console: Console) -> list[Item]:
    view, source, target = console.view, console.choice.source, console.choice.target
    start = console.fresh(screen=Screen.FORTIFY)
    sources = _territories(
        console,
        choices.fortify_sources(view),
        source,
        lambda each: console.fresh_value(screen=Screen.FORTIFY, source=each),
    )
    items = [
        _prompt(console, words.fortify_prompt(view, source, target)),
        *console.picker(labels.PICK_FROM, "from", sources, start),
    ]
    if source:
        halfway = replace(start, source=source)
        targets = _territories(
            console,
            choices.fortify_targets(view, source),
            target,
            lambda each: console.fresh_value(screen=Screen.FORTIFY, source=source, target=each),
        )
        items += console.picker(labels.PICK_TO, "to", targets, halfway)
    if source and target:
        items += _amounts(console, Verb.FORTIFY, source, least=1)
    return [
        *items,
        ui.Separator(visible=False),
        *row(
            console.switch(labels.BACK, console.fresh()),
            # Not green: beside a move that is being chosen, that would read as "confirm".
            console.button(labels.END_TURN_UNMOVED, Verb.END_TURN),
        ),
    ]
