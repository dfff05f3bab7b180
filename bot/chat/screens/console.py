"""Builds a board's controls, each stamped with the turn or move for which it is valid."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self

from discord import ButtonStyle

from bot.chat.messages.controls import Choice, Control, Verb
from bot.chat.messages.post import Item
from bot.chat.messages.widgets import Option, button, menu, paged
from bot.tables.rules.moves import ANY_TIME, Stamp
from bot.tables.view import TableView
from engine.board import Board
from engine.view import View

TIED_TO_TURN = (Verb.CHOOSE, Verb.SET_UP, Verb.PLACE, Verb.SETS)
"""Their ids stay the same through a turn, so that three quick taps on +1 place three."""
NEVER_STALE = (Verb.DELEGATE, Verb.CLOSE_UP)


@lru_cache(maxsize=4096)
def _encoded(board: Board, **picked: Any) -> str:
    """Cached, since every game on a map offers the same places and borders."""
    return Choice(**picked).encode(board)


class TableOutline(NamedTuple):
    revision: int
    guided: bool
    hints_allowed: bool


class GameOutline(NamedTuple):
    """All that controls need of a `TableView`, which is slow to pickle."""

    id: int
    table: TableOutline

    @classmethod
    def of(cls, game: TableView) -> Self:
        table = game.table
        return cls(game.id, TableOutline(table.revision, table.guided, table.hints_allowed))


@dataclass(frozen=True, slots=True)
class Console:
    game: TableView | GameOutline
    view: View
    choice: Choice

    def control(self, verb: Verb, argument: object = "", choice: Choice | None = None) -> Control:
        if verb in NEVER_STALE:
            stamp = ANY_TIME
        elif verb in TIED_TO_TURN:
            stamp = Stamp(turn=self.view.turn)
        else:
            stamp = Stamp(revision=self.game.table.revision)
        encoded = (choice or self.choice).encode(self.view.board)
        return Control(verb, self.game.id, stamp, encoded, str(argument))

    def button(
        self,
        label: str,
        verb: Verb,
        argument: object = "",
        style: ButtonStyle = ButtonStyle.secondary,
        emoji: str = "",
    ) -> Item:
        return button(label, self.control(verb, argument), style, emoji)

    def fresh(self, **picked: Any) -> Choice:
        """A new choice that keeps only whether this is the close-up."""
        return Choice(close_up=self.choice.close_up, **picked)

    def value(self, choice: Choice) -> str:
        return choice.encode(self.view.board)

    def fresh_value(self, **picked: Any) -> str:
        """Encodes a new choice as a menu option's value."""
        return _encoded(self.view.board, close_up=self.choice.close_up, **picked)

    def switch(self, label: str, choice: Choice) -> Item:
        """A button that only changes what the board offers."""
        return button(label, self.control(Verb.CHOOSE, self.value(choice), self.fresh()))

    def picker(
        self,
        placeholder: str,
        name: str,
        options: list[Option],
        unpicked: Choice,
        verb: Verb = Verb.CHOOSE,
    ) -> list[Item]:
        """A paged menu of choices. Turning its page resets the choice to `unpicked`."""
        is_turned = self.choice.page and replace(self.choice, page=0) == unpicked
        page = self.choice.page if is_turned else 0
        shown = paged(options, page, lambda number: self.value(replace(unpicked, page=number)))
        return menu(placeholder, self.control(verb, name, self.fresh()), shown)
