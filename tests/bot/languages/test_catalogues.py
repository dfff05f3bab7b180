"""What every catalogue must hold to. `-k "[de]"` checks one language."""

import re
from collections import Counter
from functools import cache
from gettext import c2py
from string import Formatter

import pytest

from bot.cli import catalogues
from bot.parsing import keywords, lookup, times, typed
from bot.tables.model.durations import USUAL_TURNS
from bot.words import languages, orders
from bot.words import times as time_words
from bot.words.keywords import KEYWORDS, words_for
from maps import builtin_ids, load_builtin
from maps.translated import translated
from tests.bot.harness.limits import units
from tests.bot.languages.speakers import PSEUDO, REAL, template
from tests.engine.positions import position

read = cache(catalogues.read)


@pytest.fixture(params=REAL or [PSEUDO])
def language(request):
    if request.param == PSEUDO:
        request.getfixturevalue("greek")
    with languages.speaking(request.param):
        yield request.param


def keys(catalog):
    return {(each.context, each.id) for each in catalog if each.id}


def forms(catalog):
    """Each translation, with its entry and the English texts that it may stand for."""
    form_for = c2py(catalog.plural_expr)
    for_many = {form_for(count) for count in range(2, 200)}
    for each in filter(lambda each: each.id, catalog):
        if each.pluralizable:
            for at, form in enumerate(each.string):
                yield each, form, each.id[1:] if at in for_many else each.id
        else:
            yield each, each.string, [each.id]


def skeleton(text):
    """What a translation must keep."""
    try:
        fields = {part[1:] for part in Formatter().parse(text) if part[1] is not None}
    except ValueError as error:
        return str(error)
    commands = set(re.findall(r"(?<![\w/}])/[a-z]+", text))
    headings = re.findall(r"^(?:#+|-#) ", text, re.MULTILINE)
    return fields, commands, headings, text.count("**") % 2, text.count("`") % 2


def test_no_entry_is_missing_or_stale(language):
    catalog = read(language)
    assert keys(template()) - keys(catalog) == set(), "missing: run `make catalogues`"
    assert keys(catalog) - keys(template()) == set(), "stale: run `make catalogues`"
    assert [each.id for each, form, _ in forms(catalog) if not form or each.fuzzy] == []
    assert {len(each.string) for each in catalog if each.pluralizable} == {catalog.num_plurals}


def test_placeholders_commands_and_markdown_are_kept(language):
    assert [
        form
        for _, form, english in forms(read(language))
        if form and skeleton(form) not in map(skeleton, english)
    ] == []


def test_a_length_that_a_comment_gives_is_kept(language):
    limits = {
        (each.context, each.id): int(found[1])
        for each in template()
        if (found := re.search(r"[Aa]t most (\d+) characters", " ".join(each.auto_comments)))
    }
    assert limits
    assert [
        form
        for each, form, _ in forms(read(language))
        if units(form)
        > limits.get((each.context, each.id), 80 if each.context == "label" else 2000)
    ] == []


def test_each_keyword_is_one_word_with_one_meaning(language):
    meanings = {
        (lookup.fold(word), key) for key in set(KEYWORDS) - {"off"} for word in words_for(key)
    }
    times_used = Counter(word for word, _ in meanings)
    assert [word for word, used in times_used.items() if used > 1 or len(word.split()) != 1] == []
    # An English keyword keeps its meaning, so it can be listed only for that.
    verbs = {(word, key) for word, key in meanings if word in orders.VERBS}
    assert [each for each in verbs if orders.VERBS[each[0]] != orders.VERBS.get(each[1])] == []


def test_the_examples_of_typed_turns_work(language):
    holdings = "red: ohio 9, kentucky 2, texas 2 | blue: indiana 2, illinois 1"
    view = position(holdings, board=load_builtin("usa").board).view()
    for kind, examples in orders.SHAPES.items():
        for line in filter(
            lambda each: keywords.english(each) != "half", examples.split("`")[1::2]
        ):
            assert typed.read_orders(line, view)[0].deed is kind, line
    deeds = [each.deed for each in typed.read_orders(orders.example(view), view)]
    assert deeds == ["place", "blitz", "done"]


def test_a_suggested_clock_is_understood(language):
    for seconds in filter(None, USUAL_TURNS):
        assert times.turn_time(time_words.length(seconds)) == seconds


def test_every_territory_is_found_by_either_name(language):
    for game_map in map(load_builtin, builtin_ids()):
        meant = {}
        for entry in lookup.territory_entries(game_map.board):
            assert entry.name == translated(game_map).board.territories[entry.id].name
            for name in (*entry.names, entry.code):
                assert meant.setdefault(lookup.fold(name), entry.id) == entry.id, name


def test_a_code_that_is_a_keyword_too_still_names_its_territory(language):
    for game_map in map(load_builtin, builtin_ids()):
        for each in game_map.board.territories.values():
            if lookup.fold(each.code) in keywords.foreign():
                view = position(f"red: {each.id} 1 | blue:", board=game_map.board).view()
                assert typed.read_orders(f"place 2 {each.code}", view)[0].target == each.id
