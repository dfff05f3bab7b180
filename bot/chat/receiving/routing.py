"""Routes a button, menu or form to the handler for the verb in its `custom_id`."""

from typing import Any, cast

import discord

from bot.chat.messages.controls import NO_GAME, Choice, Control
from bot.chat.receiving.context import Taps, answering


async def route_tap(interaction: discord.Interaction, taps: Taps) -> None:
    async with answering(interaction) as context:
        data = cast("dict[str, Any]", interaction.data)
        context.control = control = Control.parse(data["custom_id"])
        if control.game_id != NO_GAME:
            context.choice = Choice.decode(control.choice, (await context.game()).map.board)
        context.fields = _form_fields(data)
        given = next(iter([*context.fields.values(), *data.get("values", ())]), None)
        await taps[control.verb](context, given or control.argument)


def _form_fields(data: dict[str, Any]) -> dict[str, str]:
    inputs = (each.get("component") or each["components"][0] for each in data.get("components", ()))
    return {each["custom_id"]: str(each.get("value") or "") for each in inputs}
