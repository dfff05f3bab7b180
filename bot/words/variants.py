"""A game's options: as choices, in the lobby and in its rules."""

from bot.words.plain import Names, count, listing
from engine.cards import ONE_OF_EACH, THREE_ALIKE
from engine.goals import WINNING_PERCENT, share_needed
from engine.options import Fortifying, Goal, Options, Sets, Setup, Teams
from engine.view import View

TEAM_LETTERS = "ABC"
FOG = {False: "no fog", True: "fog: see only your own land and its borders"}
TEAMS = {
    None: "no teams",
    Teams.TWO_OF_TWO: "2v2: two teams of two",
    Teams.TWO_OF_THREE: "3v3: two teams of three",
    Teams.THREE_OF_TWO: "2v2v2: three teams of two",
}
GOALS = {
    Goal.WORLD: "world: take every territory",
    Goal.SHARE: f"share: hold {WINNING_PERCENT}% of the territories",
    Goal.CAPITALS: "capitals: hold every player's capital",
}
FORTIFYING = {
    Fortifying.CHAIN: "chain: fortify through your own land",
    Fortifying.ADJACENT: "adjacent: fortify only to a neighbour",
}
SETS = {
    Sets.RISING: "rising: each set of cards pays more",
    Sets.FIXED: "fixed: a set pays by its symbols",
    Sets.NONE: "none: no cards",
}
ROUNDS = {None: "no round limit"} | {each: f"{each} rounds" for each in (5, 10, 15, 20, 30, 50)}
FIXED_SETS = (
    ", ".join(f"three {symbol} pay {value}" for symbol, value in THREE_ALIKE.items())
    + f", one of each {ONE_OF_EACH}"
)
SETTINGS_HEADING = "### Settings\nThe lobby shows each change."
FOG_PROMPT = "Fog hides the map from the channel. Tap **My board** to see and move."
IN_THE_FOG = "in the fog"
CAPITAL_TO_COME = "Your capital will be the territory where you place the most armies."


def round_choices(chosen: int | None, map_limit: int | None) -> dict[int | None, str]:
    """The usual ones, and any other that was typed in `/new`."""
    offered = ROUNDS | ({chosen: count(chosen, "round")} if chosen else {})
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
    limit = f", or hold the most after round {options.rounds}," if options.rounds else ""
    return f"{what}{' as a team' * bool(options.teams)}{limit} to win."


def in_short(options: Options) -> list[str]:
    """Those that differ from the usual game, and that the goal does not tell."""
    chosen = (
        "Fog: you see only your own land and its borders." * options.fog,
        "Fortify only to a neighbour." * (options.fortify is Fortifying.ADJACENT),
        "A set of cards pays by its symbols." * (options.sets is Sets.FIXED),
        "No cards." * (options.sets is Sets.NONE),
    )
    picks_capital = options.goal is Goal.CAPITALS and options.setup is not Setup.QUICK
    return [*([CAPITAL_TO_COME] if picks_capital else []), *filter(None, chosen)]


def rules(options: Options) -> list[str]:
    told = (
        (
            options.fog,
            "**Fog.** You see owners and armies only on your side's territories and those that "
            "border them. The channel sees none until the end.",
        ),
        (
            options.teams,
            f"**Teams: {options.teams}.** Teammates win together and cannot attack each other. "
            "They can place on, and fortify to and through, each other's land. A region pays only "
            "if one player holds all of it.",
        ),
        (
            options.goal is Goal.CAPITALS,
            "**Capitals** wear a crown on the map. Each is the territory on which a player had "
            "the most armies as the setup ended. Losing yours does not put you out.",
        ),
        (
            options.rounds,
            f"**Round {options.rounds} is the last.** Then the most territories win, and after "
            "that the most armies.",
        ),
    )
    return [line for applies, line in told if applies]


def team(options: Options, seat: int) -> str:
    return f"Team {TEAM_LETTERS[seat % options.teams.number]}" if options.teams else ""


def progress(view: View) -> str:
    """What wins and how far there is to go, where the map does not show it."""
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
