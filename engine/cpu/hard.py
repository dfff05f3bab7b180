"""The hard level: plans chains of attacks with its placement, and weighs risk against prize."""

from collections.abc import Iterator

from engine.actions import Blitz, Place
from engine.cpu.campaigns import Campaign, campaigns, card_worth, net_cost, rival_count
from engine.cpu.chains import Chain, cost_to_take, expected_loss
from engine.cpu.normal import Normal
from engine.odds import win_chance
from engine.position import MoveIn

HOLD = 1
GAIN = 2
RAID_CHANCE = 0.75
RAID_WORTH = 0.5
GUARD = 1.0
DUEL_CHANCE = 0.55


class Hard(Normal):
    def wants_to_trade(self) -> bool:
        view = self.view
        if not HOLD or rival_count(view) == 1:
            return True
        with_set = next(self.plans(view.next_set_value), None)
        if not with_set or (HOLD == 2 and not with_set.decisive):
            return False
        without = next(self.plans(), None)
        return with_set.value > (without.value if without else 0) + GAIN

    def place(self) -> Place:
        for campaign in self.plans():
            for post, armies in campaign.placements.items():
                return Place(post, armies)
            if campaign.decisive:
                return Place(min(campaign.chains, key=Chain.chance).origin)
        if GUARD:
            post = max(self.front, key=self.shortfall)
            if 0 < (armies := self.shortfall(post)) <= self.view.in_hand * GUARD:
                return Place(post, min(armies, self.view.in_hand))
        return super().place()

    def shortfall(self, post: str) -> int:
        return self.guard_for(post) - self.view.armies[post]

    def attack(self) -> Blitz | None:
        if campaign := next(self.plans(), None):
            # The least certain chain goes first: if it fails, the others are spared.
            return Blitz(*min(campaign.chains, key=Chain.chance).attacks[0])
        return super().attack()

    def is_sound(self, source: str, target: str, chance: float) -> bool:
        view = self.view
        if not view.conquered:
            return True
        if rival_count(view) == 1:
            return chance >= DUEL_CHANCE
        spare = view.armies[source] - self.guard_for(source, ignoring=target)
        cost = net_cost(view, expected_loss(view.armies[target]))
        return (
            RAID_WORTH * self.worth(target) > cost
            and win_chance(spare, view.armies[target]) >= RAID_CHANCE
        )

    def move_in(self, move: MoveIn) -> int:
        if not self.targets_of(move.source):
            return move.most
        for campaign in self.plans():
            for chain in campaign.chains:
                if chain.origin == move.source:
                    return self.split(chain, move, campaign.decisive)
        return super().move_in(move)

    def split(self, chain: Chain, move: MoveIn, decisive: bool) -> int:
        """Divides the stack as its remaining attacks divide, ahead and behind."""
        beyond, ahead, behind = {move.target}, 0.0, 0.0
        for source, target in chain.attacks:
            if source in beyond:
                beyond.add(target)
                ahead += cost_to_take(self.view.armies[target])
            else:
                behind += cost_to_take(self.view.armies[target])
        if behind or decisive:
            return round(move.most * ahead / (ahead + behind))
        return move.most - min(self.guard_for(move.source), max(0, int(chain.spare) - 2))

    def plans(self, more_in_hand: int = 0) -> Iterator[Campaign]:
        return campaigns(self.view, self.front, self.view.in_hand + more_in_hand)
