"""Constants that are translated each time they are read."""

import sys
from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import TypeVar

from engine.translation import Message

K = TypeVar("K")


def translate_constants(module_name: str) -> None:
    """Makes `module.NAME` give each of the module's messages in the language in use.

    Call it last in the module. Never import such a name by itself, which would read it only once.
    """
    module = sys.modules[module_name]
    messages = {
        name: property(lambda module, name=name: str(vars(module)[name]))  # type: ignore[misc]
        for name, value in vars(module).items()
        if isinstance(value, Message)
    }
    module.__class__ = type("TranslatedModule", (ModuleType,), messages)


class Translated(Mapping[K, str]):
    """Messages by key, each given in the language in use."""

    def __init__(self, messages: Mapping[K, str]) -> None:
        self.messages = messages

    def __getitem__(self, key: K) -> str:
        return str(self.messages[key])

    def __iter__(self) -> Iterator[K]:
        return iter(self.messages)

    def __len__(self) -> int:
        return len(self.messages)
