"""Names as people type them."""

import pytest

from bot.parsing import lookup
from bot.words.input_reasons import InputReason
from engine.board import Board, Region, Territory
from engine.refusal import Reason, Refusal
from maps import builtin_ids, load_builtin

USA = load_builtin("usa").board
ODD = Board(
    "odd",
    [Region("all", "All", 1)],
    [
        Territory(key, name, "all", (), code)
        for key, name, code in [
            ("springfield-1", "Springfield", "SP1"),
            ("springfield-2", "Springfield", "SP2"),
            ("t12", "12", "A"),
            ("t1200", "1200", "B"),
            ("cote", "Côte d'Ivoire", "CI"),
            ("kiev", "Київ", "KY"),
        ]
    ],
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("texas", "texas"),
        ("  TEXAS ", "texas"),
        ("tx", "texas"),
        ("N.Y.", "new-york"),
        ("newyork", "new-york"),
        ("New-York", "new-york"),
        ("penn", "pennsylvania"),
        ("york", "new-york"),
        ("virginia", "virginia"),
        ("W. Virginia", "west-virginia"),
        ("WVirginia", "west-virginia"),
        ("n dakota", "north-dakota"),
        ("So. Car.", "south-carolina"),
        ("kansas", "kansas"),
        ("mi", "michigan"),
        ("ohoi", "ohio"),
        ("masachusets", "massachusetts"),
        ("Ohio (OH) · 7 · Midwest 2/6", "ohio"),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, meant):
    assert lookup.territory(USA, typed) == meant


@pytest.mark.parametrize(
    ("typed", "both"),
    [
        ("dakota", ["North Dakota (ND)", "South Dakota (SD)"]),
        ("miss", ["Mississippi (MS)", "Missouri (MO)"]),
    ],
)
def test_where_it_could_mean_two_both_are_named(typed, both):
    with pytest.raises(Refusal) as refused:
        lookup.territory(USA, typed)
    assert (refused.value.reason, sorted(refused.value.facts["candidates"])) == (
        InputReason.AMBIGUOUS,
        both,
    )


@pytest.mark.parametrize("typed", ["", " ", "?", "zz", "narnia", "ohx", "x" * 6000, "o", "t", "u"])
def test_nothing_is_guessed(typed):
    with pytest.raises(Refusal) as refused:
        lookup.territory(USA, typed)
    assert refused.value.reason in (Reason.UNKNOWN_TERRITORY, InputReason.AMBIGUOUS)


@pytest.mark.parametrize("map_id", builtin_ids())
def test_every_id_name_code_and_label_finds_its_own_territory(map_id):
    board = load_builtin(map_id).board
    for entry in lookup.territory_entries(board):
        for typed in (entry.id, entry.name, entry.name.upper(), entry.code.lower(), entry.label):
            assert lookup.territory(board, typed) == lookup.place(board, typed) == entry.id


def test_twins_numbers_and_accents_can_each_be_addressed():
    with pytest.raises(Refusal) as refused:
        lookup.territory(ODD, "springfield")
    labels = refused.value.facts["candidates"]
    assert [lookup.territory(ODD, each) for each in labels] == ["springfield-1", "springfield-2"]
    typed = ["sp2", "12", "1200", "cote divoire", "КИЇВ"]
    found = [lookup.territory(ODD, each) for each in typed]
    assert found == ["springfield-2", "t12", "t1200", "cote", "kiev"]
    with pytest.raises(Refusal):
        lookup.territory(ODD, "120")


@pytest.mark.parametrize("map_id", builtin_ids())
def test_an_initial_and_the_last_word_never_find_another_territory(map_id):
    board = load_builtin(map_id).board
    for each in board.territories.values():
        first, _, rest = each.name.partition(" ")
        if rest:
            assert lookup.territory(board, f"{first[0]}. {rest}") == each.id


def test_a_region_is_answered_with_its_territories():
    with pytest.raises(Refusal) as refused:
        lookup.territory(USA, "midwest")
    assert refused.value.reason is InputReason.A_REGION
    assert "Ohio" in refused.value.facts["candidates"]
