"""The vocabulary of typed turns, and the messages about them."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from bot.tables.model.pending import Order, OrderKind, Plan, Setback
from bot.tables.rules.order_runner import ENDINGS, Halt
from bot.words import cards, keywords, variants
from bot.words.constants import Translated, translate_constants
from bot.words.plain import Names, joined, listing
from engine.options import Goal
from engine.position import Phase
from engine.refusal import Reason
from engine.translation import N_, _, ngettext
from engine.view import View

VERBS: dict[str, tuple[OrderKind, ...]] = {
    "trade": (OrderKind.TRADE,),
    **dict.fromkeys(("place", "put", "deploy", "reinforce", "claim"), (OrderKind.PLACE,)),
    **dict.fromkeys(("attack", "roll"), (OrderKind.ATTACK,)),
    **dict.fromkeys(("blitz", "take"), (OrderKind.BLITZ,)),
    **dict.fromkeys(("occupy", "advance"), (OrderKind.OCCUPY,)),
    "fortify": (OrderKind.FORTIFY,),
    "move": (OrderKind.OCCUPY, OrderKind.FORTIFY),
    **dict.fromkeys(("done", "end", "pass"), (OrderKind.DONE,)),
}
PREAMBLE = ("turn", "orders", "turn orders")
THEN = ("then",)
AND = ("and",)
AT = ("to", "into", ">")
ONTO = (*AT, "on", "onto", "in", "at")
FROM = ("from",)
KEEP = ("keep", "keeping", "leave", "leaving")
REST = ("rest", "everything")
FILLERS = (
    "a",
    "army",
    "armies",
    "troops",
    "cards",
    "set",
    "dice",
    "die",
    "my",
    "the",
    "turn",
    "with",
)
NUMBERS = {
    word: number
    for number, word in enumerate(("one", "two", "three", "four", "five", "six"), start=1)
}
POINTERS = "👉👈"
BOX_COLUMNS = 30
"""The width of a code block on a phone. Discord does not wrap it."""
RUN_ON = "\n  "
"""Starts a wrapped row. It is unambiguous, since no cleaned line has an indented row."""

# Translators: typed turns, which must work as they stand: use your "keywords".
SHAPES = Translated(
    {
        OrderKind.PLACE: N_("`place 3 Ohio`, or `place 2 Ohio, rest Texas`"),
        OrderKind.ATTACK: N_("`attack Indiana`, or `attack Indiana from Ohio 2 dice`"),
        OrderKind.BLITZ: N_("`blitz Indiana`, or `blitz Indiana, Illinois from Ohio keep 3`"),
        OrderKind.OCCUPY: N_("`occupy 3`, `occupy half` or `occupy all`"),
        OrderKind.FORTIFY: N_(
            "`fortify Ohio to Kentucky`, with a number or `half` if not all are to go"
        ),
        OrderKind.DONE: N_("`done`, with nothing after it"),
    }
)
# Translators: at most 45 characters.
FORM_TITLE = N_("Your whole turn in one line")
# Translators: at most 45 characters.
FORM_LABEL = N_("Orders")
# Translators: at most 100 characters. Use your "keywords".
FORM_HELP = N_(
    "trade; place 3 X; blitz Y (to the end) or attack Y (one roll); fortify X to Z; done"
)
# Translators: at most 45 characters.
PICKS_TITLE = N_("Your next picks")
# Translators: at most 45 characters.
PICKS_LABEL = N_("Territories, best first")
# Translators: at most 100 characters.
PICKS_HELP = N_("With commas between. Each gets one army, unless you give a number or all.")
NOTHING_PLAYED = N_("### Nothing was played")
NOTHING_QUEUED = N_("### Nothing was queued")
STOPPED = N_("### Stopped part of the way")
STILL_YOURS = N_("The steps before it were played, and it is still your turn.")
EVEN_WITH_LUCK = N_("Even with the best dice, this step cannot be played at that point.")
OFFER = N_("### Queue this for your turn?")
QUEUED = N_("### Queued for your turn")
TURN_HAS_COME = N_("### It is your turn now")
WHEN_IT_RUNS = N_(
    "-# Only you see this. It is played when your turn comes, unless a territory in it has changed "
    "hands or an enemy there has grown. Then you are pinged as usual."
)
LEAVES_TURN_OPEN = N_("It does not end your turn, so you will still be pinged to finish.")
PLAYED = N_("Played. The board below shows how it went.")
SETUP_DONE = N_("The setup is over.")
DELEGATED = N_("A CPU finishes your setup. You are pinged for your first turn.")
UNQUEUED = N_("Nothing is queued now.")
NOT_PLAYED = N_("### Your queued orders were not played")
PLAYED_AHEAD = N_("Your queued orders have been played as far as they could go.")
HELD_BACK = N_("Things have changed, so your queued orders were held back: see **Type orders**.")


def shown(
    line: str, span: tuple[int, int] | None = None, steps: Sequence[tuple[int, int]] = ()
) -> str:
    """Puts a line in a code block, a step to a row, with pointers around `span`."""
    marked = list(line)
    if span and span[0] < span[1]:
        marked[span[0]] = POINTERS[0] + marked[span[0]]
        marked[span[1] - 1] += POINTERS[1]
    rows = "\n".join("".join(marked[start:end]) for start, end in steps or [(0, len(line))])
    wrapper = textwrap.TextWrapper(BOX_COLUMNS, break_long_words=False, break_on_hyphens=False)
    boxed = "\n".join(RUN_ON.join(wrapper.wrap(row)) for row in rows.split("\n"))
    return f"```\n{boxed or ' '}\n```"


def unboxed(box: str) -> str:
    """Recovers the line from the code block that `shown` made."""
    return box.strip("`").replace(RUN_ON, " ")


def example(view: View) -> str:
    """An example line that uses the player's own territories."""
    names, own = Names(view, markdown=False), view.territories_of(view.viewer)
    if view.in_setup:
        offered = view.territories_of(None) if view.phase is Phase.CLAIM else own
        return ", ".join(map(names.territory, offered[:3]))
    for source in sorted(own, key=lambda each: -view.armies[each]):
        enemies = [each for each in view.board.borders[source] if each not in own]
        if enemies:
            target = names.territory(min(enemies, key=view.armies.__getitem__))
            # Translators: a typed turn, which must work as it stands: use your "keywords".
            line = _("place all {source}; blitz {target} keep 2; done")
            return line.format(source=names.territory(source), target=target)
    return keywords.words_for(OrderKind.DONE)[0]


