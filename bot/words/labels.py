"""Buttons, menus and their options. Discord shows these as they are, without markdown."""

from bot.tables.model.pending import Topic
from bot.tables.model.preferences import Notify
from bot.tables.model.table import Speed
from bot.words.plain import LEVELS, Names, count, percent
from bot.words.variants import IN_THE_FOG
from engine.choices import AttackChoice, threat
from engine.options import Level
from engine.position import Phase
from engine.view import View

JOIN = "Join"
LEAVE = "Leave"
ADD_CPU = "Add CPU"
START = "Start"
SOLO = "Play against 3 CPUs"
SOLO_IN_TEAMS = "Fill with CPUs and start"
SETTINGS = "Settings"
PICK_MAP = "Map"
CHANGE_SEAT = "Host: change a seat…"
CHANGE_CLOCK = "Host: set the clock, hints…"
AWAY_HINT = "/away stops a player's clock for up to 10 days"
OPEN_SEAT = "Open this seat"
REMOVE_SEAT = "Remove seat"
REMOVE_OPEN_SEAT = "Remove an open seat"
ADD_SEAT = "Open another seat"

FINISH_FOR_ME = "Finish for me"
TRADE = "Trade"
OTHER_SETS = "Trade another set…"
UNDO = "Undo"
ROLL = "Roll"
BLITZ = "Blitz"
MORE = "More"
CANCEL = "Cancel"
BACK = "Back"
FORTIFY = "Fortify"
END_TURN = "End turn"
END_TURN_UNMOVED = "End turn without moving"
OTHER = "Other"

CLOSE_UP = "Play close up"
MY_BOARD = "My board"
MY_CARDS = "My cards"
REGIONS = "Regions"
REFRESH = "Refresh"
ORDERS = "Type orders"
PLAN_AHEAD = "Plan ahead"
TABLE_MENU = "Zoom, log, pings, help…"
RESULT_MENU = "Zoom, log, help…"
ZOOM = "Zoom"
LOG = "Log"
CPU_SPEED = "CPU speed"
HELP = "Help"
RULES = "Rules"
HINT = "Hint"
ASK_AGAIN = "Ask again"
PINGS = "My pings"
AWAY = "Going away"
PAUSE = "Pause the clock"
RESUME = "Start the clock"
EARLIER_TURNS = "Earlier turns"
STEP_THROUGH = "Step through the turns"
DICE = "Dice"
REPLAY = "Replay"
REMATCH = "Rematch"
FOLLOW = "Follow"
UNFOLLOW = "Stop following"
MENU_HINTS = {
    EARLIER_TURNS: "Step through the game so far, map by map",
    DICE: "Who has been lucky, and whether that is unusual",
    FOLLOW: "Hear of knock-outs and the result by DM",
    ZOOM: "A region or territory close up, with full names",
    LOG: "Everything that has happened",
    CPU_SPEED: "How much of the CPUs' turns you see",
    HELP: "How to play, in a minute",
    RULES: "This game's numbers",
    HINT: "What the expert CPU would do with your turn",
    PINGS: "Channel, DM or none, and quiet hours",
    AWAY: "Stop the clock on your own turns for some days",
    PAUSE: "For everyone, if all agree",
}
SKIP = "Skip to the result"
EARLIER = "Earlier"
LATEST = "Latest"
OPEN_GAME = "Go to the game"
RESIGN = "Resign"
END_GAME = "End the game"
CLOSE_LOBBY = "Close the lobby"
KEEP_LOBBY = "Keep it open"
AGREE = "Agree to end it"
KEEP_PLAYING = "Keep playing"
IM_BACK = "I'm back"
TAKE_A_SEAT = "Take over a seat"
KICK = "Remove"
CONCEDE = "Concede"
AGREE_TO = {
    Topic.PAUSE: "Agree to pause",
    Topic.RESUME: "Agree to go on",
    Topic.CONCEDE: "Concede too",
    Topic.TAKEOVER: "Agree",
}
NOTIFY = {Notify.CHANNEL: "Channel", Notify.DM: "DM", Notify.BOTH: "Both", Notify.NONE: "None"}
FORGET_ME = "Delete my data"
QUIET_HOURS = "Quiet hours"
STOP_HANDS = "No cards by DM"
SEND_HANDS = "Send cards by DM"

QUEUE = "Queue"
QUEUE_AND_END = "Queue, and end my turn"
UNQUEUE = "Cancel these orders"
PLAY_NOW = "Play it now"
EDIT = "Edit"
TYPE_PICKS = "Type a list"
CLEAR = "Clear"
PICK_AHEAD = "Add a territory…"
PICK_WHOLE_REGION = "Add a whole region…"

