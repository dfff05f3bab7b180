"""`/takeover`, `/kick`, `/concede`, and voting for another player's request."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.chat.handlers.pauses import come_back
from bot.chat.messages.controls import Verb
from bot.chat.messages.widgets import line
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.chat.screens import absences
from bot.chat.screens.notices import confirmation
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Topic
from bot.tables.rules import silence, substitutes, votes
from bot.words import absence, commands, fair_play, labels, table
from bot.words import seats as words
from engine.refusal import Refusal


@app_commands.command(description=commands.TAKEOVER)
async def takeover(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _vacancies(context)


@app_commands.command(description=commands.KICK)
@app_commands.describe(player=commands.WHOM_TO_KICK)
async def kick(interaction: Interaction, player: discord.User | None = None) -> None:
    async with answering(interaction) as context:
        await _ask_to_kick(context, str(player.id) if player else "")


@app_commands.command(description=commands.CONCEDE)
@app_commands.describe(to=commands.WHOM_TO_CONCEDE_TO)
async def concede(interaction: Interaction, to: discord.User | None = None) -> None:
    async with answering(interaction) as context:
        await _ask_to_concede(context, str(to.id) if to else "")


async def _vacancies(context: Context, _: str = "") -> None:
    game, user_id = await context.game(), context.caller.user_id
    view = game.view()
    if game.is_open and game.seat_of(user_id) in view.absent:
        await come_back(context)
        return
    for motion in game.table.motions:
        if motion.topic is Topic.TAKEOVER and user_id in votes.still_to_agree(game, motion):
            await context.reply.privately(absences.motion(game, motion))
            return
    substitutes.require_newcomer(game, user_id)
    if not game.free_seats():
        raise Refusal(Objection.NO_VACANCY)
    await context.reply.privately(absences.vacancies(game))


async def _take_over(context: Context, seat: str) -> None:
    game = await context.commit(partial(substitutes.ask_for_seat, seat=int(seat)))
    seated = game.has_sat(context.caller.user_id)
    await context.tell(game, line(words.SEAT_TAKEN if seated else words.SEAT_ASKED))


async def _ask_to_kick(context: Context, user_id: str) -> None:
    game = await context.game()
    would_win = substitutes.wins_by_kick(game, context.caller, int(user_id or 0))
    if (would_win or not context.caller.moderator) and silence.silent_since(game) is not None:
        await _ask_to_vote_out(context, user_id)
        return
    substitutes.require_moderator(game, context.caller)
    if would_win:
        raise Refusal(Objection.KICK_TO_WIN)
    people = {each.user_id: each.name for each in substitutes.removable(game)}
    if people and not user_id:
        question = absences.choose_person(game, words.WHOM_TO_KICK, Verb.ASK_TO_KICK, people)
    elif name := people.get(int(user_id or 0)):
        asked, seat = words.confirm_kick(game, name), game.seat_of(int(user_id))
        if seat is not None and game.has_started and game.view().fair_play:
            asked = fair_play.confirm_kick(game, seat)
        question = confirmation(game, asked, labels.KICK, Verb.KICK, user_id)
    else:
        raise Refusal(Objection.NOT_PLAYING)
    await context.reply.panel(question)


async def _kick(context: Context, user_id: str) -> None:
    game = await context.commit(partial(substitutes.kick, user_id=int(user_id)))
    await context.tell(game, line(words.KICKED))


async def _ask_to_vote_out(context: Context, user_id: str) -> None:
    game = await context.game()
    if silence.silent_since(game) is not None and not silence.warned(game):
        # A game last stored by an earlier release has no time set for the warning.
        await context.tables.apply(game.id, lambda _: None)
    silent = int(user_id) if user_id else game.awaited()
    wait = silence.require_vote(game, context.caller.user_id, silent)
    asked = absence.confirm_vote(game, wait, context.tables.now())
    await context.reply.panel(
        confirmation(game, asked, absence.vote_label(game), Verb.VOTE_OUT, str(silent))
    )


async def _vote_out(context: Context, user_id: str) -> None:
    game = await context.commit(partial(silence.vote, silent=int(user_id)))
    await context.tell(game, line(words.AGREED))


async def _ask_to_concede(context: Context, user_id: str) -> None:
    game, caller = await context.game(), context.caller.user_id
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
    await context.reply.panel(question)


async def _concede(context: Context, user_id: str) -> None:
    game = await context.commit(partial(substitutes.concede, winner=int(user_id)))
    await context.tell(game, line(words.CONCEDED if game.is_open else table.ENDED))


async def _agree(context: Context, key: str) -> None:
    await context.tell(await context.commit(partial(votes.agree, key=key)), line(words.AGREED))


COMMANDS: Commands = (takeover, kick, concede)
TAPS: Taps = {
    Verb.VACANCIES: _vacancies,
    Verb.TAKE_OVER: _take_over,
    Verb.ASK_TO_KICK: _ask_to_kick,
    Verb.KICK: _kick,
    Verb.ASK_TO_VOTE_OUT: _ask_to_vote_out,
    Verb.VOTE_OUT: _vote_out,
    Verb.ASK_TO_CONCEDE: _ask_to_concede,
    Verb.CONCEDE: _concede,
    Verb.AGREE: _agree,
}
