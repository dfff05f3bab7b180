"""Our chance of winning, if the turn ended as sketched.

Each seat gets a strength, in armies. The chance is our share of the strengths, each raised to a
power. So a rival's loss is worth as much as our gain in a duel, little in a crowd, and most when
that rival leads.
"""

from math import copysign, fsum, inf, log, sqrt

from engine.board import Seat
from engine.cards import SET_SIZE
from engine.cpu.chains import LOSS_PER_DEFENDER
from engine.cpu.expert.atlas import LARGE_MAP
from engine.cpu.expert.forecast import logistic
from engine.cpu.expert.hunts import (
    COST_PER_TERRITORY,
    OUT_OF_THE_QUESTION,
    Hunts,
    cost_to_knock_out,
    set_chance,
)
from engine.cpu.expert.peacefulness import impatience, in_a_lull, peacefulness
from engine.cpu.expert.sketch import Sketch
from engine.cpu.expert.threats import Threats
from engine.cpu.expert.tuned import LULL
from engine.cpu.expert.weights import Weights
from engine.options import Fortifying
from engine.position import Phase
from engine.view import View
from engine.walk import distances

FIXED_WORK = 25
"""The work units of one evaluation, on top of one for each of our territories."""
DECIDED_LEAD = 10.0
"""Log-odds beyond this grow slowly, or the chance would round to 1 and no move look better."""
RESTLESS_RIVALRY = 1.3
"""The weight of a rival's losses at full impatience. Above 1, so even fights appeal."""
FREED_SHARE = (0.8, 0.4)
"""Of the largest idle stack, what counts as fortified to the front: along chains, and one step."""
DEEPER_IDLE = 0.5
"""With `adjacent` fortifying, what each further step from the front adds to being walled in."""
TARGET_WEIGHT = 5.0
"""The seat that our mission names counts as this many rivals."""
HUNT_TRUST = 0.5
"""The share of our chance to knock it out next turn that counts: a rival may win first."""