def steps(view: View, orders: Sequence[Order]) -> list[str]:
    names = Names(view)
    lines = [f"{at}. {_step(names, each)}" for at, each in enumerate(orders, start=1)]
    return lines if orders[-1].deed in ENDINGS else [*lines, str(LEAVES_TURN_OPEN)]


def _step(names: Names, order: Order) -> str:
    return _wording(order).format(
        target=names.territory(order.target) if order.target else "",
        source=names.territory(order.source) if order.source else "",
        cards=cards.cards(names, order.cards or ()),
        count=order.amount,
        armies=order.keep or order.amount,
    )


def _wording(order: Order) -> str:
    match order.deed, order.amount:
        case OrderKind.TRADE, _:
            return _("Trade {cards}") if order.cards else _("Trade your best set")
        case OrderKind.PLACE, int(armies):
            return ngettext(
                "Place {count} army on {target}", "Place {count} armies on {target}", armies
            )
        case OrderKind.PLACE, amount:
            return _("Place half on {target}") if amount == "half" else _("Place all on {target}")
        case OrderKind.ATTACK, int(dice) if order.source:
            return ngettext(
                "Roll {count} die against {target} from {source}",
                "Roll {count} dice against {target} from {source}",
                dice,
            )
        case OrderKind.ATTACK, int(dice):
            return ngettext(
                "Roll {count} die against {target}", "Roll {count} dice against {target}", dice
            )
        case OrderKind.ATTACK, _:
            return (
                _("Roll once against {target} from {source}")
                if order.source
                else _("Roll once against {target}")
            )
        case OrderKind.BLITZ, kept if order.source:
            return (
                _("Blitz {target} from {source}, keeping {armies}")
                if kept
                else _("Blitz {target} from {source}")
            )
        case OrderKind.BLITZ, kept:
            return _("Blitz {target}, keeping {armies}") if kept else _("Blitz {target}")
        case OrderKind.OCCUPY, int(armies):
            return ngettext("Move in {count} army", "Move in {count} armies", armies)
        case OrderKind.OCCUPY, amount:
            return _("Move in half") if amount == "half" else _("Move in all")
        case OrderKind.FORTIFY, _ if order.keep:
            return _("Move all but {armies} from {source} to {target}, which ends the turn")
        case OrderKind.FORTIFY, int(armies):
            return ngettext(
                "Move {count} army from {source} to {target}, which ends the turn",
                "Move {count} armies from {source} to {target}, which ends the turn",
                armies,
            )
        case OrderKind.FORTIFY, "half":
            return _("Move half from {source} to {target}, which ends the turn")
        case OrderKind.FORTIFY, _:
            return _("Move all from {source} to {target}, which ends the turn")
    return _("End the turn")


def bad_luck(halt: Halt) -> str | None:
    """Explains a stop that the dice caused, where the usual refusal would blame the player."""
    reason, facts = halt.refusal.reason, halt.refusal.facts
    names = Names(halt.view)
    if reason is Reason.NOT_YOURS:
        # Translators: it was attacked, and not taken.
        return _("{territory} held.").format(territory=names.territory(facts["territory"]))
    if reason is Reason.OUT_OF_REACH:
        return _("Your armies did not get as far as {target}.").format(
            target=names.territory(facts["target"])
        )
    return _("The territory held.") if reason is Reason.NOTHING_TO_OCCUPY else None


def setback(view: View, plan: Plan) -> str:
    if plan.spoilt_by is None:
        # Translators: said of queued orders.
        return _("They no longer fit the board.")
    place = Names(view).territory(plan.spoilt_by)
    if plan.setback is Setback.CHANGED_HANDS:
        return _("{territory} has changed hands.").format(territory=place)
    before, now = plan.watched[plan.spoilt_by][1], view.armies[plan.spoilt_by]
    return ngettext(
        "{territory} has grown from {before} to {count} army.",
        "{territory} has grown from {before} to {count} armies.",
        now,
    ).format(territory=place, before=before, count=now)


def picks_lines(view: View, picks: Sequence[str]) -> list[str]:
    names, in_hand = Names(view), view.reserve[view.viewer or 0]
    runs = [(names.territory(each), len(list(same))) for each, same in groupby(picks)]
    listed = listing((f"{name} ×{times}" if times > 1 else name for name, times in runs), most=40)
    how = (
        _("Each time your turn comes, the first that is still empty is claimed.")
        if view.phase is Phase.CLAIM
        else _("Each time your turn comes, one army goes on the next of them.")
    )
    left = ngettext("You have {count} army left.", "You have {count} armies left.", in_hand)
    return [
        _("### Plan your setup"),
        _("**Queued:** {territories}.").format(territories=listed)
        if picks
        else _("Pick territories in the order that you want them."),
        *([variants.CAPITAL_TO_COME] if view.options.goal is Goal.CAPITALS else []),
        joined(
            _("-# Only you see this."),
            how,
            _("You are pinged when the list runs out."),
            left.format(count=in_hand),
        ),
    ]


translate_constants(__name__)
