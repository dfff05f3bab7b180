"""The `/cup` commands: their descriptions, buttons, questions and answers, and their refusals."""

from enum import StrEnum

from bot.cups.model import Format
from bot.cups.objections import CupObjection
from bot.words.constants import Translated, translate_constants
from engine.translation import N_, NP_

CUP = N_("Run a tournament in this channel")
NEW = N_("Open the sign-up for a cup")
WHAT_NAME = N_("What the cup is called")
WHICH_FORMAT = N_("How it is decided (default: knock-out)")
HOW_MANY_SEATS = N_("Players in each game (default: 2)")
HOW_LONG_A_TURN = N_("Time for a turn, such as 5m or 24h. No-shows forfeit when it runs out")
WHETHER_AWAY = N_("Let players stop their clock with /away, which holds up the cup (default: no)")
JOIN = N_("Enter this channel's cup")
LEAVE = N_("Withdraw from the cup")
START = N_("Close the sign-up and start the games (organiser)")
SHOW = N_("See the bracket or the table, and your games")
EXPORT = N_("Download the cup's results")
DROP = N_("Take a player out of the cup (organiser)")
WHOM_TO_DROP = N_("Who is to be dropped")
RESTART = N_("Play one of the cup's games again from the start (organiser)")
WHOSE_GAME = N_("A player of that game (default: the game in this thread)")
CANCEL = N_("End the cup and its games with no winner (organiser)")

FORMATS = Translated(
    {
        Format.KNOCKOUT: N_("Knock-out: lose once and you are out"),
        Format.ROUND_ROBIN: N_("Round robin: everyone meets everyone"),
        Format.SWISS: N_("Swiss: a few rounds, against players who are doing as well"),
    }
)

MY_GAMES = NP_("label", "My games")
SHOW_CUP = NP_("label", "See the cup")
HOW_IT_WORKS = NP_("label", "How it works")
WITHDRAW = NP_("label", "Leave the cup")
CANCEL_CUP = NP_("label", "Cancel the cup")
KEEP_CUP = NP_("label", "Go back")

OPENED = N_("The sign-up is open. If you want to play too, tap **Join** on it.")
JOINED = N_("You are in. You will be pinged when your first game begins.")
LEFT = N_("You have left the cup.")
STARTED = N_("The cup has started. Its games open by themselves from here on.")
DONE = N_("Done. The cup's channel is told.")
CONFIRM_LEAVE = N_(
    "### Leave the cup?\nYou lose any game that you are playing in it, and cannot come back."
)
CONFIRM_CANCEL = N_(
    "### Cancel the cup?\nIt ends with no winner, and so do its games. That cannot be undone."
)
CONFIRM_AWARD = N_(
    "### Award the game to {name}?\nThe cup counts it as their win. "
    "Everyone sees that you awarded it."
)

REFUSALS: dict[StrEnum, str] = {
    CupObjection.NO_CUP: N_("This channel has no cup. `/cup new` opens one."),
    CupObjection.CUP_INSTEAD: N_(
        "This channel has a cup, whose games are played in threads. `/cup show` shows it, and "
        "`/cup join` enters it before it starts."
    ),
    CupObjection.CUP_UNREADABLE: N_(
        "This cup's data is damaged, so it is closed. `/cup new` opens another."
    ),
    CupObjection.CHANNEL_HAS_CUP: N_(
        "This channel already has a cup: see `/cup show`. Open yours in another channel."
    ),
    CupObjection.TOO_MANY_CUPS: N_(
        "This server has reached its limit of open cups, which is {limit}. One must end first."
    ),
    CupObjection.CUP_NEEDS_NAME: N_("Give the cup a name that can be seen."),
    CupObjection.CUP_NEEDS_CLOCK: N_(
        "A cup needs a clock, or one no-show would stop it. Try `turn_time: 24h`."
    ),
    CupObjection.CUP_NEEDS_THREADS: N_(
        "A cup's games are played in threads, so open it in an ordinary text channel."
    ),
    CupObjection.CUP_NEEDS_PERMISSIONS: N_(
        "To run a cup here I need {missing}. Ask an admin to allow it."
    ),
    CupObjection.CUP_NOT_STARTED: N_("The cup has not started yet."),
    CupObjection.CUP_STARTED: N_("The cup has started, and its sign-up is closed."),
    CupObjection.CUP_OVER: N_("This cup is over. `/cup new` opens another."),
    CupObjection.CUP_FULL: N_("This cup is full, at its limit of {limit}."),
    CupObjection.CUP_TOO_SMALL: N_("A cup needs at least two players."),
    CupObjection.ALREADY_IN_CUP: N_("You are already in this cup."),
    CupObjection.NOT_IN_CUP: N_("You are not in this cup."),
    CupObjection.DROPPED_FROM_CUP: N_("The organiser has dropped you from this cup."),
    CupObjection.ORGANISER_ONLY: N_("Only the organiser, {host}, or a moderator can do that."),
    CupObjection.PLAYER_NOT_IN_CUP: N_("That person is not in this cup."),
    CupObjection.WHICH_CUP_GAME: N_("Name a `player`, or use this command in the game's thread."),
    CupObjection.NO_CUP_GAME: N_("That player has no game in this cup now."),
    CupObjection.CUP_MOVED_ON: N_(
        "That game can no longer be restarted, since its winner's next game has been drawn."
    ),
    CupObjection.NO_RIVAL_LEFT: N_("Too few of that game's players are still in the cup."),
    CupObjection.RESTART_OWN_GAME: N_(
        "You cannot restart a rated game of your own, unless you won it. Ask another moderator."
    ),
}

translate_constants(__name__)
