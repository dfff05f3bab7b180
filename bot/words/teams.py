"""Sides, teammates' cards, and what a team writes in private."""

from collections.abc import Sequence

from bot.tables.model.table import Entrant
from bot.tables.model.talk import TeamMessage
from bot.tables.rules import talk
from bot.tables.view import TableView
from bot.words import cards, variants
from bot.words.plain import Names, escape, listing, tidy
from engine.translation import _
from engine.view import View


def join_side(seated: Sequence[Entrant]) -> str:
    if not seated:
        return _("Take the empty side")
    return _("Side with {names}").format(names=listing(each.name for each in seated))


def rule() -> str:
    return _("**Teammates** see each other's cards, and talk in private with `/team`.")


def team_label() -> str:
    return _("My team")


def write_label() -> str:
    # Translators: a button, to write to one's team.
    return _("Write")


def reply_label() -> str:
    return _("Reply")


def refresh_label() -> str:
    return _("Refresh")


def open_game_label() -> str:
    return _("Go to the game")


def form_title() -> str:
    # Translators: a form's title. At most 45 characters.
    return _("Write to your team")


def message_label() -> str:
    # Translators: a form's field. At most 45 characters.
    return _("Message")


def heading(view: View) -> str:
    seat = view.viewer or 0
    members = listing(map(Names(view).actor, view.team_of(seat)))
    return f"### {variants.team(view.options, seat)}\n{members}"


def hands(view: View) -> list[str]:
    names, lines = Names(view), []
    for seat, hand in view.team_hands:
        if not hand:
            told = _("{name} holds no cards.")
        elif view.sets_of(seat, hand):
            told = _("{name} holds {cards}, and has a set.")
        else:
            told = _("{name} holds {cards}.")
        lines.append(told.format(name=names.actor(seat), cards=cards.cards(names, hand)))
    return lines


def tidy_message(typed: str) -> str:
    """One line, so that no part of it can pass for another person's message."""
    return tidy(typed, 2 * len(typed))


def author(game: TableView, said: TeamMessage) -> str:
    everyone = (*game.table.entrants, *game.table.former)
    names = (each.name for each in everyone if each.user_id == said.user_id)
    return next(names, None) or _("Former player")


def message(game: TableView, said: TeamMessage) -> str:
    return _("💬 **{name}:** {text}").format(
        name=escape(author(game, said)), text=escape(said.text)
    )


def who_reads(game: TableView, user_id: int) -> str:
    if not talk.listeners(game, user_id):
        return _("No other person is on your team, so there is nobody to write to.")
    return _("Only your team can read what you write here.")


def unread(user_id: int) -> str:
    return _("💬 {player}, a teammate has written to you.").format(player=f"<@{user_id}>")
