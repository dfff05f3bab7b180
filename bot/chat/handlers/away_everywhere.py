"""`/away` and `/back` for all of a person's games at once."""

from contextlib import suppress
from functools import partial

from bot.chat.receiving.context import Context, services_of
from bot.chat.screens import absences
from bot.chat.sending.reply import UNREACHABLE
from bot.tables.model.objections import Objection
from bot.tables.model.table import Status
from bot.tables.rules import pauses, substitutes
from bot.tables.tables import Request
from bot.tables.view import TableView
from bot.words import absence as words
from bot.words import refusals
from engine.refusal import Refusal


async def games(context: Context) -> list[TableView]:
    """The caller's running games in which going away makes a difference."""
    user_id = context.caller.user_id
    return [
        each
        for each in await context.tables.open_games_of(user_id)
        if each.status is Status.PLAYING and user_id in each.people() and pauses.has_holidays(each)
    ]


async def games_to_return_to(context: Context) -> list[TableView]:
    user_id, now = context.caller.user_id, context.tables.now()
    return [
        each
        for each in await games(context)
        if pauses.away_for(each.table, user_id, now) or user_id not in each.present()
    ]


async def tap(context: Context, argument: str) -> None:
    await go(context, absences.Holiday.decode(argument) if argument else None)


async def go(context: Context, holiday: absences.Holiday | None) -> None:
    """With no holiday, offers some."""
    if not (found := await games(context)):
        raise Refusal(Objection.NOBODY_WAITS)
    if holiday is None:
        await context.reply.panel(absences.away_everywhere(found, context.tables.now()))
    else:
        go_away = partial(pauses.go_away_up_to, seconds=holiday.seconds, cpu=holiday.cpu)
        await _in_each(context, found, go_away, words.away_heading())


async def come_back(context: Context, _: str = "") -> None:
    if not (found := await games_to_return_to(context)):
        raise Refusal(Objection.AWAY_NOWHERE)
    await _in_each(context, found, substitutes.come_back, words.back_heading())


async def _in_each(context: Context, found: list[TableView], request: Request, title: str) -> None:
    """A game that refuses is listed with its reason, and does not hold up the others."""
    tables, after, reasons = context.tables, [], {}
    for game in found:
        try:
            after.append(await tables.submit(game.id, context.caller, request))
        except Refusal as refusal:
            after.append(game)
            reasons[game.id] = refusals.explain(refusal, game.view(game.viewer))
    with suppress(*UNREACHABLE):
        await context.reply.panel(absences.outcomes(title, after, reasons, tables.now()))
    for game in after:
        await services_of(context.interaction).courier.deliver(game.id)
