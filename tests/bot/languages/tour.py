"""Plays games and opens their screens without reading a word, so that any language can be shown."""

from random import Random

from bot.chat.messages.controls import Control, Verb
from engine.cpu import choose
from engine.options import Level
from tests.bot.harness.limits import walk
from tests.bot.harness.players import Typist
from tests.bot.languages.speakers import set_discord_language

TEXT_KEYS = ("content", "label", "placeholder", "description", "title", "name")


def texts_of(request):
    """All that a request puts before people's eyes."""
    if request.method == "PUT":
        return []
    message = request.message
    parts = [message, *walk(message.get("components", ()))]
    inner = ("options", "items", "choices")
    parts += [each for part in parts for key in inner for each in part.get(key, ())]
    return [part[key] for part in parts for key in TEXT_KEYS if part.get(key)]


async def tap(club, person, verb, on=None):
    on = on or club.board
    ids = [each for each in on.buttons.items() if each[1] and Control.parse(each[1]).verb is verb]
    return await club.tap(person, ids[0][0], on)


async def pick_each(club, person, verb, on=None, passed_over=()):
    on = on or club.board
    for placeholder, menu in on.menus.items():
        if Control.parse(menu["custom_id"]).verb is verb:
            for option in menu["options"]:
                if option["value"] not in passed_over:
                    await club.select(person, on, placeholder, option)
                    await club.wait(2)


async def type_each(club, person, *commands):
    for command in commands:
        name, options = command if isinstance(command, tuple) else (command, {})
        await club.type(person, name, **options)
        await club.wait(2)


def _speak(club, language):
    set_discord_language(club, language, *club.people)


async def longest_screens(club, language):
    """Six seats on the largest map, with the options that add the most words."""
    _speak(club, language)
    options = {"map": "grand-world", "teams": "2v2v2", "goal": "capitals", "rounds": 20}
    await club.type(club.ada, "new", cpus=4, setup="quick", **options)
    await tap(club, club.ada, Verb.SETTINGS)
    await tap(club, club.bob, Verb.JOIN)
    await tap(club, club.ada, Verb.START)
    await club.let_cpus_play()
    person = await club.on_turn()
    await tap(club, person, Verb.REGIONS)
    await type_each(club, person, "turn", "help", "rules", "cards", "dice", "team", "away")
    await tap(club, person, Verb.ASK_QUIET, await club.type(person, "notify"))


async def whole_game(club, language, rounds=2, **options):
    """Two people and a CPU, from the lobby to the rematch, with every panel on the way."""
    _speak(club, language)
    ada, bob, rng, typist = club.ada, club.bob, Random(1), Typist(club)
    options = {"map": "duel", "setup": "claim", "hints": True, **options}
    await club.type(ada, "new", cpus=1, rounds=rounds, **options)
    await tap(club, ada, Verb.SETTINGS)
    await tap(club, bob, Verb.JOIN)
    await type_each(club, bob, "join", "start", ("notify", {"where": "both"}))
    await club.type(ada, "start")
    has_looked = False
    while (game := await club.game()).is_open:
        if game.cpu_due_at is not None:
            await club.wait(60)
            continue
        person = await club.on_turn()
        view = game.view(person.id)
        if view.in_setup:
            await club.type(person, "turn")
            await tap(club, person, Verb.DELEGATE)
            continue
        if not has_looked:
            has_looked = True
            await _look_around(club, person, bob if person is ada else ada)
        await typist.make(person, view, choose(view, Level.HARD, rng))
    await type_each(club, ada, "dice", "stats", "leaderboard", "season", "export")
    await tap(club, ada, Verb.STEP, await club.type(ada, "replay"))
    await tap(club, bob, Verb.FORGET, await club.type(bob, "forgetme"))
    await type_each(club, ada, "map", "log", "stats")
    await tap(club, ada, Verb.REMATCH)


async def _look_around(club, person, other):
    await pick_each(club, person, Verb.MENU)
    await tap(club, person, Verb.CLOSE_UP)
    await type_each(club, person, "turn", "cards", "games", "maps", "lobbies", "done", "trade")
    await type_each(club, other, "done", "forgetme", "resign", "takeover", "pause", "board")
    await type_each(club, person, ("odds", {"attackers": 9, "defenders": 4}))
    await type_each(club, person, ("turn", {"orders": "7"}), ("place", {"territory": "77"}))
    await club.wait(20 * 3600)


async def club_life(club, language):
    """An admin's commands, a challenge, a cup, and the start of a guided game."""
    admin = club.member("Eve", manage_guild=True, manage_channels=True)
    _speak(club, language)
    await type_each(club, admin, "config", ("config", {"language": "77"}))
    await club.type(club.ada, "challenge", opponent=club.bob, map="duel", thread=True)
    await club.type(admin, "cup new", name="1", map="duel")
    for person in (club.ada, club.bob, club.sam):
        await club.type(person, "cup join")
    await type_each(club, admin, "cup start", "cup show")
    await club.type(admin, "learn", channel=(lesson := club.thread("1")))
    await club.type(admin, "hint", channel=lesson)
    await club.pass_turn(admin, lesson)
    await type_each(club, club.ada, "away", "back", "games")
