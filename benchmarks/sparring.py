"""Three ways to play that share no strategy with the levels, to show that strength is general."""

from functools import cached_property

from engine.actions import Action, Blitz, EndTurn, Fortify, Occupy, Place, Trade
from engine.odds import win_chance
from engine.position import Phase
from engine.view import View


class Partner:
    """Trades at once and takes a card a turn. Each style says what land it wants, and how badly."""

    boldness = 0.6
    """The least chance at which it attacks land that it wants."""

    def __init__(self, view: View) -> None:
        self.view, self.me = view, view.seat
        self.own = view.territories_of(self.me)
        self.distance: dict[str, int] = {}
        self.front = [each for each in self.own if self.enemies(each)] or self.own

    def wanted(self) -> list[str]:
        raise NotImplementedError

    def guard(self, territory: str) -> int:
        """Armies that it will not attack with."""
        return 1

    def move(self) -> Action:
        view = self.view
        if view.phase is Phase.CLAIM:
            return Place(max(view.territories_of(None), key=self.claim_worth))
        if view.may_trade and view.sets():
            return Trade()
        self.distance = self.distances(self.wanted())
        if view.in_hand:
            return self.place()
        if move := view.move_in:
            if not self.enemies(move.source):
                return Occupy(move.most)
            if self.way_from(move.target) > self.way_from(move.source):
                return Occupy(move.least)
            return Occupy(max(move.least, move.most + 1 - self.guard(move.source)))
        return self.attack() or self.fortify()

    def place(self) -> Place:
        return Place(self.spearhead(self.front))

    def spearhead(self, posts: list[str]) -> str:
        return min(posts, key=lambda each: 2 * self.way_from(each) - self.view.armies[each])

    def attack(self) -> Blitz | None:
        view, options = self.view, []
        overwhelming = view.armies_of(self.me) > 0.6 * sum(view.armies.values())
        for source in (each for each in self.front if view.armies[each] > 1):
            spare = view.armies[source] + 1 - (1 if overwhelming else self.guard(source))
            for target in self.enemies(source):
                chance = win_chance(spare, view.armies[target])
                on_the_way = self.distance.get(target, spare) + view.armies[target] < spare / 2
                wanted = overwhelming or self.distance.get(target) == 0
                if (wanted or on_the_way) and chance >= self.boldness:
                    onward = sum(self.distance.get(each) == 0 for each in self.enemies(target))
                    rank = (1, -self.distance.get(target, 0), chance - 0.1 * (onward or 5))
                    options.append((rank, source, target))
                elif not view.conquered:
                    chance = win_chance(view.armies[source], view.armies[target])
                    if chance >= 0.7:
                        options.append(((0, -view.armies[target], chance), source, target))
        return Blitz(*max(options)[1:]) if options else None

    def fortify(self) -> Fortify | EndTurn:
        view = self.view
        for source in sorted(self.own, key=lambda each: -view.armies[each]):
            if view.armies[source] > 1 and source not in self.front:
                if posts := [each for each in view.reachable_from(source) if each in self.front]:
                    return Fortify(source, self.spearhead(posts))
                if steps := view.reachable_from(source):
                    to_front = self.distances(self.front, through_own=True)
                    return Fortify(source, min(steps, key=lambda each: to_front.get(each, 999)))
        return EndTurn()

    def claim_worth(self, territory: str) -> float:
        members = self.view.board.members[self.view.board.territories[territory].region]
        owners = [self.view.owner[each] for each in members]
        return (1 + 2 * owners.count(self.me) + owners.count(None)) / (len(members) + 2) ** 1.2

    def enemies(self, territory: str) -> list[str]:
        owner = self.view.owner
        return [each for each in self.view.board.borders[territory] if owner[each] != self.me]

    def way_from(self, territory: str) -> int:
        return min((self.distance.get(each, 998) for each in self.enemies(territory)), default=999)

    def distances(self, goals: list[str], through_own: bool = False) -> dict[str, int]:
        """The armies to get past on the way to a goal, from each territory that has a way."""
        view, found, wave = self.view, dict.fromkeys(goals, 0), list(goals)
        for territory in wave:
            for each in view.board.approaches[territory]:
                further = found[territory] + (1 if through_own else view.armies[each] + 1)
                if (view.owner[each] == self.me) == through_own and further < found.get(each, 999):
                    found[each] = further
                    wave.append(each)
        return found

    def cheapest_region(self) -> list[str]:
        """What it lacks of the region that pays most for the armies in the way."""
        view = self.view

        def price(region: str) -> float:
            members = view.board.members[region]
            enemy = sum(view.armies[each] + 1 for each in members if view.owner[each] != self.me)
            own = sum(view.armies[each] for each in members if view.owner[each] == self.me)
            return (
                (enemy + 2) / (own + 2) ** 0.5 / max(view.board.regions[region].bonus, 0.1) ** 0.5
            )

        near = {view.board.region_of(far).id: None for at in self.front for far in self.enemies(at)}
        members = view.board.members[min(near, key=price)] if near else ()
        return [each for each in members if view.owner[each] != self.me]

    @cached_property
    def gates(self) -> list[str]:
        """Its front territories in the regions that it holds."""
        held = {region.id for region in self.view.regions_of(self.me)}
        return [each for each in self.front if self.view.board.territories[each].region in held]

    def pressure(self, territory: str) -> int:
        return max((self.view.armies[each] for each in self.enemies(territory)), default=0)


