"""A cup's live message, its notices, and the panels that its buttons open."""

import asyncio
import json
from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.chat.messages.controls import NO_GAME, Control, Verb
from bot.chat.messages.post import Item, Post, Upload
from bot.chat.messages.widgets import button, panel, row, text, unframed
from bot.cups import export
from bot.cups.model import Cup, Format, Match, News, Notice, Stage
from bot.cups.standings import standings
from bot.words import cup_commands, labels
from bot.words import cups as words
from bot.words.plain import person
from render.pictures.cup import Branch, CupScene, draw_bracket, draw_cup_table, legible

OWN_GAMES_LIMIT, STATUS_LIMIT = 2400, 1200
LIST_LIMIT = 700


def control(verb: Verb, cup: Cup, *more: int) -> Control:
    return Control(verb, NO_GAME, argument=":".join(map(str, (cup.id, *more))))


async def live(cup: Cup, *notes: str) -> Post:
    """`notes` are for one person's private copy."""
    extra = [text(*notes, limit=OWN_GAMES_LIMIT)] if notes else []
    if not cup.matches:
        lines = words.sign_up(cup) if cup.is_open else words.status(cup)
        return panel(text(words.heading(cup), *lines), *extra, *_buttons(cup))
    shown = await asyncio.to_thread(picture, cup)
    return unframed(
        text(words.heading(cup)),
        shown.gallery(),
        text(*words.status(cup), limit=STATUS_LIMIT),
        *extra,
        *_buttons(cup),
        uploads=[shown],
    )


def listed(cups: Sequence[Cup]) -> list[Item]:
    return [text(*words.listed(cups), limit=LIST_LIMIT)] if cups else []


def is_live(message: discord.Message, cup: Cup) -> bool:
    wanted, parts = control(Verb.CUP_RULES, cup).custom_id, list(message.components)
    while parts:
        part = parts.pop()
        if getattr(part, "custom_id", None) == wanted:
            return True
        parts += getattr(part, "children", ())
    return False


def notice(cup: Cup, due: Notice) -> Post | None:
    """None if it is out of date."""
    said, about = words.notice(cup, due), due.about
    if due.news is News.WON and cup.winner is not None:
        about = cup.players[cup.winner]
    is_pinged = due.news in (News.WON, News.DROPPED, News.VANISHED, News.HELD_UP)
    return Post(said, ping=about.user_id if about and is_pinged else None) if said else None


def confirmation(question: str, label: str, yes: Control) -> Post:
    no = button(cup_commands.KEEP_CUP, Control(Verb.DISMISS, NO_GAME))
    return panel(text(question), *row(button(label, yes, ButtonStyle.danger), no))


def export_file(cup: Cup) -> Upload:
    data = json.dumps(export.to_json(cup), ensure_ascii=False, indent=1).encode()
    return Upload(f"marchlands-cup-{cup.id}.json", data)


def picture(cup: Cup) -> Upload:
    playing = (seed for each in cup.live_matches() if each.game_id for seed in cup.contenders(each))
    names = [legible(person(each.name), each.username, at) for at, each in enumerate(cup.players)]
    scene = CupScene(
        title=cup.name,
        caption=words.caption(cup, names),
        names=names,
        out=frozenset(filter(cup.is_out, range(len(cup.players)))),
        playing=frozenset(playing),
        winner=cup.winner,
    )
    if cup.rules.format is Format.KNOCKOUT:
        rounds = [words.stage(cup, each) for each in {m.round: m for m in cup.matches}.values()]
        drawn = draw_bracket(scene, _branch(cup, cup.matches[-1]), rounds)
    else:
        rows = [(each.seed, (each.points, *each.tie_breaks)) for each in standings(cup)]
        drawn = draw_cup_table(scene, rows, words.table_heads(cup))
    return Upload("cup.png", drawn, words.alt_text(cup))


def _branch(cup: Cup, match: Match) -> Branch:
    if len(match.players) == 1 and not match.feeders:
        return Branch(match.players[0])
    feeders = [_branch(cup, cup.matches[each]) for each in match.feeders]
    is_live = cup.is_open and match.is_live and match.game_id is not None
    return Branch(
        match.advances, match.round, tuple(feeders or map(Branch, match.players)), is_live
    )


def _buttons(cup: Cup) -> list[Item]:
    rules = button(cup_commands.HOW_IT_WORKS, control(Verb.CUP_RULES, cup))
    if cup.stage is not Stage.SIGN_UP:
        mine = button(cup_commands.MY_GAMES, control(Verb.CUP_GAMES, cup), ButtonStyle.primary)
        return row(mine if cup.matches else None, rules)
    return row(
        button(labels.JOIN, control(Verb.CUP_JOIN, cup), ButtonStyle.primary),
        button(labels.LEAVE, control(Verb.CUP_LEAVE, cup)),
        button(labels.START, control(Verb.CUP_START, cup), ButtonStyle.success),
        rules,
    )
