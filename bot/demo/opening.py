"""Creates the demo's server, users and first game."""

from dataclasses import dataclass

from simcord import ChannelHandle, Env, MemberActor

from bot.tables.model.game import Game
from bot.tables.model.table import Caller
from bot.tables.rules import lobby
from bot.tables.tables import Tables
from engine.options import Level, Options, Setup
from engine.setup import draw_seat_order
from maps import GameMap

VISITOR, FRIEND = "Ada", "Bob"
SEATS = 1 + lobby.SOLO_RIVALS

TOPIC = f"You are {VISITOR}. “Viewing as” switches to {FRIEND}. Type / for commands."
WELCOME = (
    "This is the real bot on a simulated Discord, and nothing here is kept. "
    f"You are **{VISITOR}**: play on the touch board, with the link at the top, or with the "
    "controls under the map. `/learn` teaches the game. "
    "Your cards arrive under **DMs**, at the top.\n"
)
ALONE = (
    f"To play two seats: `/abandon` this game, type `/new`, set **Viewing as** to {FRIEND} "
    f"and tap **Join**, then go back to {VISITOR} and tap **Start**."
)
TOGETHER = f"You are **{FRIEND}** too: set **Viewing as** to whoever is on turn."


@dataclass(frozen=True, slots=True)
class Room:
    channel: ChannelHandle
    people: tuple[MemberActor, MemberActor]


async def open_room(env: Env, seated: int) -> Room:
    guild = env.create_guild("Marchlands demo")
    channel = guild.create_text_channel("marchlands", topic=TOPIC)
    visitor, friend = (guild.add_member(env.create_user(name)) for name in (VISITOR, FRIEND))
    note = WELCOME + (ALONE if seated == 1 else TOGETHER)
    await guild.create_webhook(channel, "Demo").send(note)
    return Room(channel, (visitor, friend))


async def start_game(tables: Tables, room: Room, game_map: GameMap, seated: int) -> None:
    """Starts a game with `seated` of the room's people first in turn order, then CPUs."""
    host, *guests = (Caller(each.id, each.name, request_id=0) for each in room.people[:seated])
    game = await tables.open(
        host,
        guild_id=room.people[0].guild.id,
        channel_id=room.channel.id,
        game_map=game_map,
        options=Options(game_map.default_rules, Setup.QUICK),
    )
    async with tables.changing(game.id) as change:
        for guest in guests:
            lobby.join(change, guest)
        for _ in range(SEATS - seated):
            lobby.add_cpu(change, host, Level.NORMAL)
        lobby.start(change, host, seed=_seed_keeping_order(change.game, seated))


def _seed_keeping_order(game: Game, seats: int) -> str:
    entrants = game.table.entrants
    while True:
        seed = lobby.new_seed()
        if draw_seat_order(entrants, seed)[:seats] == entrants[:seats]:
            return seed
