"""What Discord's command picker says. At most 100 characters each."""

from bot.chat.words.plain import LEVELS
from engine.options import Setup

NEW = "Open a game in this channel"
JOIN = "Take a seat in this channel's lobby"
LEAVE = "Give up your seat in the lobby"
CPU = "Add or remove computer players"
CPU_ADD = "Seat a computer player"
CPU_REMOVE = "Remove the last computer player"
START = "Start the game"
PLACE = "Put armies on a territory of yours, or claim an empty one"
TRADE = "Trade a set of cards for armies"
ATTACK = "Attack with one roll of the dice"
BLITZ = "Attack until the battle is decided"
OCCUPY = "Move armies into the territory that you just took"
FORTIFY = "Move armies between your territories, and end your turn"
DONE = "End your turn"
UNDO = "Take back your last placement or move-in"
CARDS = "See your cards (only you see them)"
MAP = "Show the board, or a close-up"
LOG = "Read what has happened"
RULES = "Read this game's rules"
HELP = "How to play"
MAPS = "See every map"
RESIGN = "Give up your seat to a CPU"
ABANDON = "End this channel's game with no winner"
EXPORT = "Download the record of this channel's game"
TURN = "Play your whole turn in one line, or queue it ahead of time"
GAMES = "See all your games, those waiting for you first"
NOTIFY = "Choose how you are pinged, and your quiet hours"
AWAY = "Stop the clock on your turns while you are away"
BACK = "Say that you are back, from time away or from missed turns"
PAUSE = "Stop this game's clock for everyone, or start it again"
TAKEOVER = "Take over a seat whose player has left"
KICK = "Hand a player's seat to a CPU (moderators)"
CONCEDE = "Let another player win, once everyone else agrees"
CONFIG = "Set this server's default map, clock and use of threads"
ADD_MAP = "Add a map to this server: Domination, Conquest, or an SVG of your own"
REMOVE_MAP = "Take a map off this server's list"
ODDS = "The exact chance that a blitz wins"
HINT = "See what the expert CPU would do with your turn"

HOW_MANY_ATTACK = "The armies on the attacking territory, with the one that stays home"
HOW_MANY_DEFEND = "The armies on the target"
OR_A_TARGET = "Or name a territory in this game"
WHETHER_HINTS = "Whether players may ask for a /hint (default: only if you play alone)"
MAP_FILE = "A zip of the map's files, or its .map or text file"
MAP_PICTURE = "The picture or SVG that goes with it, if it is not in a zip"
SECOND_PICTURE = "A Domination map's other picture"
MAP_TO_REMOVE = "One that this server has added"
HOW_LONG_A_TURN = "Such as 5m, 24h, 3d or off (default: 24h, and off if you play alone)"
WHETHER_AWAY = "Whether players may stop their clock with /away (default: yes)"
WHETHER_THREAD = "Open the game in a thread of its own"
WHICH_ORDERS = "Such as: place all ohio; blitz indiana, illinois keep 3; done (leave out for a box)"
WHERE_TO_PING = "Where you are told that it is your turn"
WHICH_HOURS = "When not to be disturbed, such as 22:00-08:00, or off"
WHICH_ZONE = "A large city in your time zone, or an offset such as UTC+2"
HOW_MANY_DAYS = "For how many days, of your 10 in this game"
WHOM_TO_KICK = "Leave out for a list, which has those who left the server too"
WHOM_TO_CONCEDE_TO = "The player who is to win"
DEFAULT_MAP = "The map that /new uses"
DEFAULT_TIME = "The clock that /new uses, such as 5m, 24h, 3d or off"
DEFAULT_THREADS = "Whether /new opens each game in a thread of its own"
WHICH_MAP = "The map to play on (default: World, or the server's choice)"
WHICH_RULES = "Starting armies and the value of sets (default: the map's own)"
WHICH_SETUP = "How the territories are shared out (default: quick)"
HOW_MANY_CPUS = "How many computer players to seat"
WHICH_LEVEL = "How well the computer plays (default: normal)"
LEVEL_OF_ONE = "How well it plays (default: as in /new)"
WHERE_TO_PLACE = "Its name or code"
HOW_MANY_TO_PLACE = "A number, half or all (default: all, or 1 in setup)"
WHICH_CARDS = "The three cards (default: your best set)"
WHICH_TARGET = "The enemy territory"
WHICH_SOURCE = "Where to attack from (default: your strongest neighbour)"
HOW_MANY_DICE = "How many dice to roll (default: as many as allowed)"
HOW_MANY_TO_KEEP = "Stop when this many armies are left at home (default: 1)"
HOW_MANY_TO_MOVE = "A number, half or all (default: all that may go)"
FORTIFY_FROM = "The territory that the armies leave"
FORTIFY_TO = "The territory that they go to"
WHAT_TO_ZOOM = "A region or territory to see close up (only you see it)"

PRESET_CHOICES = {
    "frontier": "frontier: more armies, sets rise slowly",
    "classic": "classic: fewer armies, sets rise fast",
}
SETUP_CHOICES = {
    Setup.QUICK: "quick: start at once",
    Setup.DEAL: "deal: random territories, place your own armies",
    Setup.CLAIM: "claim: pick territories in turn",
}
LEVEL_CHOICES = LEVELS

ALL_WORDS = ("all", "max")
HALF_WORDS = ("half",)
