from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import pytest
from pydantic import BaseModel, create_model

from bot.cups.model import Cup
from bot.tables.model.pending import Motion, Plan, Topic, Wait
from bot.tables.model.personal import FORGOTTEN, NOBODY, Impersonal, Mark, UserId, UserName, erased
from bot.tables.model.table import Entrant, Table
from engine.options import Options


def unmarked(hint, path):
    """The paths of fields that could hold a user's id or name which `erased` would miss."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if not {Mark.USER_ID, Mark.USER_NAME, Mark.IMPERSONAL} & set(arguments):
            yield from unmarked(arguments[0], path)
    elif origin in (Union, UnionType, list, set, dict):
        for each in arguments:
            yield from unmarked(each, path)
    elif origin or not isinstance(hint, type):
        yield path
    elif issubclass(hint, BaseModel):
        for name, field in hint.model_fields.items():
            yield from unmarked(field.rebuild_annotation(), f"{path}.{name}")
    elif not issubclass(hint, bool | float | NoneType | Enum):
        yield path


@pytest.mark.parametrize("model", [Table, Cup])
def test_every_stored_field_says_whether_it_is_personal(model):
    assert list(unmarked(model, model.__name__)) == [], "use a type from bot.tables.model.personal"


@pytest.mark.parametrize(
    "hint",
    [int, str, Any, int | None, list[int], dict[int, float], dict[UserId, int], tuple[UserId, ...]],
)
def test_a_new_field_that_says_nothing_is_found(hint):
    assert list(unmarked(create_model("New", __base__=Table, new=(hint, None)), "")) == [".new"]


def test_a_new_field_is_erased_by_its_type_alone():
    class Guest(BaseModel):
        id: UserId
        name: UserName

    class New(BaseModel):
        friends: dict[UserId, list[UserId]] | None
        guests: list[Guest]
        rounds: Impersonal[list[int]]

    before = New(friends={7: [8], 8: [7, 9]}, guests=[Guest(id=7, name="Ada")], rounds=[7])
    assert erased(before, 7) == New(
        friends={8: [9]}, guests=[Guest(id=NOBODY, name=FORGOTTEN)], rounds=[7]
    )


def test_a_table_loses_one_user_and_keeps_the_other():
    both = dict.fromkeys((7001, 7002), 1)
    people = [Entrant(name="Ada", user_id=7001), Entrant(name="Bob", user_id=7002)]
    table = Table(
        host_id=7001,
        host_name="Ada",
        options=Options(),
        entrants=people,
        former=people,
        wait=Wait(turn=1, user_id=7001, began_at=0, left=None, counted_at=0),
        motions=[
            Motion(topic=Topic.PAUSE, mover_name=each.name, round=1, ayes=[each.user_id])
            for each in people
        ],
        plans=dict.fromkeys(both, Plan(line="done", orders=[], watched={})),
        picks={user: ["ohio"] for user in both},
        **dict.fromkeys(("moved_at", "end_votes", "away_until", "away_booked"), both),
        **dict.fromkeys(("told_dms_closed", "line_up", "followers", "moved_in_setup"), (*both,)),
    )
    before, after = table.model_dump_json(), erased(table, 7001).model_dump_json()
    assert [after.count(each) for each in ("7001", "Ada", "7002", "Bob")] == [0, 0, 13, 3]
    assert (before.count("7002"), before.count("Bob")) == (13, 3)
