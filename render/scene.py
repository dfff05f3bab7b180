"""What a picture of a game is to show."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from engine.cpu.advice import Plan
from engine.events import Fortified, Occupied, Rolled
from engine.options import Teams
from engine.view import View


class ArrowKind(Enum):
    ATTACK = auto()
    MOVE = auto()
    """Moving in or fortifying. Its ends need not be neighbours."""
    AIM = auto()
    """A move that is only being considered."""


@dataclass(frozen=True, slots=True)
class Arrow:
    source: str
    target: str
    kind: ArrowKind

    @classmethod
    def of(cls, event: Rolled | Occupied | Fortified) -> Self:
        kind = ArrowKind.ATTACK if isinstance(event, Rolled) else ArrowKind.MOVE
        return cls(event.source, event.target, kind)


@dataclass(frozen=True, slots=True)
class Scene:
    view: View
    names: tuple[str, ...]
    """One per seat."""
    caption: str = ""
    arrow: Arrow | None = None
    changed: frozenset[str] = frozenset()
    selected: frozenset[str] = frozenset()
    team_colours: bool = True
    """False keeps the seats' usual colours in a game of teams."""
    plan: tuple[Arrow, ...] = ()
    """Further arrows, under the first."""

    @property
    def coloured_teams(self) -> Teams | None:
        return self.view.options.teams if self.team_colours else None


def plan_scene(view: View, plan: Plan, names: tuple[str, ...], caption: str) -> Scene:
    """The board with the plan's sets traded, its armies placed and lit, and its moves as arrows."""
    view = _after_trades(view, plan)
    placed = {each.territory: each.armies or 0 for each in plan.placements}
    armies = {each: count + placed.get(each, 0) for each, count in view.armies.items()}
    attacks = (attack for chain in plan.chains for attack in chain.attacks)
    arrows = [Arrow(each.source, each.target, ArrowKind.ATTACK) for each in attacks]
    if move := plan.fortify:
        arrows.insert(0, Arrow(move.source, move.target, ArrowKind.MOVE))
    view = replace(view, armies=armies, reserve=[0] * len(view.seats))
    marked = Scene(view, names, caption, selected=frozenset(placed), plan=tuple(arrows))
    return replace(marked, team_colours=view.fair_play)


def _after_trades(view: View, plan: Plan) -> View:
    armies, hand_sizes = dict(view.armies), list(view.hand_sizes)
    for card in (card for cards in plan.trades for card in cards):
        hand_sizes[view.seat] -= 1
        if card.territory and view.owner[card.territory] == view.seat:
            armies[card.territory] += view.options.preset.territory_bonus
    traded = view.sets_traded + len(plan.trades)
    return replace(view, armies=armies, hand_sizes=tuple(hand_sizes), sets_traded=traded)
