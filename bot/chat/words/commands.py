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

WHICH_MAP = "The map to play on (default: World)"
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