PICK_CLAIM = "Claim a territory…"
PICK_SETUP = "Add an army to…"
PICK_PLACE = "Place armies on…"
PICK_ATTACK = "Choose an attack…"
PICK_SOURCE = "Show only attacks from…"
ANY_SOURCE = "All my territories"
PICK_FLOOR = "Blitz, but keep at home…"
PICK_FROM = "Move armies from…"
PICK_TO = "Move them to…"
PICK_ARMIES = "How many armies?"
PICK_REGION = "Zoom to a region…"
PICK_TERRITORY = "Zoom to a territory…"
TYPE_NUMBER = "Type a number…"
ARMIES = "Armies"

PHONE_LABEL_LENGTH = 27
"""A phone cuts off a menu option that is longer."""

SPEEDS = {Speed.SLOW: "Slow", Speed.FAST: "Fast", Speed.INSTANT: "Instant"}


def level(cpu: Level) -> str:
    return LEVELS[cpu].capitalize()


def away_switch(allowed: bool) -> str:
    return "Forbid /away in this game" if allowed else "Allow /away in this game"


def hint_switch(allowed: bool) -> str:
    return "Turn hints off for this game" if allowed else "Turn hints on for everyone"


def swap_with(name: str) -> str:
    return f"Swap teams with {name}"


def take_over(name: str) -> str:
    return f"Take {name}'s seat"


def more_on(view: View, place: str, armies: int | None) -> str:
    return f"{f'{armies} more' if armies else 'The rest'} on {view.board.territories[place].name}"


def next_page(page: int, pages: int) -> str:
    return f"More… (page {page} of {pages})"


def plus(armies: int) -> str:
    return f"+{armies}"


def least(armies: int) -> str:
    return f"Least ({armies})"


def half(armies: int) -> str:
    return f"Half ({armies})"


def everything(armies: int) -> str:
    return f"All ({armies})"


def keeping_floor(armies: int, floor: int) -> str:
    return f"Keep {floor} ({armies})"


def roll_with(dice: int) -> str:
    return f"Roll {count(dice, 'die')}"


def keep(armies: int, chance: float) -> str:
    return f"Keep {armies} · {percent(chance)}"


def armies(number: int) -> str:
    return count(number, "army")


def trade_for(value: int) -> str:
    return f"Trade for {armies(value)}"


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
        return f"{progress} · worth +{region.bonus} whole"
    enemies = threat(view, place)
    progress = progress if view.owner[place] == view.seat else f"{owned_by(view, place, names)}'s"
    return f"{progress} · " + (f"faces {count(enemies, 'army')}" if enemies else "behind the front")


def owned_by(view: View, place: str, names: Names | None = None) -> str:
    names = names or Names(view, markdown=False)
    owner = view.owner[place]
    if place in view.hidden:
        return IN_THE_FOG.capitalize()
    return "Unclaimed" if owner is None else names.seat(owner)


def region(view: View, region_id: str) -> str:
    name = Names(view, markdown=False).region(region_id)
    return f"{name} +{view.board.regions[region_id].bonus}"


def attack(view: View, choice: AttackChoice, names: Names | None = None) -> str:
    names = names or Names(view, markdown=False)
    return f"{names.battle(choice.source, choice.target)} · {percent(choice.chance)}"


def target(view: View, choice: AttackChoice) -> str:
    names = Names(view, markdown=False)
    source = f"from {names.territory(choice.source)} {view.armies[choice.source]}"
    parts = [territory(view, choice.target), source, percent(choice.chance), *prizes(view, choice)]
    return " · ".join(parts)


def attack_hint(view: View, choice: AttackChoice, names: Names | None = None) -> str:
    names = names or Names(view, markdown=False)
    route = f"{names.code(choice.source)} → {names.code(choice.target)}"
    if len(attack(view, choice, names)) > PHONE_LABEL_LENGTH:
        route = f"{percent(choice.chance)} · {route}"
    return " · ".join([route, *(prizes(view, choice) or [owned_by(view, choice.target, names)])])


def prizes(view: View, choice: AttackChoice) -> list[str]:
    tags = ["wins a capital"] if choice.target in view.capitals else []
    if choice.knocks_out:
        tags.append(f"knocks out {owned_by(view, choice.target)}")
    if choice.completes:
        tags.append(f"completes {region(view, choice.completes.id)}")
    if choice.breaks:
        tags.append(f"breaks {region(view, choice.breaks.id)}")
    return tags
