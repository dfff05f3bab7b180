"""Sentences about a game's options, for the lobby, the board and `/rules`."""

from bot.words.options import WORDS, option_line
from bot.words.plain import Names, count, listing
from engine.cards import ONE_OF_EACH, THREE_ALIKE
from engine.goals import WINNING_PERCENT, share_needed
from engine.options import Goal, Options, Setup
from engine.view import View

TEAM_LETTERS = "ABC"
FIXED_SETS = (
    ", ".join(f"three {symbol} pay {value}" for symbol, value in THREE_ALIKE.items())
    + f", one of each {ONE_OF_EACH}"
)
SETTINGS_HEADING = "### Settings\nThe lobby shows each change."
FOG_PROMPT = "Fog hides the map from the channel. Tap **My board** to see and move."
IN_THE_FOG = "in the fog"
CAPITAL_TO_COME = "Your capital will be the territory where you place the most armies."

# Released names. New code reads `WORDS`.
FOG, TEAMS, GOALS, FORTIFYING, SETS, ROUNDS = (
    WORDS[key].labels for key in ("fog", "teams", "goal", "fortify", "sets", "rounds")
)


def round_choices(chosen: int | None, map_limit: int | None) -> dict[int | None, str]:
    """Labels the round limits in the menu, including one that was typed in `/new`."""
    offered = {**WORDS["rounds"].labels, **({chosen: count(chosen, "round")} if chosen else {})}
    return {
        rounds: f"{said}, but this map ends after round {map_limit}"
        if map_limit and (rounds is None or rounds > map_limit)
        else said
        for rounds, said in sorted(offered.items(), key=lambda each: each[0] or 0)
    }


def goal(options: Options) -> str:
    what = {
        Goal.WORLD: "Take every territory",
        Goal.SHARE: f"Hold {WINNING_PERCENT}% of the territories",
        Goal.CAPITALS: "Hold every player's capital",
    }[options.goal]
    most = "the most land" if options.goal is Goal.CAPITALS else "the most"
    limit = f", or hold {most} after round {options.rounds}," if options.rounds else ""
    return f"{what} as a team{limit} to win." if options.teams else f"{what}{limit} to win."


def in_short(options: Options) -> list[str]:
    """The lobby's lines for the options that are not at their defaults."""
    lines = (option_line(options, key, words.in_lobby) for key, words in WORDS.items())
    picks_capital = options.goal is Goal.CAPITALS and options.setup is not Setup.QUICK
    return [*([CAPITAL_TO_COME] if picks_capital else []), *filter(None, lines)]


def rules(options: Options) -> list[str]:
    """The lines in `/rules` for the options that are not at their defaults."""
    lines = (option_line(options, key, words.in_rules) for key, words in WORDS.items())
    return list(filter(None, lines))


def team(options: Options, seat: int) -> str:
    return f"Team {TEAM_LETTERS[seat % options.teams.number]}" if options.teams else ""


def progress(view: View) -> str:
    """States the goal and the round limit. Empty for plain conquest with no limit."""
    last = view.options.rounds
    limit = f"Whoever holds the most land after round {last} wins." if last else ""
    return f"{_towards_goal(view)} {limit}".strip()


def _towards_goal(view: View) -> str:
    if view.options.goal is Goal.CAPITALS and view.in_setup:
        return f"👑 Hold every player's capital to win. {CAPITAL_TO_COME}"
    if view.options.goal is Goal.SHARE:
        teams = (view.team_of(seat) for seat in range(len(view.seats)) if view.knows_all_of(seat))
        held = {
            team(view.options, each[0]): view.held_by(each) for each in teams if view.options.teams
        }
        so_far = "".join(f" {name} has {number}." for name, number in held.items())
        return f"Holding {share_needed(view)} territories wins.{so_far}"
    capitals = listing(map(Names(view).territory, view.capitals))
    return f"👑 Holding {capitals} wins." if capitals else ""
