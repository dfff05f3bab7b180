"""What a newcomer is told, in chat and on the touch board.

A lesson follows from the position alone, so no undo, typed turn or restart can put it out of step.
"""

from enum import StrEnum, auto

from bot.words.colours import style_in
from bot.words.constants import translate_constants
from bot.words.plain import Names, joined
from engine import choices
from engine.cards import SET_SIZE
from engine.options import Sets
from engine.position import Phase
from engine.translation import N_, NP_, _, ngettext
from engine.view import View

# Translators: describes a command, in at most 100 characters.
COMMAND = N_("Learn to play in a guided game of about five minutes")
OFFER = N_("**New here?** A short, guided game against an easy CPU teaches the rules.")
LEARN = NP_("label", "Learn in 5 minutes")
OWN_LAND = N_("Your land is outlined in white.")
IS_LIT = N_("That territory is lit.")
ROLL_OR_BLITZ = N_("**Roll** throws the dice once, and **Blitz** rolls until it is decided.")
CLOSING = N_(
    "**That was the guided game.** Type `/new` in a channel for a full one, with friends or CPUs."
)
FORTIFY_ROUNDS = (2, 3)
GOOD_CHANCE = 0.6


class Lesson(StrEnum):
    CLAIM = auto()
    SET_UP = auto()
    PLACE = auto()
    ATTACK = auto()
    BATTLE = auto()
    MOVE_IN = auto()
    COMPLETE_REGION = auto()
    END_TURN = auto()
    REGIONS = auto()
    EARN_CARD = auto()
    FORTIFY = auto()
    CARDS = auto()
    TRADE = auto()
    LAST_TURN = auto()


_SENTENCES = {
    Lesson.CLAIM: N_("Claim territories that lie together: a whole region earns extra armies."),
    Lesson.SET_UP: N_("Build up where you mean to attack."),
    Lesson.PLACE: N_(
        "**Placing:** your land is marked {mark}, and the numbers are armies. "
        "Put your new ones beside an enemy, such as on **{territory}**."
    ),
    Lesson.ATTACK: N_(
        "**Attacking:** pick a neighbour with fewer armies, and you see your chance of taking it."
    ),
    Lesson.BATTLE: N_(
        "The highest dice are paired off, and the lower of each pair loses an army. "
        "The defender wins ties."
    ),
    Lesson.MOVE_IN: N_("Armies that move in can attack again, and at least one stays behind."),
    Lesson.COMPLETE_REGION: N_(
        "**Regions:** take **{territory}** and all of {region} is yours, for +{bonus} every turn."
    ),
    Lesson.END_TURN: N_(
        "Attack as often as you like, and tap **End turn** when the odds turn bad."
    ),
    Lesson.EARN_CARD: N_("Take at least one territory this turn, and you earn a card."),
    Lesson.FORTIFY: N_(
        "**Fortifying:** when you have finished attacking, **Fortify** moves spare armies "
        "to the front and ends your turn."
    ),
    Lesson.CARDS: N_(
        "**Cards:** each turn with a conquest earns one, and a set of three buys extra armies."
    ),
    Lesson.TRADE: N_(
        "**Cards:** three alike, one of each or any three with a wild are a set, "
        "and **Trade** turns it into armies."
    ),
    Lesson.LAST_TURN: N_(
        "**Final turn:** take all the land you can, since the most territories win."
    ),
}


def lesson_for(view: View, *, aiming: bool = False, fortifying: bool = False) -> Lesson | None:
    """For the seat on turn, who may have picked an attack or begun to fortify."""
    if view.in_setup:
        return Lesson.CLAIM if view.phase is Phase.CLAIM else Lesson.SET_UP
    if view.phase is Phase.REINFORCE:
        return _while_placing(view)
    has_yet_to_conquer = not view.hand_size(view.seat) and not view.sets_traded
    if view.move_in:
        return Lesson.MOVE_IN if has_yet_to_conquer else None
    if fortifying:
        return Lesson.FORTIFY if view.round <= max(FORTIFY_ROUNDS) else None
    if aiming:
        return Lesson.BATTLE if has_yet_to_conquer and not view.conquered else None
    return _while_attacking(view, has_yet_to_conquer=has_yet_to_conquer)


