"""The demo's touch board: its port, and a link for whoever is being viewed."""

import socket

from bot.tables.tables import Tables

HOST = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        port: int = probe.getsockname()[1]
    return port


async def new_link(tables: Tables, channel_id: int, user_id: int) -> str:
    """Made at each tap, so that it has not expired and leads to the channel's latest game."""
    game = await tables.view_in(channel_id)
    secret = await tables.web_keys.issue(user_id, game.id if game else None, is_link=True)
    return f"{tables.web_url}#{secret}"
