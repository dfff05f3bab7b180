"""A cup as JSON for other programs. People appear by name and seed, never by id."""

from typing import Any

from bot.cups.model import Cup, Format, Match, Stage
from bot.cups.standings import standings

FORMAT = 1


def to_json(cup: Cup) -> dict[str, Any]:
    called = [each for each in cup.matches if each.is_called]
    has_table = cup.rules.format is not Format.KNOCKOUT and cup.stage is not Stage.SIGN_UP
    return {
        "version": FORMAT,
        "name": cup.name,
        "format": cup.rules.format.value,
        "table": cup.rules.seats,
        "map": cup.map_name,
        "options": cup.rules.options.to_json(),
        "status": cup.stage.value,
        "players": [{"name": each.name, "left": each.has_left} for each in cup.players],
        "winner": _name(cup, cup.winner),
        "games": [_game(cup, each) for each in called if len(each.players) > 1],
        "byes": [
            {"round": each.round, "player": _name(cup, each.players[0])}
            for each in called
            if each.is_bye
        ],
        "standings": [
            {
                "name": _name(cup, each.seed),
                "seed": each.seed + 1,
                "points": each.points,
                "tie_breaks": list(each.tie_breaks),
            }
            for each in (standings(cup) if has_table else ())
        ],
    }


def _game(cup: Cup, match: Match) -> dict[str, Any]:
    result = match.result
    return {
        "round": match.round,
        "players": [_name(cup, seed) for seed in match.players],
        "seeds": [seed + 1 for seed in match.players],
        "winner": _name(cup, result.winner) if result else None,
        "outcome": result.outcome.value if result else None,
        "advances": _name(cup, match.advances) if cup.rules.format is Format.KNOCKOUT else None,
        "restarts": match.attempt,
    }


def _name(cup: Cup, seed: int | None) -> str | None:
    return None if seed is None else cup.players[seed].name
