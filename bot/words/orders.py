"""The vocabulary of typed turns, and the messages about them."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from bot.tables.model.pending import Amount, Order, OrderKind, Plan, Setback
from bot.tables.rules.order_runner import ENDINGS, Halt
from bot.words import cards, variants
from bot.words.plain import Names, count, listing
from engine.options import Goal
from engine.position import Phase
from engine.refusal import Reason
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

SHAPES = {
    OrderKind.PLACE: "`place 3 Ohio`, or `place 2 Ohio, rest Texas`",
    OrderKind.ATTACK: "`attack Indiana`, or `attack Indiana from Ohio 2 dice`",
    OrderKind.BLITZ: "`blitz Indiana`, or `blitz Indiana, Illinois from Ohio keep 3`",
    OrderKind.OCCUPY: "`occupy 3`, `occupy half` or `occupy all`",
    OrderKind.FORTIFY: "`fortify Ohio to Kentucky`, with a number or `half` if not all are to go",
    OrderKind.DONE: "`done`, with nothing after it",
}
FORM_TITLE = "Your whole turn in one line"
FORM_LABEL = "Orders"
FORM_HELP = "trade; place 3 X; blitz Y (to the end) or attack Y (one roll); fortify X to Z; done"
PICKS_TITLE = "Your next picks"
PICKS_LABEL = "Territories, best first"
PICKS_HELP = "With commas between. Each gets one army, unless you give a number or all."
NOTHING_PLAYED = "### Nothing was played"
NOTHING_QUEUED = "### Nothing was queued"
STOPPED = "### Stopped part of the way"
STILL_YOURS = "The steps before it were played, and it is still your turn."
EVEN_WITH_LUCK = "Even with the best dice, this step cannot be played at that point."
OFFER = "### Queue this for your turn?"
QUEUED = "### Queued for your turn"
TURN_HAS_COME = "### It is your turn now"
WHEN_IT_RUNS = (
    "-# Only you see this. It is played when your turn comes, unless a territory in it has changed "
    "hands or an enemy there has grown. Then you are pinged as usual."
)
LEAVES_TURN_OPEN = "It does not end your turn, so you will still be pinged to finish."
PLAYED = "Played. The board below shows how it went."
SETUP_DONE = "The setup is over."
DELEGATED = "A CPU finishes your setup. You are pinged for your first turn."
UNQUEUED = "Nothing is queued now."
NOT_PLAYED = "### Your queued orders were not played"
PLAYED_AHEAD = "Your queued orders have been played as far as they could go."
HELD_BACK = "Things have changed, so your queued orders were held back: see **Type orders**."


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
            return f"place all {names.territory(source)}; blitz {target} keep 2; done"
    return "done"


def steps(view: View, orders: Sequence[Order]) -> list[str]:
    names = Names(view)
    lines = [f"{number}. {_step(names, each)}" for number, each in enumerate(orders, start=1)]
    return lines if orders[-1].deed in ENDINGS else [*lines, LEAVES_TURN_OPEN]


def _step(names: Names, order: Order) -> str:
    target = names.territory(order.target) if order.target else ""
    source = f" from {names.territory(order.source)}" if order.source else ""
    match order.deed:
        case OrderKind.TRADE:
            return f"Trade {cards.cards(names, order.cards) if order.cards else 'your best set'}"
        case OrderKind.PLACE:
            return f"Place {_armies(order.amount)} on {target}"
        case OrderKind.ATTACK:
            dice = count(order.amount, "die") if isinstance(order.amount, int) else "once"
            return f"Roll {dice} against {target}{source}"
        case OrderKind.BLITZ:
            blitz = f"Blitz {target}{source}"
            return f"{blitz}, keeping {order.amount}" if order.amount else blitz
        case OrderKind.OCCUPY:
            return f"Move in {_armies(order.amount)}"
        case OrderKind.FORTIFY:
            armies = f"all but {order.keep}" if order.keep else _armies(order.amount)
            return f"Move {armies}{source} to {target}, which ends the turn"
        case OrderKind.DONE:
            return "End the turn"


def _armies(amount: Amount) -> str:
    return count(amount, "army") if isinstance(amount, int) else amount or "all"


def bad_luck(halt: Halt) -> str | None:
    """Explains a stop that the dice caused, where the usual refusal would blame the player."""
    reason, facts = halt.refusal.reason, halt.refusal.facts
    names = Names(halt.view)
    if reason is Reason.NOT_YOURS:
        return f"{names.territory(facts['territory'])} held."
    if reason is Reason.OUT_OF_REACH:
        return f"Your armies did not get as far as {names.territory(facts['target'])}."
    return "The territory held." if reason is Reason.NOTHING_TO_OCCUPY else None


def setback(view: View, plan: Plan) -> str:
    if plan.spoilt_by is None:
        return "They no longer fit the board."
    place = Names(view).territory(plan.spoilt_by)
    if plan.setback is Setback.CHANGED_HANDS:
        return f"{place} has changed hands."
    before, now = plan.watched[plan.spoilt_by][1], view.armies[plan.spoilt_by]
    return f"{place} has grown from {before} to {count(now, 'army')}."


def picks_lines(view: View, picks: Sequence[str]) -> list[str]:
    names, in_hand = Names(view), view.reserve[view.viewer or 0]
    runs = [(names.territory(each), len(list(same))) for each, same in groupby(picks)]
    listed = listing((f"{name} ×{times}" if times > 1 else name for name, times in runs), most=40)
    how = (
        "Each time your turn comes, the first that is still empty is claimed."
        if view.phase is Phase.CLAIM
        else "Each time your turn comes, one army goes on the next of them."
    )
    return [
        "### Plan your setup",
        f"**Queued:** {listed}." if picks else "Pick territories in the order that you want them.",
        *([variants.CAPITAL_TO_COME] if view.options.goal is Goal.CAPITALS else []),
        f"-# Only you see this. {how} You are pinged when the list runs out. "
        f"You have {count(in_hand, 'army')} left.",
    ]
