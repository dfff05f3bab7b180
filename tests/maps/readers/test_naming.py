from hypothesis import given, settings
from hypothesis import strategies as st

from bot.parsing import lookup
from engine.board import Board, Region, Territory
from maps.readers.naming import LONGEST_CODE, unique_codes, unique_ids
from render.drawing.lettering import drawable

AWKWARD = (
    "1",
    "12",
    "01",
    "11",
    "A1",
    "AL",
    "Alder",
    "al der",
    "St. Paul",
    "St Paul",
    "?",
    "東京",
    "Москва",
    "Zoë",
    "Territory01",
    "Territory101",
    "2111",
    "Paris",
    "Paris 1",
    "ß",
    "T1",
)


def codes_of(*names):
    return unique_codes([(name, "") for name in names])


def test_every_bearer_of_a_repeated_name_is_numbered():
    names = ["Paris", "Paris 1", "paris", "São Paulo", "Москва", "?"]
    assert unique_ids(names, "x") == ["paris-2", "paris-1", "paris-3", "sao-paulo", "москва", "x"]


def test_codes_recall_their_names():
    names = ("New York", "Nevada", "Nebraska", "A1", "12", "Territory07", "Москва")
    assert codes_of(*names) == ["NY", "NE", "NB", "A1", "12", "T07", "МО"]


def test_an_authors_code_is_kept_from_others():
    assert unique_codes([("Nevada", ""), ("Northeast", "NE")]) == ["NV", "NE"]


def test_five_hundred_of_one_name_get_short_codes_of_their_own():
    codes = codes_of(*["Sea"] * 500)
    assert len(set(codes)) == 500
    assert max(map(len, codes)) <= LONGEST_CODE


@settings(max_examples=20, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(AWKWARD), min_size=25, max_size=25))
def test_each_territory_can_be_addressed_by_its_id_and_by_the_code_on_the_board(names):
    rows = list(zip(unique_ids(names, "territory"), names, codes_of(*names), strict=True))
    territories = (Territory(id_, name, "all", (), code) for id_, name, code in rows)
    board = Board("test", [Region("all", "All", 0)], territories)
    for id_, _, code in rows:
        assert drawable(code) == code
        assert lookup.territory(board, id_) == lookup.territory(board, code) == id_
