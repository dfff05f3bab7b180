"""Buttons, menus and their options. Discord shows these as they are, without markdown."""

from bot.tables.model.pending import Topic
from bot.tables.model.preferences import Notify
from bot.tables.model.table import Speed
from bot.words import variants
from bot.words.constants import Translated, translate_constants
from bot.words.plain import (
    LEVELS,
    Names,
    armies_figure,
    capitalised,
    percent,
)
from engine.choices import AttackChoice, threat
from engine.options import Level
from engine.position import Phase
from engine.translation import N_, NP_, _, ngettext, pgettext
from engine.view import View
from maps.translated import translated_board

JOIN = NP_("label", "Join")
# Translators: gives up a seat in the lobby.
LEAVE = NP_("label", "Leave")
ADD_CPU = NP_("label", "Add CPU")
# Translators: a button that starts the game.
START = NP_("label", "Start")
SOLO = NP_("label", "Play against 3 CPUs")
SOLO_IN_TEAMS = NP_("label", "Fill with CPUs and start")
# Translators: also a tab of the touch board, where about 10 characters fit.
SETTINGS = NP_("label", "Settings")
PICK_MAP = NP_("label", "Map")
CHANGE_SEAT = NP_("label", "Host: change a seat…")
CHANGE_CLOCK = NP_("label", "Host: set the clock, rating, hints…")
AWAY_HINT = N_("/away stops a player's clock for up to 10 days")
OPEN_SEAT = NP_("label", "Open this seat")
REMOVE_SEAT = NP_("label", "Remove seat")
REMOVE_OPEN_SEAT = NP_("label", "Remove an open seat")
ADD_SEAT = NP_("label", "Open another seat")

FINISH_FOR_ME = NP_("label", "Finish for me")
# Translators: a set of cards for armies.
TRADE = NP_("label", "Trade")
OTHER_SETS = NP_("label", "Trade another set…")
UNDO = NP_("label", "Undo")
# Translators: roll the dice once.
ROLL = NP_("label", "Roll")
# Translators: attack until the battle is decided.
BLITZ = NP_("label", "Blitz")
# Translators: opens further ways to attack.
MORE = NP_("label", "More")
CANCEL = NP_("label", "Cancel")
# Translators: to the screen before.
BACK = NP_("label", "Back")
FORTIFY = NP_("label", "Fortify")
END_TURN = NP_("label", "End turn")
END_TURN_UNMOVED = NP_("label", "End turn without moving")
# Translators: another number of armies.
OTHER = NP_("label", "Other")

CLOSE_UP = NP_("label", "Play close up")
MY_BOARD = NP_("label", "My board")
# Translators: also a tab of the touch board, where about 10 characters fit.
MY_CARDS = NP_("label", "My cards")
# Translators: also a tab of the touch board, where about 10 characters fit.
REGIONS = NP_("label", "Regions")
REFRESH = NP_("label", "Refresh")
ORDERS = NP_("label", "Type orders")
PLAN_AHEAD = NP_("label", "Plan ahead")
TABLE_MENU = NP_("label", "Zoom, log, pings, help…")
RESULT_MENU = NP_("label", "Zoom, log, help…")
ZOOM = NP_("label", "Zoom")
# Translators: what has happened in the game. It is also a tab of the touch board, where about 10
# characters fit.
LOG = NP_("label", "Log")
CPU_SPEED = NP_("label", "CPU speed")
HELP = NP_("label", "Help")
RULES = NP_("label", "Rules")
HINT = NP_("label", "Hint")
ASK_AGAIN = NP_("label", "Ask again")
PINGS = NP_("label", "My pings")
AWAY = NP_("label", "Going away")
PAUSE = NP_("label", "Pause the clock")
RESUME = NP_("label", "Start the clock")
EARLIER_TURNS = NP_("label", "Earlier turns")
STEP_THROUGH = NP_("label", "Step through the turns")
# Translators: opens the statistics of the dice.
DICE = NP_("label", "Dice")
# Translators: watch the game again.
REPLAY = NP_("label", "Replay")
# Translators: a noun, the analysis of a finished game.
REVIEW = NP_("label", "Review")
REMATCH = NP_("label", "Rematch")
# Translators: asks for DMs about a game that one watches.
FOLLOW = NP_("label", "Follow")
UNFOLLOW = NP_("label", "Stop following")
MENU_HINTS = Translated(
    {
        EARLIER_TURNS: N_("Step through the game so far, map by map"),
        DICE: N_("Who has been lucky, and whether that is unusual"),
        FOLLOW: N_("Hear of knock-outs and the result by DM"),
        ZOOM: N_("A region or territory close up, with full names"),
        LOG: N_("Everything that has happened"),
        CPU_SPEED: N_("How much of the CPUs' turns you see"),
        HELP: N_("How to play, in a minute"),
        RULES: N_("This game's numbers"),
        HINT: N_("What the expert CPU would do with your turn"),
        PINGS: N_("Channel, DM or none, and quiet hours"),
        AWAY: N_("Stop the clock on your own turns for some days"),
        PAUSE: N_("For everyone, if all agree"),
    }
)
SKIP = NP_("label", "Skip to the result")
# Translators: this and the next turn the pages of the log.
EARLIER = NP_("label", "Earlier")
LATEST = NP_("label", "Latest")
OPEN_GAME = NP_("label", "Go to the game")
RESIGN = NP_("label", "Resign")
END_GAME = NP_("label", "End the game")
CLOSE_LOBBY = NP_("label", "Close the lobby")
KEEP_LOBBY = NP_("label", "Keep it open")
AGREE = NP_("label", "Agree to end it")
KEEP_PLAYING = NP_("label", "Keep playing")
IM_BACK = NP_("label", "I'm back")
TAKE_A_SEAT = NP_("label", "Take over a seat")
# Translators: a player from the game.
KICK = NP_("label", "Remove")
AWARD = NP_("label", "Award the game")
CONCEDE = NP_("label", "Concede")
AGREE_TO = Translated(
    {
        Topic.PAUSE: NP_("label", "Agree to pause"),
        Topic.RESUME: NP_("label", "Agree to go on"),
        Topic.CONCEDE: NP_("label", "Concede too"),
        Topic.TAKEOVER: NP_("label", "Agree"),
    }
)
# Translators: where a player is pinged.
NOTIFY = Translated(
    {
        # Translators: this and the next three say where a person is pinged.
        Notify.CHANNEL: NP_("label", "Channel"),
        Notify.DM: NP_("label", "DM"),
        Notify.BOTH: NP_("label", "Both"),
        Notify.NONE: NP_("label", "None"),
    }
)
FORGET_ME = NP_("label", "Delete my data")
QUIET_HOURS = NP_("label", "Quiet hours")
STOP_HANDS = NP_("label", "No cards by DM")
SEND_HANDS = NP_("label", "Send cards by DM")

