from itertools import islice

from engine.walk import distances, walk

GRAPH = {"a": "cb", "b": "ad", "c": "ed", "d": "", "e": "e", "f": "a"}


def test_a_walk_yields_each_reachable_node_once_and_the_nearest_first():
    assert "".join(walk("a", GRAPH.__getitem__)) == "acbed"


def test_a_walk_yields_all_its_starts_before_any_neighbour():
    assert "".join(walk("cfc", GRAPH.__getitem__)) == "cfedab"
    assert not list(walk("", GRAPH.__getitem__))


def test_a_walk_searches_only_as_far_as_it_is_read():
    assert list(islice(walk([0], lambda number: (number + 1, number - 1)), 4)) == [0, 1, -1, 2]


def test_a_distance_is_counted_from_the_nearest_start():
    assert distances("fb", GRAPH.__getitem__) == {"f": 0, "b": 0, "a": 1, "d": 1, "c": 2, "e": 3}
