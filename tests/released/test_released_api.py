"""Whatever a release has offered is still there. `snapshot.json` only ever grows."""

import json
import re
from importlib import import_module
from pathlib import Path

import pytest

from tests.released import snapshot

RELEASED = json.loads(Path(__file__).with_name("snapshot.json").read_bytes())

pytestmark = pytest.mark.filterwarnings("ignore:.* has moved:DeprecationWarning")


def accepts_the_same_calls(old, new):
    """Arguments may be added if they are optional and shift no other, or become optional."""
    old, new = old.split(), new.split()

    def by_position(parameters):
        return [each.rstrip("=") for each in parameters if not set(each) & set("*:")]

    def is_optional(parameter):
        return parameter.endswith("=") or parameter.startswith("*")

    def names(parameters):
        return {each.rstrip(":=") for each in parameters}

    required = names(each for each in new if not is_optional(each))
    return (
        by_position(new)[: len(by_position(old))] == by_position(old)
        and names(old) <= names(new)
        and required <= names(each for each in old if not is_optional(each))
    )


@pytest.mark.parametrize(
    ("new", "is_compatible"),
    [
        ("a b= c:=", True),
        ("a= b= d= c= e:=", True),
        ("a b= c:", False),
        ("b= a= c:=", False),
        ("a d= b= c:=", False),
        ("a b:= c:=", False),
        ("a b=", False),
    ],
)
def test_the_comparison_of_signatures(new, is_compatible):
    assert accepts_the_same_calls("a b= c:=", new) == is_compatible


def broken_in(path, released):
    module = import_module(path)
    for name, old in released.items():
        owner, _, member = name.partition(".")
        if not hasattr(module, owner):
            yield f"{path}.{name} is gone"
            continue
        thing = getattr(module, owner)
        if member and not hasattr(thing, member) and member not in snapshot.members_of(thing):
            yield f"{path}.{name} is gone"
        elif old is not None:
            thing = getattr(thing, member) if member else thing
            function = thing.__init__ if isinstance(thing, type) else thing
            renamed = getattr(function, "renamed_arguments", {})
            old = re.sub(r"\w+", lambda word, renamed=renamed: renamed.get(word[0], word[0]), old)
            new = snapshot.signature(thing)
            if new is None or not accepts_the_same_calls(old, new):
                yield f"{path}.{name} took ({old}) and takes ({new})"


def test_every_module_name_and_argument():
    modules = RELEASED["modules"].items()
    assert [fault for path, names in modules for fault in broken_in(path, names)] == []


def test_every_slash_command_option_choice_and_flag():
    assert set(RELEASED["habits"]) - set(snapshot.habits()) == set()
