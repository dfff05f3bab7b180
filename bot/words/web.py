"""What is said about the touch board in chat, and the sentences that its server sends the page."""

import re

from bot.tables.model.table import Status
from bot.tables.view import TableView
from bot.words import board, fair_play, lessons
from bot.words.constants import translate_constants
from bot.words.plain import ZERO_WIDTH_SPACE, Names, joined
from engine.events import Victory
from engine.translation import N_, NP_, Message, _

# Translators: describes a command, in at most 100 characters.
COMMAND = N_("Play on a live map that you can touch and zoom")
OPEN_BOARD = NP_("label", "Open board")
YOUR_LINK = N_(
    "### Your touch board\nPlay by touching the map. The channel still shows every move.\n"
    "-# The link is for you alone: whoever has it can play your seat. It works for 15 minutes."
)
NO_WEB_ADDRESS = N_(
    "This bot has no touch board, because whoever runs it has not given it a web address. "
    "You can play everything here in the channel."
)
LINK_EXPIRED = N_("This link has expired. In the game's channel, tap Open board or type /board.")
TOO_MANY_ATTEMPTS = N_(
    "There have been too many attempts to open the board. Try again in a minute."
)
SESSION_NOT_SAVED = N_("The bot cannot write to its database just now. Try again in a minute.")

OPEN_IN_DISCORD = NP_("label", "Open inside Discord")
_USE_THE_LINK = N_("For a link to the board, tap Open board or type /board in the game's channel.")
NO_ACTIVITY = Message(
    lambda: joined(_("This bot's board does not open inside Discord."), str(_USE_THE_LINK))
)
NOT_LAUNCHED = Message(
    lambda: joined(_("Discord would not open the board here."), str(_USE_THE_LINK))
)
NOT_CONFIRMED = Message(
    lambda: joined(
        _("Discord did not confirm who you are. Close this and open it again."), str(_USE_THE_LINK)
    )
)
DISCORD_UNREACHABLE = Message(
    lambda: joined(_("Discord did not answer. Close this and open it again."), str(_USE_THE_LINK))
)

_MARKDOWN = re.compile(rf"\\(.)|\*\*|`|^#+ |^-# |{ZERO_WIDTH_SPACE}", re.MULTILINE)


def without_markdown(text: str) -> str:
    """Strips Discord's markdown, and shows people's names as they typed them."""
    return _MARKDOWN.sub(r"\1", text)


def stand_in(game: TableView) -> str | None:
    """Why a CPU plays the viewer's seat, if one does."""
    if game.viewer is None or game.status is not Status.PLAYING or game.is_deserted:
        return None
    view, seat = game.view(game.viewer), game.seat_of(game.viewer)
    if seat is None or seat in view.eliminated or not view.cpu_of(seat):
        return None
    if game.table.entrants[seat].removed:
        return _("You were removed, so a CPU is playing your seat.")
    if seat in view.resigned:
        return _("You resigned, so a CPU is playing your seat.")
    if seat in view.absent:
        return _("You missed your turns, so a CPU is playing for you.")
    if not view.in_setup:
        return _("You are away, so a CPU is playing this turn.")
    return _("A CPU is finishing your setup.")


def closing(game: TableView) -> str | None:
    """What follows a guided game."""
    if not game.table.guided or game.status is not Status.FINISHED:
        return None
    return without_markdown(lessons.CLOSING)


def status(game: TableView) -> str:
    if game.status is Status.LOBBY:
        return _("The game has not started yet. Join or start it in its channel.")
    if game.status is Status.ABANDONED:
        return _("This game has ended with no winner.")
    view = game.view(game.viewer)
    if view.winner is not None:
        told = board.victory(view, view.winner, game.table.victory or Victory.WORLD)
        return without_markdown(told).replace("\n", ". ")
    if game.status is Status.FINISHED:
        return without_markdown(fair_play.nobody_wins(game.table.victory)).replace("\n", ". ")
    if game.is_deserted:
        return _("Nobody is playing, so the game waits for someone to come back.")
    if game.viewer is not None and game.awaited() == game.viewer:
        return _("It's your turn.")
    if game.user_at(view.seat) == game.viewer and (why := stand_in(game)):
        return why
    name = Names(view, markdown=False).seat(view.seat)
    said = _("It's {name}'s turn.") if game.awaited() else _("{name} is playing…")
    return said.format(name=name)


translate_constants(__name__)
