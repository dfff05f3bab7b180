"""A game's options: as choices, in the lobby and in its rules."""

from bot.chat.words.plain import Names, listing
from engine.cards import ONE_OF_EACH, THREE_ALIKE
from engine.goals import WINNING_PERCENT, share_needed
from engine.options import Fortifying, Goal, Options, Sets, Teams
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
    return list(filter(None, chosen))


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
    """How far there is to go, where the map does not show it."""
    if view.options.goal is Goal.SHARE:
        teams = (view.team_of(seat) for seat in range(len(view.seats)) if view.knows_all_of(seat))
        held = {
            team(view.options, each[0]): view.held_by(each) for each in teams if view.options.teams
        }
        so_far = "".join(f" {name} has {number}." for name, number in held.items())
        return f"{share_needed(view)} territories win.{so_far}"
    capitals = listing(map(Names(view).territory, view.capitals))
    return f"👑 Holding {capitals} wins." if capitals else ""
