"""The weights of the expert's evaluation. The unit is one army unless stated."""

from collections.abc import Mapping
from dataclasses import dataclass, fields


@dataclass(frozen=True, slots=True)
class Weights:
    # From the seats' strengths to a chance of winning.
    sharpness: float
    """The power of its strength that a seat's chance grows with."""
    rivalry: float
    """The rivals' strength, where one's own counts 1."""
    life: float
    """Being in the game at all."""
    life_in_sets: float
    """The same, in sets: whoever lives keeps drawing cards."""

    # Income.
    horizon: float
    """Turns that an income is expected to last while sets are small."""
    haste: float
    """How fast that shrinks as sets grow against the armies on the board."""
    peace: float
    """How much it grows at a wholly peaceful table."""
    land: float
    """A territory, for each turn of the horizon."""
    pinned: float
    """What an army loses by being the one that must stay in a territory."""
    next_income: float
    """Each army that the territories bring next turn, after rounding."""
    gate: float
    """The bonus deducted for each entrance to a region."""
    prospect: float
    """The share of a region's worth that counts when it is all but taken."""
    rival_prospect: float
    resistance: float
    """How fast the enemies in a region spoil that prospect."""
    envy: float
    """The share of a region's worth that counts for a rival who holds it."""
    paid: float
    """On top of that, each army of bonus that a rival is about to be paid."""

    # Cards.
    card: float
    """A card, in thirds of the next set."""
    card_rise: float
    """On top of that, for the rise of the sets before it is traded."""
    rival_card: float
    """A rival's card, where one of ours counts 1."""
    patience: float
    """What keeping a set gains, in steps from one set's value to the next."""

    # Next turn's threats.
    raid: float
    """The chance that a rival who can break through a gate does."""
    calm: float
    """How much that falls at a wholly peaceful table."""
    breach: float
    """The share of a region's worth that is lost when it is broken."""
    trade_threat: float
    """The share of a rival's likely set that is sent against us."""
    buffer: float
    """Each territory that a threat must cross, beyond its cost."""
    doubt: float
    """How unsure the size of a threat is."""
    exposed_land: float
    """A territory that can be taken, for each turn of the horizon."""
    exposed_army: float
    """Each army in it."""
    late_guard: float
    """The share of the armies yet to be placed or moved that will end up where they are needed."""

    # Stacks.
    stack: float
    """Each army in the largest stack on the front."""
    lesser_stacks: float
    """The other stacks on the front, the larger ones counting for more."""
    menace: float
    """Each army that has only strong neighbours to attack."""
    targets: float
    """The share of a card that having an easy target for next turn is worth."""
    idle: float
    """Each army that is walled in."""

    # Knock-outs before and on our next turn.
    scatter: float
    """What each separate piece of a seat's land adds to the cost of knocking it out."""
    side_stacks: float
    """The share of a hunter's lesser stacks that can join in."""
    reluctance: float
    """How much the cost of a knock-out puts a hunter off."""
    fear: float
    """The weight of our chance of being knocked out."""
    doom: float
    """The share of its strength that a rival loses when its knock-out is likely."""
    feeding: float
    """The share of a rival's expected gain from knock-outs that counts for it."""
    hunting: float
    """The same for us."""

    # Planning.
    sure: float
    """The log-odds at which a chain has armies enough."""


NAMES = tuple(field.name for field in fields(Weights))
AT_MOST = dict.fromkeys(("raid", "breach", "fear", "side_stacks", "late_guard"), 1.0) | {
    "prospect": 0.9,
    "doom": 0.9,
}
"""Upper limits for the weights that are shares."""


def bounded(values: Mapping[str, float]) -> Weights:
    return Weights(**{name: min(value, AT_MOST.get(name, value)) for name, value in values.items()})
