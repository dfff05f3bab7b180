"""A turn's ping, and messages about delivery failures and stuck games."""

from bot.tables.model import clock
from bot.tables.view import TableView
from bot.words import times
from bot.words.clocks import where
from bot.words.constants import translate_constants
from engine.translation import N_, _

NO_UPLOADS = N_("⚠️ Discord has limited this server's uploads, so there is no picture for now.")
ONLY_FOR_YOU = N_(
    "Your game is saved, but I cannot post in this channel just now, so only you see this."
)
LOST_BOARD = N_("This game was lost when the bot was restored from a backup. `/new` opens another.")
STUCK_AND_CLOSED = N_(
    "⚠️ I could not get this game going again, so it has ended with no winner. `/new` opens another."
)


def turn_ping(game: TableView) -> str:
    """The turn's ping. It must make sense alone, in a phone's notification."""
    said = _("{name}, it's your turn in {channel}.")
    return f"🔔 {said.format(name=f'<@{game.awaited()}>', channel=where(game))}"


def deadline(game: TableView, now: float) -> str:
    end = clock.deadline_to_show(game.table, now)
    return _("You have until {date}.").format(date=times.date(end)) if end else ""


def stuck(closes_at: float) -> str:
    return _(
        "⚠️ A fault of mine keeps this game from going on. It is saved, I try again every few "
        "minutes, and whoever runs this bot has been told. `/abandon` ends it. If nothing changes, "
        "it ends by itself {countdown}."
    ).format(countdown=times.countdown(closes_at))


translate_constants(__name__)