# Translators: keep these orders until my turn comes.
QUEUE = NP_("label", "Queue")
QUEUE_AND_END = NP_("label", "Queue, and end my turn")
UNQUEUE = NP_("label", "Cancel these orders")
PLAY_NOW = NP_("label", "Play it now")
EDIT = NP_("label", "Edit")
TYPE_PICKS = NP_("label", "Type a list")
# Translators: empty the list.
CLEAR = NP_("label", "Clear")
PICK_AHEAD = NP_("label", "Add a territory…")
PICK_WHOLE_REGION = NP_("label", "Add a whole region…")

PICK_CLAIM = NP_("label", "Claim a territory…")
PICK_SETUP = NP_("label", "Add an army to…")
PICK_PLACE = NP_("label", "Place armies on…")
PICK_ATTACK = NP_("label", "Choose an attack…")
PICK_SOURCE = NP_("label", "Show only attacks from…")
ANY_SOURCE = NP_("label", "All my territories")
PICK_FLOOR = NP_("label", "Blitz, but keep at home…")
PICK_FROM = NP_("label", "Move armies from…")
PICK_TO = NP_("label", "Move them to…")
# Translators: also a form's title. At most 45 characters.
PICK_ARMIES = NP_("label", "How many armies?")
PICK_REGION = NP_("label", "Zoom to a region…")
PICK_TERRITORY = NP_("label", "Zoom to a territory…")
TYPE_NUMBER = NP_("label", "Type a number…")
# Translators: a form's field, and a narrow column. At most 12 characters.
ARMIES = NP_("label", "Armies")

PHONE_LABEL_LENGTH = 27
"""A phone cuts off a menu option that is longer."""

SPEEDS = Translated(
    {
        # Translators: this and the next two are how fast CPUs play.
        Speed.SLOW: NP_("label", "Slow"),
        Speed.FAST: NP_("label", "Fast"),
        Speed.INSTANT: NP_("label", "Instant"),
    }
)


def level(cpu: Level) -> str:
    return capitalised(LEVELS[cpu])


def menu_entry(english: str) -> tuple[str, str]:
    """The label and the hint for one of the keys of `MENU_HINTS`."""
    return pgettext("label", english), MENU_HINTS[english]


def away_switch(allowed: bool) -> str:
    return _("Forbid /away in this game") if allowed else _("Allow /away in this game")


def hint_switch(allowed: bool) -> str:
    return _("Turn hints off for this game") if allowed else _("Turn hints on for everyone")


def swap_with(name: str) -> str:
    return _("Swap teams with {name}").format(name=name)


def take_over(name: str) -> str:
    return _("Take {name}'s seat").format(name=name)


def more_on(view: View, place: str, armies: int | None) -> str:
    said = _("{armies} more on {territory}") if armies else _("The rest on {territory}")
    return said.format(
        armies=armies, territory=translated_board(view.board).territories[place].name
    )