def _while_placing(view: View) -> Lesson | None:
    # The channel's view has no hand, so there the number of cards decides.
    has_set = view.sets() if view.viewer == view.seat else view.hand_size(view.seat) >= SET_SIZE
    if has_set and view.may_trade:
        return Lesson.TRADE
    opening = {1: Lesson.PLACE, 2: Lesson.REGIONS, 3: Lesson.CARDS}
    return opening.get(view.round) or _at_the_end(view)


def _while_attacking(view: View, *, has_yet_to_conquer: bool) -> Lesson | None:
    attacks = choices.attacks(view)
    is_idle = bool(attacks) and not view.conquered
    if view.round <= 2:
        if is_idle and has_yet_to_conquer:
            return Lesson.ATTACK
        if not view.regions_of(view.seat) and _completing(attacks):
            return Lesson.COMPLETE_REGION
    # Someone who never attacks is told of fortifying all the same.
    is_done = not is_idle or has_yet_to_conquer
    if view.round in FORTIFY_ROUNDS and is_done and choices.fortify_sources(view):
        return Lesson.FORTIFY
    if view.round == 1:
        return Lesson.END_TURN
    if not attacks:
        return None
    wants_card = is_idle and not view.sets_traded and view.options.sets is not Sets.NONE
    return _at_the_end(view) or (Lesson.EARN_CARD if wants_card else None)


def _at_the_end(view: View) -> Lesson | None:
    return Lesson.LAST_TURN if view.round == view.options.rounds else None


def _completing(attacks: list[choices.AttackChoice]) -> choices.AttackChoice | None:
    return next((each for each in attacks if each.completes and each.chance >= GOOD_CHANCE), None)


def sentence(view: View, lesson: Lesson) -> str:
    if lesson is Lesson.REGIONS:
        usual = _("You also get one army for every three territories, and at least three.")
        return joined(_regions(view), usual)
    names, said = Names(view), str(_SENTENCES[lesson])
    if (territory := territory_in(view, lesson)) is None:
        return said
    region = view.board.region_of(territory)
    return said.format(
        mark=style_in(view, view.seat).emoji,
        territory=names.coded(territory),
        region=names.region(region.id),
        bonus=region.bonus,
    )


def territory_in(view: View, lesson: Lesson | None) -> str | None:
    """The territory that the lesson names, if it names one."""
    if lesson is Lesson.COMPLETE_REGION and (attack := _completing(choices.attacks(view))):
        return attack.target
    return _place_for_armies(view) if lesson is Lesson.PLACE else None


def _nearest_region(view: View) -> str:
    return max(view.board.regions, key=lambda each: choices.share_held(view, view.seat, each))


def _place_for_armies(view: View) -> str:
    """The strongest territory beside what the seat lacks of its nearest region."""
    lacking = (
        each
        for each in view.board.members[_nearest_region(view)]
        if view.owner[each] not in view.team_of(view.seat)
    )
    beside = [source for each in lacking for source in view.attackers_of(each, view.seat)]
    return max(beside or choices.placements(view)[:1], key=view.armies.__getitem__)


def _regions(view: View) -> str:
    region = view.board.regions[_nearest_region(view)]
    said = (
        ngettext(
            "**Regions:** you hold all of {region}, which pays {count} extra army every turn.",
            "**Regions:** you hold all of {region}, which pays {count} extra armies every turn.",
            region.bonus,
        )
        if view.holder_of(region.id) == view.seat
        else ngettext(
            "**Regions:** take all of {region}, and it pays {count} extra army every turn.",
            "**Regions:** take all of {region}, and it pays {count} extra armies every turn.",
            region.bonus,
        )
    )
    return said.format(region=Names(view).region(region.id), count=region.bonus)


def closing(view: View) -> list[str]:
    """Under the result. A game can end before its first set, so cards are explained then."""
    return [*([] if view.sets_traded else [str(_SENTENCES[Lesson.CARDS])]), f"🎓 {CLOSING!s}"]


def already_learning(channel_id: int) -> str:
    return _("🎓 Your guided game is waiting in {channel}.").format(channel=f"<#{channel_id}>")


translate_constants(__name__)
