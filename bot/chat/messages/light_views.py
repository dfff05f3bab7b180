"""A layout and its parts that skip discord.py's bookkeeping, since every move builds them anew."""

from collections.abc import Iterable
from typing import Any

from discord import SelectOption, ui


class Layout(ui.LayoutView):
    """A view that is only sent, without what discord.py keeps in order to route its taps."""

    timeout = None

    def __init__(self, items: Iterable[ui.Item[Any]]) -> None:
        self._children = list(items)

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


class Row(ui.ActionRow[Any]):
    """Its children do not point back to it, so it is freed without a garbage collection."""

    def __init__(self, children: Iterable[ui.Item[Any]]) -> None:
        ui.Item.__init__(self)  # type: ignore[no-untyped-call]
        self._children = list(children)
        self._weight = sum([each.width for each in self._children])


class BuiltOption(SelectOption):
    """A menu's option that never changes, and so is turned into what is sent only once."""

    def __init__(self, option: SelectOption) -> None:
        super().__init__(label=option.label, value=option.value)
        self._payload = option.to_dict()

    def to_dict(self) -> Any:
        return self._payload


class Built(ui.Item[Any]):
    """An item that another process has already turned into what is sent."""

    def __init__(self, payload: dict[str, Any]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._payload = payload

    def to_component_dict(self) -> dict[str, Any]:
        return self._payload if self.id is None else self._payload | {"id": self.id}
