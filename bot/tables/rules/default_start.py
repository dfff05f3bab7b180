"""Picks the start for a lobby whose host has not: balanced, if people are to play each other."""

from dataclasses import replace

from bot.tables.model.game import Game
from bot.tables.model.table import Status
from bot.tables.rules import lobby
from engine.options import Start


def follow_seats(game: Game) -> None:
    table = game.table
    if game.status is not Status.LOBBY or table.start_chosen:
        return
    sides = {
        lobby.team_at(game, place) if table.options.teams else place
        for place, each in enumerate(table.entrants)
        if each.cpu is None
    }
    table.options = replace(table.options, start=Start.BALANCED if len(sides) > 1 else Start.PLAIN)
