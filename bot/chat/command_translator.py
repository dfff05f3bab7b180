"""Gives Discord the commands' names, descriptions, options and choices in every language."""

from collections.abc import Iterable, Iterator
from typing import Any

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.words import languages
from engine.translation import Message, _, pgettext

COMMAND, OPTION = "command name", "option name"
_CONTEXTS = {
    Location.command_name: COMMAND,
    Location.group_name: COMMAND,
}
_OWN_MEANING = {("concede", "to")}
"""Options that share an English name with another command's, and mean something else."""


def _context_of(option: app_commands.Parameter) -> str:
    command = option.command.qualified_name
    return f"{OPTION} in /{command}" if (command, option.display_name) in _OWN_MEANING else OPTION


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language, english = languages.for_locale(locale.value), string.message
        if language == languages.DEFAULT:
            return None
        with languages.speaking(language):
            if context.location is Location.parameter_name:
                said = pgettext(_context_of(context.data), english)
            elif kind := _CONTEXTS.get(context.location):
                said = pgettext(kind, english)
            else:
                # discord.py makes a plain `str` of some messages.
                said = str(english) if isinstance(english, Message) else _(english)
        return None if said == english else said


def names_in(
    commands: Iterable[app_commands.Command[Any, ..., Any] | app_commands.Group],
) -> Iterator[tuple[str, str, str]]:
    """The context and the text of each name, and the command in which it stands."""
    for command in commands:
        yield COMMAND, command.name, f"/{command.qualified_name}: {command.description}"
        if isinstance(command, app_commands.Group):
            yield from names_in(command.commands)
        else:
            for each in command.parameters:
                usage = f"/{command.qualified_name}: {each.description}"
                yield _context_of(each), each.display_name, usage
