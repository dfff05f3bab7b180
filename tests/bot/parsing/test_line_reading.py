"""The parser of typed turns."""

from random import Random

import pytest

from bot.parsing import typed
from bot.parsing.typed.steps import steps_of
from bot.tables.rules import order_runner, queued_orders
from bot.words import orders as words
from bot.words import refusals
from bot.words.input_reasons import InputReason
from engine.board import Board, Region, Territory
from engine.options import Setup
from engine.play import play
from engine.refusal import Reason
from engine.view import view
from maps import load_builtin
from tests.engine.positions import new_game, position

USA = load_builtin("usa").board
GAME = "red: ohio 9, kentucky 4, oregon 2 +5 [foot@ohio horse@texas cannon@utah wild] | blue:"
ODD_NAMES = [
    "Bosnia and Herzegovina",
    "Land's End",
    "Area 51",
    "12",
    "3",
    "Keep",
    "Then Again",
    "My",
]


def read(line, seen=None):
    orders = typed.read_orders(typed.clean(line), seen or position(GAME, board=USA).view())
    told = ((each.deed, each.source, each.target, each.amount) for each in orders)
    return "; ".join(" ".join(str(part) for part in each if part is not None) for each in told)


def read_back(line, seen):
    """As a panel's buttons read it: out of the box in which it is shown."""
    steps = [(step.start, step.end) for step in steps_of(line, seen.board)]
    return typed.clean(words.unboxed(words.shown(line, None, steps)))


def odd_view():
    territories = [Territory(f"t{at}", name, "all", ()) for at, name in enumerate(ODD_NAMES)]
    return position(
        "red: +5 | blue:", board=Board("odd", [Region("all", "All", 1)], territories)
    ).view()


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("place 3 ohio", "place ohio 3"),
        ("PLACE Ohio 3", "place ohio 3"),
        ("place 3 armies in Ohio and the rest on KY.", "place ohio 3; place kentucky all"),
        ("place oh 2 ky half", "place ohio 2; place kentucky half"),
        ("place 3 in", "place indiana 3"),
        ("place new york two", "place new-york 2"),
        ("/turn orders: plase w. virginia", "place west-virginia"),
        ("trade then place oh\r\n\r\ndone", "trade; place ohio; done"),
        ("trade place all oh blitz in end turn", "trade; place ohio all; blitz indiana; done"),
        ("blitz indiana, illinois keep 3", "blitz indiana 3; blitz indiana illinois 3"),
        ("blitz in keep 4, il", "blitz indiana 4; blitz indiana illinois 4"),
        ("blitz in keep 4, il keep 1", "blitz indiana 4; blitz indiana illinois 1"),
        ("blitz n dakota south dak", "blitz north-dakota; blitz north-dakota south-dakota"),
        ("blitz ohio->indiana", "blitz ohio indiana"),
        ("blitz west virginia from ky", "blitz kentucky west-virginia"),
        ("blitz in; blitz in → il", "blitz indiana; blitz indiana illinois"),
        ("attack indiana with 2 dice; move in 3", "attack indiana 2; occupy 3"),
        ("blitz in; move half into indiana", "blitz indiana; occupy half"),
        ("fortify ohio kentucky half; done", "fortify ohio kentucky half"),
        ("move 2 to ohio from kentucky", "fortify kentucky ohio 2"),
        ("fortify new mexico north carolina", "fortify new-mexico north-carolina"),
        (
            "1. place half oh, half ky\n2) take in",
            "place ohio half; place kentucky all; blitz indiana",
        ),
        ("fortify in or", "fortify indiana oregon"),
    ],
)
def test_a_line_is_read_as_people_write_it(line, meant):
    assert read(line) == meant
    assert read(read_back(typed.clean(line), position(GAME, board=USA).view())) == meant


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("blitz bosnia and herzegovina and land's end", "blitz t0; blitz t0 t1"),
        ("place area 51 3", "place t2 3"),
        ("blitz area 51, my", "blitz t2; blitz t2 t7"),
        ("place 12", "place t3"),
        ("place 3 on 12", "place t3 3"),
        ('place 12 "3"', "place t4 12"),
        ("blitz keep keep 2 then blitz then again", "blitz t5 2; blitz t6"),
    ],
)
def test_a_name_may_be_a_number_or_hold_the_lines_own_words(line, meant):
    assert read(line, odd_view()) == meant
    assert read(read_back(line, odd_view()), odd_view()) == meant


@pytest.mark.parametrize("line", ["place 3 12", "place 4 on my area 51"])
def test_a_step_with_two_readings_is_not_guessed(line):
    with pytest.raises(queued_orders.Mistake) as raised:
        read(line, odd_view())
    assert raised.value.reason is InputReason.TWO_READINGS