class Judge:
    def __init__(self, view: View, root: Sketch, weights: Weights, lull: Weights = LULL) -> None:
        peace = peacefulness(view, root)
        weights = in_a_lull(weights, lull, root, peace)
        self.root, self.weights = root, weights
        self.work = 0
        """Work units spent so far, by the evaluation and the search."""
        me, atlas = root.me, root.atlas
        order = [(me + step) % root.players for step in range(1, root.players + 1)]
        self.order = [seat for seat in order if root.lands[seat]]
        """The seats in the order of their next turns: we are last."""
        named = view.mission.target if view.mission else None
        self.target = named if named in self.order and len(self.order) > 2 else None
        """The seat whose knock-out completes our mission, unless it is the only rival."""
        urgency = impatience(view, root)
        self.caution = 1 - urgency
        self.placing = view.phase is Phase.REINFORCE
        self.one_step = view.options.fortify is Fortifying.ADJACENT
        self.depth = self._depths() if self.one_step else {}

        next_set = view.next_set_value
        usual_armies = (fsum(root.troops[: root.players]) + root.pool) / len(self.order)
        horizon = weights.horizon / (1 + weights.haste * next_set / usual_armies)
        horizon *= 1 + weights.peace * peace
        self.raid = weights.raid / (1 + weights.calm * peace)
        # Games on a large map last longer.
        horizon *= sqrt(max(1.0, len(root.owner) / LARGE_MAP))
        self.life = weights.life + weights.life_in_sets * next_set
        self.card = weights.card * next_set / SET_SIZE + weights.card_rise
        self.land = weights.land * horizon - weights.pinned
        self.exposed_land = weights.exposed_land * horizon
        self.worth = [
            horizon * bonus * (bonus / (bonus + weights.gate * len(gates)) if bonus > 0 else 1)
            for bonus, gates in zip(atlas.bonus, atlas.gates, strict=True)
        ]
        """The worth of holding each region."""
        self.income = [root.land_income(seat) + root.bonus[seat] for seat in range(root.seats)]
        self.stakes = [self._stakes(root, region) for region in range(len(atlas.members))]
        """By region and seat, what the region adds to the seat's strength."""
        self.all_stakes = [fsum(stakes) for stakes in zip(*self.stakes, strict=True)]
        self.held = [region for region in range(len(atlas.members)) if root.holds(me, region)]
        self.threats = Threats(root, self.fresh_armies(root), weights.buffer)
        self.hunts = Hunts(root, weights)

        strength = self.strength = self._plain_strengths(root)
        self.scale = strength[me]
        shares = [(each / self.scale) ** weights.sharpness for each in strength]
        if self.target is not None:
            shares[self.target] *= TARGET_WEIGHT
        rivals = fsum(shares) - shares[me]
        spite = [
            weights.rivalry * share / rivals * self.scale / each if each else 0.0
            for share, each in zip(shares, strength, strict=True)
        ]
        self.spite = [each + urgency * (RESTLESS_RIVALRY - each) for each in spite]
        """By seat, what its losing an army is worth to us."""

    def chance(self, sketch: Sketch, may_fortify: bool = True) -> float:
        me, weights = sketch.me, self.weights
        if sketch.rivals_gone or (self.target is not None and not sketch.lands[self.target]):
            return 1.0
        self.work += FIXED_WORK + len(sketch.mine)
        strength = self._plain_strengths(sketch)
        fresh = self.fresh_armies(sketch)
        stack_worth, movable = self._stack_worth(sketch, may_fortify)
        exposure = self._exposure(sketch, fresh, weights.late_guard * movable)
        strength[me] += self.caution * (stack_worth - exposure)
        survival, mission = self._apply_knock_outs(sketch, strength, fresh)
        rivals = 0.0
        for seat in self.order:
            if seat != me and sketch.lands[seat]:
                share = (max(strength[seat], 0.1) / self.scale) ** weights.sharpness
                rivals += share * TARGET_WEIGHT if seat == self.target else share
        lead = weights.sharpness * log(max(strength[me], 0.1) / self.scale)
        lead -= weights.rivalry * log(rivals)
        if self.caution < 1:
            lost = [before - now for before, now in zip(self.strength, strength, strict=True)]
            exchange = RESTLESS_RIVALRY * (fsum(lost) - lost[me]) - lost[me]
            lead += (1 - self.caution) * (weights.sharpness * exchange / self.scale - lead)
        if abs(lead) > DECIDED_LEAD:
            lead = copysign(DECIDED_LEAD + log(abs(lead) / DECIDED_LEAD), lead)
        return survival * (mission + (1 - mission) * logistic(lead))

    def fresh_armies(self, sketch: Sketch) -> list[float]:
        """By seat, what it can be expected to place against us on its next turn."""
        trade = self.weights.trade_threat * sketch.preset.set_value(sketch.sets_traded)
        fresh = [
            max(0, sketch.land_income(seat) + sketch.bonus[seat]) + trade * set_chance(cards)
            for seat, cards in enumerate(sketch.cards[: sketch.players])
        ]
        # Neutral armies never attack, however many they are.
        return [*fresh, -inf]

    def weak_gates(self, sketch: Sketch) -> list[int]:
        """The entrances to our regions that could fall, highest expected loss first."""
        spare = self.threats.breaches(sketch, self.fresh_armies(sketch))
        risks = [
            (self.worth[region] * self._fall_chance(spare[gate], sketch.armies[gate]), gate)
            for region in self._regions_held(sketch)
            for gate in sketch.atlas.gates[region]
            if gate in spare
        ]
        return [gate for _, gate in sorted(risks, reverse=True)]

    def _plain_strengths(self, sketch: Sketch) -> list[float]:
        """Armies, cards, land and regions, as if nobody were to attack."""
        strength = self.all_stakes[:]
        for region in sketch.touched:
            now, before = self._stakes(sketch, region), self.stakes[region]
            for seat in self.order:
                strength[seat] += now[seat] - before[seat]
        strength[sketch.me] += sketch.pool + sketch.credit + self.card * sketch.conquered
        for seat in self.order:
            if sketch.lands[seat]:
                rest = self.card * sketch.cards[seat]
                if seat != sketch.me:
                    rest = self.weights.rival_card * rest + self.weights.paid * sketch.bonus[seat]
                rest += sketch.troops[seat] + self.life + self.land * sketch.lands[seat]
                rest += self.weights.next_income * sketch.land_income(seat)
                strength[seat] = max(1.0, strength[seat] + rest)
            else:
                strength[seat] = 0.0
        return strength

    def _stakes(self, sketch: Sketch, region: int) -> list[float]:
        weights, worth, seats = self.weights, self.worth[region], sketch.seats
        stakes = [0.0] * seats
        size, row = len(sketch.atlas.members[region]), region * seats
        everyone = fsum(sketch.region_armies[row : row + seats])
        for seat in self.order:
            lands = sketch.region_lands[row + seat]
            if lands == size:
                stakes[seat] = worth if seat == sketch.me else worth * weights.envy
            elif lands and worth > 0:
                own = sketch.region_armies[row + seat]
                cost = LOSS_PER_DEFENDER * (everyone - own) + COST_PER_TERRITORY * (size - lands)
                force = own - lands + max(1, self.income[seat])
                pays = worth / (worth + weights.resistance * cost)
                share = weights.prospect if seat == sketch.me else weights.rival_prospect
                stakes[seat] = share * worth * pays * pays * force / (force + cost / 2)
        return stakes

    def _stack_worth(self, sketch: Sketch, may_fortify: bool) -> tuple[float, float]:
        """The worth of our stacks' positions, and the armies that can still be moved."""
        weights, armies, owner = self.weights, sketch.armies, sketch.owner
        largest = squares = blocked = ease = idle = largest_idle = 0.0
        for post in sketch.mine:
            spare = armies[post] - 1
            if spare <= 0:
                continue
            weakest = 0.0
            for each in sketch.atlas.borders[post]:
                if owner[each] != sketch.me and (not weakest or armies[each] < weakest):
                    weakest = armies[each]
            if not weakest:
                idle += spare * (1 + DEEPER_IDLE * self.depth.get(post, 0))
                largest_idle = max(largest_idle, spare)
                continue
            squares += spare * spare
            if spare > 1.5:
                blocked += spare * weakest / (spare + weakest)
                ease = max(ease, spare / (spare + 2 * weakest))
            if spare > largest:
                largest = spare
        freed = largest_idle * FREED_SHARE[self.one_step] * may_fortify
        stack_worth = weights.stack * (max(largest, freed) + sketch.pool) - weights.idle * (
            idle - freed
        )
        stack_worth += weights.lesser_stacks * (sqrt(squares) - largest)
        stack_worth += weights.targets * self.card * ease - weights.menace * blocked
        return stack_worth, sketch.pool + freed

    def _exposure(self, sketch: Sketch, fresh: list[float], late_guards: float) -> float:
        """What we stand to lose before our next turn."""
        weights, armies = self.weights, sketch.armies
        spare = self.threats.breaches(sketch, fresh)
        loss, falls = 0.0, {}
        for territory, lead in spare.items():
            chance = falls[territory] = self._fall_chance(lead, armies[territory])
            loss += chance * (self.exposed_land + weights.exposed_army * armies[territory])
        regions = self._regions_held(sketch)
        gates = sketch.atlas.gates
        if late_guards and regions:
            at_risk = [each for region in regions for each in gates[region] if each in falls]
            help_each = late_guards / max(1.0, fsum([falls[each] for each in at_risk]))
            for gate in at_risk:
                guards = help_each * falls[gate]
                lead = spare[gate] - LOSS_PER_DEFENDER * guards
                falls[gate] = self._fall_chance(lead, armies[gate] + guards)
        for region in regions:
            holds = 1.0
            for gate in gates[region]:
                holds *= 1 - self.raid * falls.get(gate, 0.0)
            loss += self.worth[region] * weights.breach * (1 - holds)
        return loss

    def _fall_chance(self, lead: float, defenders: float) -> float:
        return logistic(lead / (self.weights.doubt * sqrt(0.5 * defenders + 0.5)))

    def _regions_held(self, sketch: Sketch) -> list[int]:
        won = [
            region
            for region in sorted(sketch.touched)
            if sketch.holds(sketch.me, region) and region not in self.held
        ]
        return [region for region in self.held + won if self.worth[region] > 0]

    def _apply_knock_outs(
        self, sketch: Sketch, strength: list[float], fresh: list[float]
    ) -> tuple[float, float]:
        """Adjusts `strength` for likely knock-outs. Returns our chances to survive and to win."""
        me, weights = sketch.me, self.weights
        trade = sketch.preset.set_value(sketch.sets_traded)
        playing = [seat for seat in self.order if sketch.lands[seat]]
        placed = [float(sketch.land_income(seat) + sketch.bonus[seat]) for seat in playing]
        placed[-1] += sketch.pool
        forces = [
            sketch.troops[seat] - sketch.lands[seat] + income + trade * (sketch.cards[seat] > 1)
            for seat, income in zip(playing, placed, strict=True)
        ]
        survival, mission = 1.0, 0.0
        for prey in playing:
            if sketch.lands[prey] > sketch.atlas.longest_hunt:
                continue
            cost = cost_to_knock_out(sketch, prey)
            cards = float(sketch.cards[prey])
            if prey == me:
                cost, cards = cost + LOSS_PER_DEFENDER * sketch.pool, cards + sketch.conquered
            alive = 1.0
            for turn, hunter in enumerate(playing):
                if hunter == prey:
                    # Later hunters find it reinforced, a card richer and perhaps a set poorer.
                    cost += LOSS_PER_DEFENDER * fresh[prey]
                    cards += 0.7 - 2 * set_chance(sketch.cards[prey])
                elif forces[turn] > OUT_OF_THE_QUESTION * cost:
                    prize = self.card * cards + self.life
                    caught = alive * self.hunts.chance(
                        sketch, hunter, prey, cost, placed[turn], trade
                    )
                    if hunter == me and prey == self.target:
                        mission = HUNT_TRUST * caught
                    if len(playing) > 2:
                        caught *= prize / (prize + weights.reluctance * cost)
                    caught *= self.caution
                    alive -= caught
                    share = weights.hunting if hunter == me else weights.feeding
                    strength[hunter] += share * caught * max(0.0, prize - cost / 3)
            if prey == me:
                survival = 1 - weights.fear * (1 - alive)
            else:
                strength[prey] *= 1 - weights.doom * (1 - alive)
        return survival, mission

    def _depths(self) -> dict[int, int]:
        """For our territories, the steps that armies there need beyond one to reach the front."""
        root = self.root
        owner, approaches = root.owner, root.atlas.approaches
        steps = distances(
            filter(root.on_front, root.mine),
            lambda at: [each for each in approaches[at] if owner[each] == root.me],
        )
        return {each: count - 1 for each, count in steps.items() if count}

    def rivals(self) -> list[Seat]:
        return self.order[:-1]
