"""Types that say whether a stored field is personal, and `erased`, which follows them.

Every `int` and `str` in a `Table` or a `Cup` must have one of these types. A test checks that.
"""

from enum import Enum, auto
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel

NOBODY = 0
FORGOTTEN = "Former player"

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)


class Mark(Enum):
    USER_ID = auto()
    USER_NAME = auto()
    DROPPED_WHOLE = auto()
    IMPERSONAL = auto()


UserId = Annotated[int, Mark.USER_ID]
"""Removed from a list, set or dict. As a field it becomes None, or NOBODY if it cannot."""
UserName = Annotated[str, Mark.USER_NAME]
"""The name that goes with the `UserId` field of the same model. It becomes FORGOTTEN."""
DroppedWhole = Annotated[T, Mark.DROPPED_WHOLE]
"""An item that is removed from its collection if the user appears anywhere in it."""
Impersonal = Annotated[T, Mark.IMPERSONAL]
"""Holds no user's id or name."""


def erased(model: Model, user_id: int) -> Model:
    """A copy of the model without the user's id and name."""
    hints = {name: field.rebuild_annotation() for name, field in type(model).model_fields.items()}
    ids = [name for name, hint in hints.items() if _is_user(getattr(model, name), hint, user_id)]
    fields: dict[str, object] = {}
    for name, hint in hints.items():
        if name in ids:
            fields[name] = None if NoneType in _parts(hint) else NOBODY
        elif ids and Mark.USER_NAME in _parts(hint):
            fields[name] = FORGOTTEN
        else:
            fields[name] = _without(getattr(model, name), hint, user_id)
    return model.model_copy(update=fields)


def _without(value: Any, hint: Any, user_id: int) -> Any:
    parts = _parts(hint)
    if Mark.IMPERSONAL in parts:
        return value
    if isinstance(value, BaseModel):
        return erased(value, user_id)
    inner = next((get_args(each) for each in parts if get_origin(each) is type(value)), ())
    if isinstance(value, dict):
        return {
            key: _without(item, inner[1], user_id)
            for key, item in value.items()
            if not _is_user(key, inner[0], user_id) and not _is_user(item, inner[1], user_id)
        }
    if isinstance(value, list | set):
        kept = (item for item in value if not _is_user(item, inner[0], user_id))
        return type(value)(_without(item, inner[0], user_id) for item in kept)
    return value


def _is_user(value: object, hint: Any, user_id: int) -> bool:
    if Mark.DROPPED_WHOLE in _parts(hint):
        return bool(_without(value, hint, user_id) != value)
    return Mark.USER_ID in _parts(hint) and value == user_id


def _parts(hint: Any) -> list[Any]:
    """Flattens unions and `Annotated` into their types and marks."""
    if get_origin(hint) in (Annotated, Union, UnionType):
        return [part for each in get_args(hint) for part in _parts(each)]
    return [hint]
