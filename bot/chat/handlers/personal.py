"""A person's games, pings and data. All work in DMs too."""

from discord import Interaction, app_commands

from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line
from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, Taps, Visit, attend, host_of
from bot.chat.screens import personal as screens
from bot.parsing import times
from bot.tables.model.preferences import Notify, Preferences
from bot.tables.rules.forgetting import forget
from bot.words import commands, labels
from bot.words.input_reasons import Slip
from bot.words.personal import FORGOTTEN
from engine.refusal import Refusal

in_dms_too = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)


@app_commands.command(description=commands.GAMES)
@in_dms_too
async def games(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await _games(visit, "0")


@app_commands.command(description=commands.NOTIFY)
@in_dms_too
@app_commands.describe(
    where=commands.WHERE_TO_PING, quiet=commands.WHICH_HOURS, timezone=commands.WHICH_ZONE
)
@app_commands.choices(where=autocomplete.fixed(labels.NOTIFY))
@app_commands.autocomplete(timezone=autocomplete.zones)
async def notify(
    interaction: Interaction,
    where: str | None = None,
    quiet: str | None = None,
    timezone: str | None = None,
) -> None:
    async with attend(interaction) as visit:
        await _change(visit, where=where, quiet=quiet, zone=timezone)


@app_commands.command(description=commands.FORGET_ME)
@in_dms_too
async def forgetme(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await visit.reply.privately(screens.forget_question())


async def _forget(visit: Visit, _: str) -> None:
    await forget(visit.tables, host_of(visit.interaction).database, visit.caller.user_id)
    await visit.reply.panel(line(FORGOTTEN))


async def notifications(visit: Visit) -> Post:
    return screens.notifications(await _preferences(visit), visit.tables.now())


async def _games(visit: Visit, page: str) -> None:
    user_id = visit.caller.user_id
    found = await visit.tables.store.open_games_of(user_id)
    await visit.reply.panel(screens.games(found, user_id, int(page)))


async def _preferences(visit: Visit) -> Preferences:
    return await visit.tables.preferences.of_person(visit.caller.user_id)


async def _change(
    visit: Visit,
    *,
    where: str | None = None,
    quiet: str | None = None,
    zone: str | None = None,
    hands: bool | None = None,
) -> None:
    before = await _preferences(visit)
    person = Preferences(
        notify=Notify(where) if where else before.notify,
        quiet=before.quiet if quiet is None else times.quiet_hours(quiet),
        zone=times.zone(zone) if zone else before.zone,
        hands_by_dm=before.hands_by_dm if hands is None else hands,
    )
    if person.quiet and not person.zone:
        raise Refusal(Slip.ZONE_NEEDED)
    if person != before:
        await visit.tables.set_preferences(visit.caller.user_id, person)
    await visit.reply.panel(screens.notifications(person, visit.tables.now()))


async def _ask_quiet(visit: Visit, _: str) -> None:
    await visit.reply.ask(screens.quiet_form(await _preferences(visit)))


async def _set_quiet(visit: Visit, _: str) -> None:
    await _change(visit, quiet=visit.fields["quiet"], zone=visit.fields["zone"].strip())


COMMANDS: Commands = (games, notify, forgetme)
TAPS: Taps = {
    Verb.FORGET: _forget,
    Verb.GAMES: _games,
    Verb.NOTIFY: lambda visit, where: _change(visit, where=where),
    Verb.HANDS_BY_DM: lambda visit, wanted: _change(visit, hands=wanted == "1"),
    Verb.ASK_QUIET: _ask_quiet,
    Verb.SET_QUIET: _set_quiet,
}
