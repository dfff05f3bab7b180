"""Generates candidate stages for the search, best first by a rough estimate."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from math import fsum

from engine.board import Seat
from engine.cpu.chains import LOSS_PER_DEFENDER, expected_loss
from engine.cpu.expert.evaluation import Judge
from engine.cpu.expert.forecast import LAST_DICE_COST, logistic, loss_variance, spread_of
from engine.cpu.expert.hunts import COST_PER_TERRITORY, OUT_OF_THE_QUESTION, cost_to_knock_out
from engine.cpu.expert.marches import Attempt, March, Stage
from engine.cpu.expert.routes import Routes
from engine.cpu.expert.sketch import Sketch

LEAST_CHANCE = 0.2
"""No stage with a worse chance is judged."""
HOPE = 1.3
"""Optimism about a knock-out's gain, when deciding whether to search for its routes."""
RAID_WIDTH = 5
RAID_LENGTH = 12
"""The width and depth of the beam search over raids."""
NARROW_STACKS = 12
NARROW_LENGTH = 4
REGIONS_TRIED = 3
BREAKS_TRIED = 2

_Raid = tuple[float, float, float, float, tuple[int, ...]]
"""Its gain so far, its chance, the armies to spare, their variance, and its path."""


class Proposals:
    def __init__(self, judge: Judge, sketch: Sketch) -> None:
        self.judge, self.sketch = judge, sketch
        armies = sketch.armies
        self.stacks = [
            each
            for each in sketch.mine
            if (armies[each] >= 1.5 or (sketch.pool and each in sketch.funded_at))
            and sketch.on_front(each)
        ]
        """Largest first."""
        self.stacks.sort(key=lambda each: -self._force(each))
        self.narrow = sketch.atlas.large and not judge.placing
        self._gains: dict[int, float] = {}
        judge.work += len(sketch.mine)

    def stages(self, hunting: bool) -> Iterator[Stage]:
        if not self.stacks:
            return
        if hunting:
            yield from self.knock_outs()
        raids = self._raids()
        for stages in zip_longest(raids, self._regions(), self._breaks(), raids):
            yield from filter(None, stages)

    def knock_outs(self) -> Iterator[Stage]:
        sketch = self.sketch
        if not self.stacks:
            return
        # The last armies of a small stack are no use: they would roll too few dice.
        force = (
            sketch.pool + 2 + fsum([max(0.0, sketch.armies[each] - 2.5) for each in self.stacks])
        )
        for prey in sorted(self.judge.rivals(), key=lambda seat: sketch.troops[seat]):
            if self._might_pay(prey) and force > OUT_OF_THE_QUESTION * cost_to_knock_out(
                sketch, prey
            ):
                land = [each for each, seat in enumerate(sketch.owner) if seat == prey]
                if stage := self._take_all(land, knocks_out=True):
                    yield stage

    def _might_pay(self, prey: Seat) -> bool:
        sketch, judge = self.sketch, self.judge
        prize = judge.card * sketch.cards[prey] + judge.spite[prey] * judge.strength[prey]
        pays = HOPE * prize + sketch.lands[prey] > LOSS_PER_DEFENDER * sketch.troops[prey]
        last = sketch.lands[prey] + sketch.lands[sketch.me] == sum(sketch.lands[: sketch.players])
        wins = last or prey == judge.target
        return 0 < sketch.lands[prey] <= sketch.atlas.longest_hunt and (pays or wins)

    def _force(self, post: int) -> float:
        sketch = self.sketch
        return sketch.armies[post] - 1 + (sketch.pool if post in sketch.funded_at else 0)

    def _regions(self) -> Iterator[Stage]:
        sketch, judge, me = self.sketch, self.judge, self.sketch.me
        force = self._force(self.stacks[0]) + fsum([sketch.armies[e] - 1 for e in self.stacks[1:4]])
        candidates = []
        for region, members in enumerate(sketch.atlas.members):
            row = region * sketch.seats
            missing = len(members) - sketch.region_lands[row + me]
            if not missing or judge.worth[region] <= 0:
                continue
            enemies = fsum(sketch.region_armies[row : row + sketch.seats])
            loss = LOSS_PER_DEFENDER * (enemies - sketch.region_armies[row + me])
            if loss + COST_PER_TERRITORY * missing <= force + 1:
                spite = fsum([judge.spite[seat] for seat in judge.rivals()]) / len(judge.rivals())
                estimate = judge.worth[region] + judge.land * missing - loss * (1 - spite)
                candidates.append((estimate - 2 * (missing == len(members)), region))
        for estimate, region in sorted(candidates, reverse=True)[
            : 1 if self.narrow else REGIONS_TRIED
        ]:
            land = [each for each in sketch.atlas.members[region] if sketch.owner[each] != me]
            if estimate > -judge.card and (stage := self._take_all(land, knocks_out=False)):
                yield stage

    def _breaks(self) -> Iterator[Stage]:
        sketch, judge = self.sketch, self.judge
        candidates = []
        for region, members in enumerate(sketch.atlas.members):
            holder = sketch.owner[members[0]]
            if holder != sketch.me and judge.worth[region] > 0 and sketch.holds(holder, region):
                candidates.append((judge.worth[region] * judge.spite[holder], region))
        for _, region in sorted(candidates, reverse=True)[: 1 if self.narrow else BREAKS_TRIED]:
            routes = Routes(sketch, self.stacks, sketch.atlas.gates[region])
            found = routes.send(self.stacks, walk_on=False)
            judge.work += routes.work
            if found:
                yield Stage(list(routes.marches.values()))

    def _take_all(self, land: list[int], knocks_out: bool) -> Stage | None:
        """The likeliest of a few ways to share the land among the stacks."""
        sketch, borders = self.sketch, self.sketch.atlas.borders
        wanted = set(land)
        near = [each for each in self.stacks if not wanted.isdisjoint(borders[each])]
        leads = near[: 3 if knocks_out and sketch.pool else 1 + (len(land) > 1)]
        if self.stacks[0] not in leads and (knocks_out or not near):
            leads.append(self.stacks[0])
        helpers = [each for each in reversed(near) if sketch.armies[each] > 3.5]
        openings: list[tuple[list[int], int]] = [([], lead) for lead in leads]
        if len(land) > 1:
            for lead in dict.fromkeys(leads[:1] + leads[-1:]):
                if others := [each for each in helpers if each != lead]:
                    openings.append((others, lead))

        best, best_merit = None, 0.0
        for tries, (others, lead) in enumerate(openings):
            if (tries == 2 and not best) or (self.narrow and tries > knocks_out):
                break
            routes = Routes(sketch, self.stacks, land)
            for each in others:
                routes.help_from(each)
            if routes.wanted:
                routes.send([lead])
            stage = Stage(routes.finish(), knocks_out)
            self.judge.work += routes.work + len(land)
            if not stage.marches and not best and others:
                break
            if stage.marches:
                attempt = Attempt(sketch, stage, self.judge.weights.sure)
                # A point of chance is worth about a two-hundredth of what is at stake.
                cost = fsum([march.cost for march in stage.marches]) + sum(attempt.shares) / 4
                merit = attempt.chance / (cost + 10) ** 0.5
                if attempt.chance >= LEAST_CHANCE and merit > best_merit:
                    best, best_merit = stage, merit
                if attempt.chance > 0.97:
                    break
        return best

    def _raids(self) -> Iterator[Stage]:
        """Single attacks and paths of them, by a beam search: the best of each for each opening."""
        card = 0.0 if self.sketch.conquered else self.judge.card
        stacks = self.stacks[:NARROW_STACKS] if self.narrow else self.stacks
        starts: list[_Raid] = [(0.0, 1.0, self._force(each), 0.0, (each,)) for each in stacks]
        beam = self._steps(starts, card)
        singles = {raid[4]: raid for raid in beam}
        longer: dict[tuple[int, ...], _Raid] = {}
        for length in range(1, NARROW_LENGTH if self.narrow else RAID_LENGTH):
            beam.sort(reverse=True)
            beam = self._steps(beam[: RAID_WIDTH * (2 if length == 1 else 1)], 0.0)
            gained = False
            for raid in beam:
                opening = raid[4][:2]
                if raid[0] > longer.get(opening, singles[opening])[0]:
                    longer[opening], gained = raid, True
            if not gained and length > 1:
                break
        raids = [
            sorted(each.values(), key=lambda raid: (-raid[0], -raid[2]))
            for each in (singles, longer)
        ]
        for pair in zip_longest(*raids):
            for raid in filter(None, pair):
                march = March(raid[4][0], raid[4][0])
                for source, target in pairwise(raid[4]):
                    march.extend(source, target, self.sketch.armies[target])
                yield Stage([march])

    def _steps(self, raids: list[_Raid], prize: float) -> list[_Raid]:
        sketch, judge = self.sketch, self.judge
        owner, armies, atlas = sketch.owner, sketch.armies, sketch.atlas
        further: list[_Raid] = []
        for gain, reach, spare, variance, path in raids:
            for target in atlas.borders[path[-1]]:
                if owner[target] == sketch.me or target in path:
                    continue
                loss = expected_loss(armies[target])
                wider = variance + loss_variance(armies[target])
                chance = logistic((spare - loss - LAST_DICE_COST) / spread_of(wider))
                if chance < 1.5 * LEAST_CHANCE:
                    continue
                worth, region = prize + self._gain(target), atlas.region[target]
                if sketch.holds(owner[target], region) and not any(
                    atlas.region[each] == region for each in path
                ):
                    worth += judge.spite[owner[target]] * judge.worth[region] * 0.7
                total = gain + chance * worth - reach * loss
                further.append((total, chance, spare - loss - 1, wider, (*path, target)))
        judge.work += len(further) // 2 + len(raids)
        return further

    def _gain(self, target: int) -> float:
        if target not in self._gains:
            sketch, judge = self.sketch, self.judge
            region, seat = sketch.atlas.region[target], sketch.owner[target]
            size, row = len(sketch.atlas.members[region]), region * sketch.seats
            land = judge.land + judge.weights.next_income / 3
            ours = (
                land + judge.worth[region] / (1 + size - sketch.region_lands[row + sketch.me]) ** 2
            )
            theirs = land + sketch.armies[target]
            if sketch.region_lands[row + seat] < size:
                theirs += judge.stakes[region][seat] / 2
            self._gains[target] = ours + judge.spite[seat] * theirs
        return self._gains[target]
