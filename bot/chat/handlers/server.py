"""What a server's admins decide for all of its games."""

from discord import Interaction, app_commands

from bot.chat import autocomplete, lookup, times
from bot.chat.screens.widgets import panel, text
from bot.chat.slips import Slip
from bot.chat.visit import Commands, attend
from bot.chat.words import commands
from bot.chat.words.personal import config_lines
from engine.refusal import Refusal
from maps import DEFAULT_MAP, load_builtin


def managed_server(interaction: Interaction) -> int:
    """Checked here too, because a server can show a command to whomever it likes."""
    if interaction.guild_id is None:
        raise Refusal(Slip.NOT_IN_SERVER)
    if not interaction.permissions.manage_guild:
        raise Refusal(Slip.ADMIN_ONLY)
    return interaction.guild_id


@app_commands.command(description=commands.CONFIG)
@app_commands.default_permissions(manage_guild=True)
@app_commands.rename(map_name="map")
@app_commands.describe(
    map_name=commands.DEFAULT_MAP, turn_time=commands.DEFAULT_TIME, threads=commands.DEFAULT_THREADS
)
@app_commands.autocomplete(map_name=autocomplete.maps, turn_time=autocomplete.turn_times)
async def config(
    interaction: Interaction,
    map_name: str | None = None,
    turn_time: str | None = None,
    threads: bool | None = None,
) -> None:
    async with attend(interaction) as visit:
        guild_id, store = managed_server(interaction), visit.tables.preferences
        defaults = await store.of_server(guild_id)
        if map_name is not None:
            defaults.map_id = lookup.map_id(map_name)
        if turn_time is not None:
            defaults.turn_seconds = times.turn_time(turn_time)
        if threads is not None:
            defaults.threads = threads
        await store.save_server(guild_id, defaults)
        game_map = load_builtin(defaults.map_id or DEFAULT_MAP)
        await visit.reply.privately(panel(text(*config_lines(defaults, game_map.name))))


COMMANDS: Commands = (config,)
