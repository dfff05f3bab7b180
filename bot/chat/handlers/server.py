"""Commands for a server's admins: `/config`, `/addmap` and `/removemap`."""

import discord
from discord import Interaction, app_commands

from bot.chat.messages.post import Post, Upload
from bot.chat.messages.widgets import panel, text, unframed
from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, answering
from bot.chat.screens.map_panels import map_picture
from bot.chat.sending.reply import UNREACHABLE
from bot.parsing import language_choice, map_choice, times
from bot.words import commands, own_maps
from bot.words.input_reasons import InputReason
from bot.words.options import WORDS
from bot.words.personal import config_lines
from engine.options import Start
from engine.refusal import Refusal
from maps import MapError, check_upload_size
from maps.translated import translated

for_admins = app_commands.default_permissions(manage_guild=True)


def managed_server(interaction: Interaction) -> int:
    """Returns the server's id if the caller has Manage Server.

    Discord's own check is not enough, because a server can override who may use a command.
    """
    if interaction.guild_id is None:
        raise Refusal(InputReason.NOT_IN_SERVER)
    if not interaction.permissions.manage_guild:
        raise Refusal(InputReason.ADMIN_ONLY)
    return interaction.guild_id


@app_commands.command(description=commands.CONFIG)
@for_admins
@app_commands.rename(map_name="map")
@app_commands.describe(
    map_name=commands.DEFAULT_MAP,
    turn_time=commands.DEFAULT_TIME,
    threads=commands.DEFAULT_THREADS,
    start=commands.DEFAULT_START,
    language=commands.DEFAULT_LANGUAGE,
)
@app_commands.choices(start=autocomplete.fixed(WORDS["start"].labels))
@app_commands.autocomplete(
    map_name=autocomplete.maps,
    turn_time=autocomplete.turn_times,
    language=autocomplete.language_names,
)
async def config(
    interaction: Interaction,
    map_name: str | None = None,
    turn_time: str | None = None,
    threads: bool | None = None,
    start: str | None = None,
    language: str | None = None,
) -> None:
    async with answering(interaction) as context:
        guild_id, tables = managed_server(interaction), context.tables
        defaults = await tables.preferences.of_server(guild_id)
        game_map = await map_choice.chosen(tables.server_maps, guild_id, map_name, defaults.map_id)
        if map_name is not None:
            defaults.map_id = game_map.id
        if turn_time is not None:
            defaults.turn_seconds = times.turn_time(turn_time)
        if threads is not None:
            defaults.threads = threads
        if start is not None:
            defaults.start = Start(start)
        if language is not None:
            defaults.language = language_choice.chosen(language)
        await tables.preferences.save_server(guild_id, defaults)
        await context.reply.privately(
            panel(text(*config_lines(defaults, translated(game_map).name)))
        )


@app_commands.command(description=commands.ADD_MAP)
@for_admins
@app_commands.describe(
    file=commands.MAP_FILE, picture=commands.MAP_PICTURE, second_picture=commands.SECOND_PICTURE
)
async def addmap(
    interaction: Interaction,
    file: discord.Attachment,
    picture: discord.Attachment | None = None,
    second_picture: discord.Attachment | None = None,
) -> None:
    async with answering(interaction) as context:
        guild_id, server_maps = managed_server(interaction), context.tables.server_maps
        attached = [each for each in (file, picture, second_picture) if each]
        try:
            check_upload_size(file.filename, sum(each.size for each in attached))
            game_map = await server_maps.read(guild_id, [await _fetch(each) for each in attached])
        except MapError as error:
            raise Refusal(InputReason.BAD_MAP, cause=str(error)) from error
        # Drawn first, so that a map which cannot be drawn is never stored.
        preview = await map_picture(game_map)
        replaced = await server_maps.add(guild_id, game_map)
        await context.reply.privately(
            unframed(
                text(*own_maps.added(game_map, replaced=replaced)),
                preview.gallery(),
                text(*own_maps.warnings(game_map)),
                uploads=[preview],
            )
        )
        if len(game_map.warnings) > own_maps.WARNINGS_SHOWN:
            listed = Upload("warnings.txt", "\n".join(game_map.warnings).encode())
            await context.reply.privately(Post(own_maps.ALL_WARNINGS, uploads=[listed]))


async def _fetch(attachment: discord.Attachment) -> tuple[str, bytes]:
    try:
        return attachment.filename, await attachment.read()
    except UNREACHABLE as error:
        raise Refusal(InputReason.NOT_FETCHED, typed=attachment.filename) from error


@app_commands.command(description=commands.REMOVE_MAP)
@for_admins
@app_commands.rename(map_name="map")
@app_commands.describe(map_name=commands.MAP_TO_REMOVE)
@app_commands.autocomplete(map_name=autocomplete.own_maps)
async def removemap(interaction: Interaction, map_name: str) -> None:
    async with answering(interaction) as context:
        guild_id, server_maps = managed_server(interaction), context.tables.server_maps
        entry = await map_choice.own(server_maps, guild_id, map_name)
        await server_maps.remove(guild_id, entry.id)
        await context.reply.privately(Post(own_maps.removed(entry.name)))


COMMANDS: Commands = (config, addmap, removemap)
