"""Taking a seat over, removing a player, conceding, and agreeing to what another asks."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.chat.handlers.pauses import come_back
from bot.chat.messages.controls import Verb
from bot.chat.messages.widgets import line
from bot.chat.receiving.context import Commands, Taps, Visit, attend
from bot.chat.screens import absences
from bot.chat.screens.notices import confirmation
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Topic
from bot.tables.rules import substitutes, votes
from bot.words import commands, labels
from bot.words import seats as words
from bot.words.table import ENDED
from engine.refusal import Refusal


@app_commands.command(description=commands.TAKEOVER)
async def takeover(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await _vacancies(visit)


@app_commands.command(description=commands.KICK)
@app_commands.describe(player=commands.WHOM_TO_KICK)
async def kick(interaction: Interaction, player: discord.User | None = None) -> None:
    async with attend(interaction) as visit:
        await _ask_to_kick(visit, str(player.id) if player else "")


@app_commands.command(description=commands.CONCEDE)
@app_commands.describe(to=commands.WHOM_TO_CONCEDE_TO)
async def concede(interaction: Interaction, to: discord.User | None = None) -> None:
    async with attend(interaction) as visit:
        await _ask_to_concede(visit, str(to.id) if to else "")


async def _vacancies(visit: Visit, _: str = "") -> None:
    game, user_id = await visit.game(), visit.caller.user_id
    view = game.view()
    if game.is_open and game.seat_of(user_id) in view.absent:
        await come_back(visit)
        return
    for motion in game.table.motions:
        if motion.topic is Topic.TAKEOVER and user_id in votes.still_to_agree(game, motion):
            await visit.reply.privately(absences.motion(game, motion))
            return
    substitutes.require_newcomer(game, user_id)
    if not game.free_seats():
        raise Refusal(Objection.NO_VACANCY)
    await visit.reply.privately(absences.vacancies(game))


async def _take_over(visit: Visit, seat: str) -> None:
    game = await visit.commit(partial(substitutes.ask_for_seat, seat=int(seat)))
    seated = game.has_sat(visit.caller.user_id)
    await visit.tell(game, line(words.SEAT_TAKEN if seated else words.SEAT_ASKED))


async def _ask_to_kick(visit: Visit, user_id: str) -> None:
    game = await visit.game()
    substitutes.require_moderator(game, visit.caller)
    people = {each.user_id: each.name for each in substitutes.removable(game)}
    if people and not user_id:
        question = absences.choose_person(game, words.WHOM_TO_KICK, Verb.ASK_TO_KICK, people)
    elif name := people.get(int(user_id or 0)):
        question = confirmation(
            game, words.confirm_kick(game, name), labels.KICK, Verb.KICK, user_id
        )
    else:
        raise Refusal(Objection.NOT_PLAYING)
    await visit.reply.panel(question)


async def _kick(visit: Visit, user_id: str) -> None:
    game = await visit.commit(partial(substitutes.kick, user_id=int(user_id)))
    await visit.tell(game, line(words.KICKED))


async def _ask_to_concede(visit: Visit, user_id: str) -> None:
    game, caller = await visit.game(), visit.caller.user_id
    others = substitutes.could_concede_to(game, caller)
    if not user_id and len(others) > 1:
        question = absences.choose_person(
            game, words.WHOM_TO_CONCEDE_TO, Verb.ASK_TO_CONCEDE, others
        )
    else:
        winner = int(user_id or others[0])
        seat = substitutes.seat_to_concede_to(game, caller, winner)
        agreed = (user for each in game.table.motions if each.seat == seat for user in each.ayes)
        needed = (
            user for user in game.present() if game.seat_of(user) in game.view().enemies_of(seat)
        )
        at_once = set(needed) <= {caller, *agreed}
        asked = words.confirm_concede(game.table.entrants[seat].name, at_once=at_once)
        question = confirmation(game, asked, labels.CONCEDE, Verb.CONCEDE, str(winner))
    await visit.reply.panel(question)


async def _concede(visit: Visit, user_id: str) -> None:
    game = await visit.commit(partial(substitutes.concede, winner=int(user_id)))
    await visit.tell(game, line(words.CONCEDED if game.is_open else ENDED))


async def _agree(visit: Visit, key: str) -> None:
    await visit.tell(await visit.commit(partial(votes.agree, key=key)), line(words.AGREED))


COMMANDS: Commands = (takeover, kick, concede)
TAPS: Taps = {
    Verb.VACANCIES: _vacancies,
    Verb.TAKE_OVER: _take_over,
    Verb.ASK_TO_KICK: _ask_to_kick,
    Verb.KICK: _kick,
    Verb.ASK_TO_CONCEDE: _ask_to_concede,
    Verb.CONCEDE: _concede,
    Verb.AGREE: _agree,
}
