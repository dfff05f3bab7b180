"""The hard level: plans chains of attacks with its placement, and weighs risk against prize."""

from collections.abc import Iterator

from engine.actions import Blitz, Place
from engine.board import NEUTRAL
from engine.cpu.campaigns import Campaign, campaigns, card_worth, net_cost, rival_count
from engine.cpu.chains import Chain, cost_to_take, expected_loss
from engine.cpu.normal import Normal
from engine.position import MoveIn

RAID_CHANCE = 0.75
"""The chance needed, leaving guards home, for an unplanned attack that earns no card."""
RAID_WORTH = 0.3
"""Armies per point of a target's worth. Low, because plans need those armies."""
FIRST_CONQUEST_WORTH = 3
"""On top of the card's share of the next set, since sets will have risen when it is traded."""
TRADE_GAIN = 2
"""What a set must add to a knock-out's value to be traded before it has to be."""
NEUTRAL_WORTH = 0.5
"""A neutral target beside one of a rival's that is otherwise the same."""
CHAIN_MARGIN = 2
"""Armies that a chain keeps for bad luck, before it spares any as a guard."""


class Hard(Normal):
    def wants_to_trade(self) -> bool:
        """With several rivals, keeps a set to rise in value until it decides a knock-out."""
        if rival_count(self.view) == 1:
            return True
        with_set = next(self.plans(self.view.next_set_value), None)
        if not with_set or not with_set.decisive:
            return False
        without = next(self.plans(), None)
        return with_set.value > (without.value if without else 0) + TRADE_GAIN

    def place(self) -> Place:
        for campaign in self.plans():
            if campaign.placements:
                return Place(*next(iter(campaign.placements.items())))
            if campaign.decisive:
                return Place(min(campaign.chains, key=Chain.chance).origin)
        return super().place()

    def attack(self) -> Blitz | None:
        if campaign := next(self.plans(), None):
            # The least certain chain goes first: if it fails, the others are spared.
            return Blitz(*min(campaign.chains, key=Chain.chance).attacks[0])
        return super().attack()

    def merit(self, source: str, target: str, chance: float) -> float:
        view = self.view
        if rival_count(view) == 1:
            if view.owner[target] == NEUTRAL:
                # Beating neutral armies does not weaken the rival, so it takes an aim or a surplus.
                return NEUTRAL_WORTH * super().merit(source, target, chance)
            return chance * self.worth(target)
        gain = RAID_WORTH * self.worth(target)
        if not view.conquered:
            gain += FIRST_CONQUEST_WORTH + card_worth(view)
        elif self.chance_when_guarded(source, target) < RAID_CHANCE:
            return 0
        return chance * gain - net_cost(view, expected_loss(view.armies[target]))

    def move_in(self, move: MoveIn) -> int:
        if not self.on_front(move.source):
            return move.most
        for campaign in self.plans():
            for chain in campaign.chains:
                if chain.origin == move.source:
                    return self.split(chain, move, campaign.decisive)
        return super().move_in(move)

    def split(self, chain: Chain, move: MoveIn, decisive: bool) -> int:
        """Splits the stack between source and target by the cost of the attacks left to each."""
        beyond, ahead, behind = {move.target}, 0.0, 0.0
        for source, target in chain.attacks:
            if source in beyond:
                beyond.add(target)
                ahead += cost_to_take(self.view.armies[target])
            else:
                behind += cost_to_take(self.view.armies[target])
        if behind or decisive:
            return round(move.most * ahead / (ahead + behind))
        return move.most - min(self.guard_for(move.source), max(0, int(chain.spare) - CHAIN_MARGIN))

    def plans(self, more_in_hand: int = 0) -> Iterator[Campaign]:
        return campaigns(self.view, self.front, self.view.in_hand + more_in_hand)
