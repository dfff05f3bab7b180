"""`/games`, `/notify` and `/forgetme`. They work in DMs too."""

from discord import Interaction, app_commands

from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line
from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, Context, Taps, answering, services_of
from bot.chat.screens import personal as screens
from bot.parsing import language_choice, times
from bot.tables.model.preferences import Notify, Preferences
from bot.tables.rules.forgetting import forget
from bot.words import commands, labels, languages, personal
from bot.words.input_reasons import InputReason
from engine.refusal import Refusal
from maps.moved_modules import renamed_arguments

in_dms_too = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)


@app_commands.command(description=commands.GAMES)
@in_dms_too
async def games(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _games(context, "0")


@app_commands.command(description=commands.NOTIFY)
@in_dms_too
@app_commands.describe(
    where=commands.WHERE_TO_PING,
    quiet=commands.WHICH_HOURS,
    timezone=commands.WHICH_ZONE,
    language=commands.YOUR_LANGUAGE,
)
@app_commands.choices(where=autocomplete.fixed(labels.NOTIFY.messages))
@app_commands.autocomplete(timezone=autocomplete.zones, language=autocomplete.language_names)
async def notify(
    interaction: Interaction,
    where: str | None = None,
    quiet: str | None = None,
    timezone: str | None = None,
    language: str | None = None,
) -> None:
    async with answering(interaction) as context:
        await _set_preferences(context, where=where, quiet=quiet, zone=timezone, language=language)


@app_commands.command(description=commands.FORGET_ME)
@in_dms_too
async def forgetme(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await context.reply.privately(screens.forget_question())


async def _forget(context: Context, _: str) -> None:
    await services_of(context.interaction).cups.forget(context.caller.user_id)
    await forget(context.tables, services_of(context.interaction).database, context.caller.user_id)
    context.tables.preferences.languages.forget(context.caller.user_id)
    await context.reply.panel(line(personal.FORGOTTEN))


@renamed_arguments(visit="context")
async def notifications(context: Context) -> Post:
    return screens.notifications(await _preferences(context), context.tables.now())


async def _games(context: Context, page: str) -> None:
    user_id = context.caller.user_id
    found = await context.tables.open_games_of(user_id)
    cups = await services_of(context.interaction).cups.store.open_for(user_id)
    await context.reply.panel(screens.games(found, user_id, int(page), cups))


async def _preferences(context: Context) -> Preferences:
    return await context.tables.preferences.of_person(context.caller.user_id)


async def _set_preferences(
    context: Context,
    *,
    where: str | None = None,
    quiet: str | None = None,
    zone: str | None = None,
    hands: bool | None = None,
    language: str | None = None,
) -> None:
    before = await _preferences(context)
    person = Preferences(
        notify=Notify(where) if where else before.notify,
        quiet=before.quiet if quiet is None else times.quiet_hours(quiet),
        zone=times.zone(zone) if zone else before.zone,
        hands_by_dm=before.hands_by_dm if hands is None else hands,
        language=before.language if language is None else language_choice.chosen(language),
        discord_language=before.discord_language,
    )
    if person.quiet and not person.zone:
        raise Refusal(InputReason.ZONE_NEEDED)
    if person != before:
        await context.tables.set_preferences(context.caller.user_id, person)
    with languages.speaking(await context.tables.preferences.languages.of(context.caller.user_id)):
        await context.reply.panel(screens.notifications(person, context.tables.now()))


async def _ask_quiet(context: Context, _: str) -> None:
    await context.reply.ask(screens.quiet_form(await _preferences(context)))


async def _set_quiet(context: Context, _: str) -> None:
    await _set_preferences(
        context, quiet=context.fields["quiet"], zone=context.fields["zone"].strip()
    )


COMMANDS: Commands = (games, notify, forgetme)
TAPS: Taps = {
    Verb.FORGET: _forget,
    Verb.GAMES: _games,
    Verb.NOTIFY: lambda context, where: _set_preferences(context, where=where),
    Verb.HANDS_BY_DM: lambda context, wanted: _set_preferences(context, hands=wanted == "1"),
    Verb.ASK_QUIET: _ask_quiet,
    Verb.SET_QUIET: _set_quiet,
}