class Hunter(Partner):
    """Builds one stack, and sends it after the seat that is cheapest for its cards."""

    def wanted(self) -> list[str]:
        view = self.view
        rivals = [s for s in range(len(view.seats)) if s != self.me and not view.is_out(s)]
        cost = {seat: view.armies_of(seat) + len(view.territories_of(seat)) for seat in rivals}
        prey = min(rivals, key=lambda seat: cost[seat] / (3 + view.hand_size(seat)))
        # Until it can finish the job it only stalks: a wounded seat would fall to someone else.
        force = sum(view.armies[each] - 1 for each in self.front) + view.in_hand
        self.boldness = 0.5 if force > cost[prey] or len(rivals) == 1 else 2
        return view.territories_of(prey)


class Turtle(Partner):
    """Takes one region, piles armies on its gates and comes out only when it has a long lead."""

    boldness = 0.75

    def wanted(self) -> list[str]:
        view = self.view
        strongest = max(view.armies_of(seat) for seat in range(len(view.seats)) if seat != self.me)
        if view.regions_of(self.me) and view.armies_of(self.me) < 1.5 * strongest:
            return []
        return self.cheapest_region()

    def place(self) -> Place:
        if not self.distance and (gates := self.gates):
            weakest = min(gates, key=lambda at: self.view.armies[at] - self.pressure(at))
            return Place(weakest, 1 if self.view.in_setup else max(1, self.view.in_hand // 2))
        return super().place()

    def guard(self, territory: str) -> int:
        return max(4, self.pressure(territory)) if territory in self.gates else 1


class Builder(Partner):
    """Takes region after region, guards their gates and breaks a neighbour's when that is cheap."""

    def wanted(self) -> list[str]:
        view = self.view
        cheap_breaks = [
            target
            for source in self.front
            for target in self.enemies(source)
            if view.armies[target] <= view.board.region_of(target).bonus
            and view.armies[source] > view.armies[target] + 2
            and view.holder_of(view.board.region_of(target).id) is not None
        ]
        return self.cheapest_region() + cheap_breaks

    def place(self) -> Place:
        weak = [each for each in self.gates if self.view.armies[each] < self.guard(each)]
        return Place(weak[0], 1) if weak and self.view.in_hand > 3 else super().place()

    def guard(self, territory: str) -> int:
        return min(6, 2 + self.pressure(territory)) if territory in self.gates else 1


PARTNERS: dict[str, type[Partner]] = {"hunter": Hunter, "turtle": Turtle, "builder": Builder}
