"""The messages that the page sends, and the engine's actions that they ask for."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from bot.tables.model.table import Speed
from bot.words.input_reasons import InputReason
from engine import actions
from engine.refusal import Refusal
from engine.view import View

Count = Annotated[int, Field(ge=0, le=10**9)]


class Move(BaseModel):
    type: Literal["place", "trade", "attack", "blitz", "occupy", "fortify", "end_turn", "undo"]
    territory: str | None = None
    source: str | None = Field(None, alias="from")
    target: str | None = Field(None, alias="to")
    armies: Count | None = None
    dice: Count | None = None
    keep: Count = 1
    cards: list[Count] | None = None
    """Places in the viewer's hand."""

    def action(self, view: View) -> actions.Action:
        def on_map(territory: str | None) -> str:
            if territory is None or territory not in view.board.territories:
                raise Refusal(InputReason.UNKNOWN_CONTROL)
            return territory

        source = None if self.source is None else on_map(self.source)
        match self.type:
            case "place":
                return actions.Place(on_map(self.territory), self.armies)
            case "trade":
                if any(place >= len(view.hand) for place in self.cards or ()):
                    raise Refusal(InputReason.UNKNOWN_CONTROL)
                return actions.Trade(tuple(view.hand[each] for each in self.cards or ()) or None)
            case "attack":
                return actions.Attack(source, on_map(self.target), self.dice)
            case "blitz":
                return actions.Blitz(source, on_map(self.target), self.keep)
            case "occupy":
                return actions.Occupy(self.armies)
            case "fortify":
                return actions.Fortify(on_map(source), on_map(self.target), self.armies)
            case "end_turn":
                return actions.EndTurn()
            case "undo":
                return actions.Undo()


class OutOfTurn(BaseModel):
    """These hold whatever the position is, so their revision is not compared."""

    type: Literal["delegate", "come_back", "speed", "side", "away", "vote_out"]
    speed: Speed = Speed.FAST
    side: Count = 0
    days: int | None = Field(None, ge=1, le=10**4)
    cpu: bool = False
    seat: Count = 0


class Hello(BaseModel):
    type: Literal["hello"]
    token: str
    game: Annotated[int, Field(ge=0, lt=2**63)] | None


class _Answered(BaseModel):
    id: str = Field(min_length=1, max_length=64)


class PlayMove(_Answered):
    type: Literal["move"]
    revision: int
    action: Move | OutOfTurn = Field(discriminator="type")


class CheckMove(_Answered):
    type: Literal["check"]
    action: Move


class AskReplay(_Answered):
    type: Literal["replay"]
    since: Literal["last_turn", "recent", "start"]


class Talk(_Answered):
    type: Literal["talk"]
    text: str | None = None


class AskHint(_Answered):
    type: Literal["hint"]


class AskReview(_Answered):
    type: Literal["review"]


class Ask(_Answered):
    type: Literal["games", "ping"]


Message = PlayMove | CheckMove | AskHint | AskReplay | AskReview | Talk | Ask
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
