"""Buttons, menus and panels that keep within Discord's limits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import discord
from discord import ButtonStyle, TextStyle, ui

from bot.chat.messages.controls import TYPE_IT, Control
from bot.chat.messages.light_views import Row
from bot.chat.messages.post import Item, Post, Upload
from bot.words import labels
from bot.words.plain import clip, fit

MENU_OPTIONS = 25
BUTTON_LABEL_LIMIT = 80
OPTION_TEXT_LIMIT = 100
PANEL_TEXT_LIMIT = 3600
"""Of a message's 4,000 characters; the rest is for headings and notes."""
TABLE_COLOUR = 0xC9A45C


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    hint: str = ""
    emoji: str | None = None
    chosen: bool = False


def text(*lines: str, limit: int = PANEL_TEXT_LIMIT) -> Item:
    return ui.TextDisplay(fit(lines, limit))


def button(
    label: str, control: Control, style: ButtonStyle = ButtonStyle.secondary, emoji: str = ""
) -> Item:
    return ui.Button(
        label=clip(label, BUTTON_LABEL_LIMIT),
        custom_id=control.custom_id,
        style=style,
        emoji=_emoji(emoji),
    )


@lru_cache(maxsize=128)
def _emoji(symbol: str | None) -> discord.PartialEmoji | None:
    return discord.PartialEmoji.from_str(symbol) if symbol else None


def row(*buttons: Item | None) -> list[Item]:
    """A row of the buttons that are not None, or no row: Discord refuses an empty one."""
    present = [each for each in buttons if each is not None]
    return [Row(present)] if present else []


def menu(placeholder: str, control: Control, options: Sequence[Option]) -> list[Item]:
    return menu_of(placeholder, control, [select_option(each) for each in options])


def select_option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(option.label, OPTION_TEXT_LIMIT),
        value=option.value,
        description=clip(option.hint, OPTION_TEXT_LIMIT) or None,
        emoji=_emoji(option.emoji),
        default=option.chosen,
    )


def menu_of(placeholder: str, control: Control, shown: list[discord.SelectOption]) -> list[Item]:
    """Like `menu`, for prebuilt options, which any number of menus can share."""
    select: Item = ui.Select(custom_id=control.custom_id, placeholder=placeholder, options=shown)
    return row(select) if shown else []


def paged(options: Sequence[Option], page: int, turn_to: Callable[[int], str]) -> list[Option]:
    """One page of options, ending in "More…". A chosen option's page overrides `page`."""
    if len(options) <= MENU_OPTIONS:
        return list(options)
    size = MENU_OPTIONS - 1
    pages = -(-len(options) // size)
    page = next((at // size for at, option in enumerate(options) if option.chosen), page % pages)
    following = (page + 1) % pages
    more = Option(labels.next_page(following + 1, pages), turn_to(following), emoji="➡️")
    return [*options[page * size : (page + 1) * size], more]


def numbers(least: int, most: int, label: Callable[[int], str]) -> list[Option]:
    """Every number if they fit a menu, else an even spread."""
    if most - least < MENU_OPTIONS:
        return [Option(label(each), str(each)) for each in range(least, most + 1)]
    steps = MENU_OPTIONS - 1
    spread = (least + (most - least) * step // steps for step in range(steps + 1))
    return [Option(label(each), str(each)) for each in spread]


def type_number(least: int, most: int, control: Control) -> Item | None:
    """A button for numbers that `numbers` omits. A menu option would stick on a cancelled form."""
    if most - least < MENU_OPTIONS:
        return None
    return button(labels.TYPE_NUMBER, replace(control, argument=TYPE_IT))


def number_form(control: Control) -> ui.Modal:
    return form(labels.PICK_ARMIES, control, field("armies", labels.ARMIES, most=12))


def field(
    name: str,
    label: str,
    help_text: str = "",
    example: str = "",
    value: str = "",
    *,
    style: TextStyle = TextStyle.short,
    most: int = OPTION_TEXT_LIMIT,
    needed: bool = True,
) -> Item:
    box: Item = ui.TextInput(
        custom_id=name,
        style=style,
        placeholder=example or None,
        default=clip(value, most) or None,
        required=needed,
        max_length=most,
    )
    return ui.Label(text=label, description=help_text or None, component=box)


def form(title: str, control: Control, *fields: Item) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=control.custom_id)
    for each in fields:
        modal.add_item(each)
    # The submitted form is routed by custom_id, like a tap, so it survives a restart.
    modal.stop()
    return modal


def panel(*items: Item, uploads: Sequence[Upload] = (), colour: int = TABLE_COLOUR) -> Post:
    return Post(items=[ui.Container(*items, accent_colour=colour)], uploads=uploads)


def unframed(*items: Item, uploads: Sequence[Upload], ping: int | None = None) -> Post:
    """A post without a panel, for maps: on a phone, padding takes an eighth of the width."""
    return Post(items=items, uploads=uploads, ping=ping)


def line(*lines: str) -> Post:
    """Text as a layout, which can replace a panel. A plain message cannot."""
    return Post(items=[text(*lines)])