@pytest.mark.parametrize(
    ("line", "where", "reason"),
    [
        ("place 3 ohio; blitz new", "new", InputReason.AMBIGUOUS),
        ("blitz new zealand, ohio", "new zealand", Reason.UNKNOWN_TERRITORY),
        ("blitz midwest", "midwest", InputReason.A_REGION),
        ("place 2.5 ohio", "2.5", InputReason.NOT_A_COUNT),
        ("trade; conquer ohio", "conquer", InputReason.UNKNOWN_ORDER),
        ("place oh; fortify ohio", "fortify ohio", InputReason.ORDER_SHAPE),
        ("blitz indiana 3", "blitz indiana 3", InputReason.ORDER_SHAPE),
        ("trade ohio ohio ohio; done", "trade ohio ohio ohio", InputReason.NOT_THREE_CARDS),
        (";;", ";;", InputReason.NO_ORDERS),
    ],
)
def test_a_mistake_is_found_where_it_is(line, where, reason):
    with pytest.raises(queued_orders.Mistake) as raised:
        read(line)
    assert (line[slice(*raised.value.span)], raised.value.reason) == (where, reason)


def test_a_trade_can_name_its_cards():
    seen = position(GAME, board=USA).view()
    [order] = typed.read_orders("trade ohio, horse, wild", seen)
    assert [card.territory for card in order.cards] == ["ohio", "texas", None]


def test_in_the_setup_a_line_lists_territories():
    seen = new_game(setup=Setup.CLAIM, board=USA).view()
    assert typed.read_picks("oh in ky, new york; place 2 tx", seen) == [
        *("ohio", "indiana", "kentucky", "new-york", "texas", "texas")
    ]


@pytest.mark.parametrize("seed", range(4))
def test_generated_lines_mean_what_they_were_made_from(seed):
    rng, seen = Random(seed), position("red: +5 | blue:", board=USA).view()

    def spelled(territory):
        known = USA.territories[territory]
        return rng.choice([str.upper, str.lower, str])(rng.choice([known.name, known.code]))

    for _ in range(60):
        a, b, c, d, e = rng.sample(sorted(set(USA.territories) - {"indiana"}), 5)
        armies, keep = rng.choice(["2", "17", "half", "all"]), rng.randint(1, 9)
        steps = [
            "place " + " ".join(rng.sample([armies, spelled(a)], 2)),
            f"blitz {spelled(b)}{rng.choice([',', ', ', ' and '])}{spelled(c)} keep {keep}",
            rng.choice(["fortify {n} {0} to {1}", "fortify {0}, {1} {n}"]).format(
                spelled(d), spelled(e), n=armies
            ),
        ]
        line = rng.choice([";", " ; ", " then ", "\n", " THEN "]).join(steps)
        meant = (
            f"place {a} {armies}; blitz {b} {keep}; blitz {b} {c} {keep}; fortify {d} {e} {armies}"
        )
        assert read(line, seen) == meant, line


PIECES = [
    *words.VERBS,
    *["ohio", "ky", "in", "il", "or", "new", "west virginia", "michigan", "atlantis"] * 2,
    *["all", "half", "keep", "from", "to", "then", "and", "0", "-3", "2", "2.5", "9" * 120, "٣"],
    *[
        ";",
        ";",
        ",",
        "\n",
        "->",
        '"',
        "```",
        "@everyone",
        "<@1>",
        "👉",
        "\ud800",
        "\u202e",
        "ß",
        "",
    ],
]


def orders_or_mistake(line, seen):
    try:
        orders = typed.read_orders(line, seen)
        queued_orders.check(orders, seen)
    except queued_orders.Mistake as mistake:
        return mistake
    return orders


@pytest.mark.parametrize("seed", range(6))
def test_any_text_gives_orders_or_a_refusal_that_can_be_explained(seed):
    rng, played = Random(seed), 0
    for _ in range(300):
        game = position(GAME, board=USA)
        pieces = "place all ohio ; blitz in , il keep 2 ; fortify ohio ky".split()  # noqa: SIM905
        for _ in range(rng.choice([1, 1, 2, 12])):
            at = rng.randrange(len(pieces))
            pieces[at : at + rng.randrange(2)] = [rng.choice(PIECES)]
        line, seen = typed.clean(rng.choice([" "] * 9 + [""]).join(pieces)), game.view()
        orders = orders_or_mistake(line, seen)
        if isinstance(mistake := orders, queued_orders.Mistake):
            assert 0 <= mistake.span[0] <= mistake.span[1] <= len(line)
            assert "@everyone" not in refusals.explain(mistake, seen, in_a_line=True)
            assert words.shown(line, mistake.span).count("`") == 6
            continue
        played += 1
        assert read(read_back(line, seen), seen) == read(line, seen), line
        halt = order_runner.perform(
            orders, lambda g=game: view(g.state, 0), lambda move, g=game: play(g.state, 0, move)
        )
        assert halt is None or halt.after_dice, line
    assert played > 10
