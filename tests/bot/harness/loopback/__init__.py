"""A stand-in for Discord on loopback, for the real process to connect to.

async with StandIn() as discord:
    channel = discord.add_channel(discord.add_guild())
    process = await discord.start_bot(folder, DISCORD_TOKEN=TOKEN)
    await discord.connected()
    party = Party(discord, channel, [discord.add_user()], Random(1))
    await party.open_game(cpus=2)
    move = await party.play()
"""

from tests.bot.harness.loopback.faults import Fault
from tests.bot.harness.loopback.players import Board, Party, boards_in
from tests.bot.harness.loopback.server import StandIn
from tests.bot.harness.loopback.world import TOKEN

__all__ = ["TOKEN", "Board", "Fault", "Party", "StandIn", "boards_in"]