def next_page(page: int, pages: int) -> str:
    return _("More… (page {page} of {pages})").format(page=page, pages=pages)


def plus(armies: int) -> str:
    return f"+{armies}"


def least(armies: int) -> str:
    # Translators: the fewest armies that may move.
    return _("Least ({armies})").format(armies=armies)


def half(armies: int) -> str:
    return _("Half ({armies})").format(armies=armies)


def everything(armies: int) -> str:
    return _("All ({armies})").format(armies=armies)


def keeping_floor(armies: int, floor: int) -> str:
    # Translators: {kept} armies stay behind, and {armies} move.
    return _("Keep {kept} ({armies})").format(kept=floor, armies=armies)


def roll_with(dice: int) -> str:
    return ngettext("Roll {count} die", "Roll {count} dice", dice).format(count=dice)


def keep(armies: int, chance: float) -> str:
    return _("Keep {armies} · {chance}").format(armies=armies, chance=percent(chance))


def armies(number: int) -> str:
    return armies_figure(number)


def trade_for(value: int) -> str:
    return ngettext("Trade for {count} army", "Trade for {count} armies", value).format(count=value)


def territory(view: View, place: str, names: Names | None = None) -> str:
    """A territory's menu label. Pass `names`, without markdown, to share it across a menu."""
    names = names or Names(view, markdown=False)
    name = f"{names.coded(place)} 👑" if place in view.capitals else names.coded(place)
    return name if view.owner[place] is None else f"{name} · {view.armies[place]}"


def territory_hint(view: View, place: str, names: Names | None = None) -> str:
    names = names or Names(view, markdown=False)
    region = view.board.region_of(place)
    members = view.board.members[region.id]
    held = sum(view.owner[each] == view.seat for each in members)
    progress = f"{names.region(region.id)} {held}/{len(members)}"
    if view.phase is Phase.CLAIM:
        # Translators: of a region, when all of it is held.
        worth = _("worth +{bonus} whole").format(bonus=region.bonus)
        return f"{progress} · {worth}"
    if view.owner[place] != view.seat:
        # Translators: says whose a territory is.
        progress = _("{name}'s").format(name=owned_by(view, place, names))
    enemies = threat(view, place)
    front = (
        # Translators: of a territory, with the enemy armies next to it.
        ngettext("faces {count} army", "faces {count} armies", enemies).format(count=enemies)
        if enemies
        else _("behind the front")
    )
    return f"{progress} · {front}"


def owned_by(view: View, place: str, names: Names | None = None) -> str:
    names = names or Names(view, markdown=False)
    owner = view.owner[place]
    if place in view.hidden:
        return capitalised(variants.IN_THE_FOG)
    return capitalised(_("unclaimed")) if owner is None else names.seat(owner)


def region(view: View, region_id: str) -> str:
    name = Names(view, markdown=False).region(region_id)
    return f"{name} +{view.board.regions[region_id].bonus}"


def attack(view: View, choice: AttackChoice, names: Names | None = None) -> str:
    names = names or Names(view, markdown=False)
    return f"{names.battle(choice.source, choice.target)} · {percent(choice.chance)}"


def target(view: View, choice: AttackChoice) -> str:
    names = Names(view, markdown=False)
    source = _("from {source} {armies}").format(
        source=names.territory(choice.source), armies=view.armies[choice.source]
    )
    parts = [territory(view, choice.target), source, percent(choice.chance), *prizes(view, choice)]
    return " · ".join(parts)


def attack_hint(
    view: View, choice: AttackChoice, names: Names | None = None, label: str = ""
) -> str:
    """`label` is what `attack` gives, for a caller who has it already."""
    names = names or Names(view, markdown=False)
    route = f"{names.code(choice.source)} → {names.code(choice.target)}"
    if len(label or attack(view, choice, names)) > PHONE_LABEL_LENGTH:
        route = f"{percent(choice.chance)} · {route}"
    return " · ".join([route, *(prizes(view, choice) or [owned_by(view, choice.target, names)])])


def prizes(view: View, choice: AttackChoice) -> list[str]:
    # Translators: each "prize" is what winning an attack does.
    tags = [pgettext("prize", "wins a capital")] if choice.target in view.capitals else []
    if choice.knocks_out:
        tags.append(
            pgettext("prize", "knocks out {name}").format(name=owned_by(view, choice.target))
        )
    if choice.completes:
        tags.append(
            # Translators: said of an attack that would win the whole region.
            pgettext("prize", "completes {region}").format(region=region(view, choice.completes.id))
        )
    if choice.breaks:
        tags.append(
            # Translators: said of an attack that would cost a rival their whole region.
            pgettext("prize", "breaks {region}").format(region=region(view, choice.breaks.id))
        )
    return tags


translate_constants(__name__)
