"""Sentences about a game's options, for the lobby, the board and `/rules`."""

from bot.words import missions
from bot.words.constants import translate_constants
from bot.words.options import WORDS, option_line, round_count
from bot.words.plain import Names, joined, listing, percentage
from engine.cards import ONE_OF_EACH, THREE_ALIKE
from engine.goals import WINNING_PERCENT, share_needed
from engine.options import Goal, Options, Setup, Start
from engine.translation import N_, Message, _, ngettext
from engine.view import View

TEAM_LETTERS = "ABC"
FIXED_SETS: str = Message(
    lambda: _(
        "three foot pay {foot}, three horse pay {horse}, three cannon pay {cannon}, "
        "one of each {mixed}"
    ).format(mixed=ONE_OF_EACH, **{symbol.value: pay for symbol, pay in THREE_ALIKE.items()})
)
SETTINGS_HEADING = N_("### Settings\nThe lobby shows each change.")
FOG_PROMPT = N_("Fog hides the map from the channel. Tap **My board** to see and move.")
IN_THE_FOG = N_("in the fog")
CAPITAL_TO_COME = N_("Your capital will be the territory where you place the most armies.")
_GOALS = {
    Goal.WORLD: (
        N_("Take every territory to win."),
        N_("Take every territory as a team to win."),
        N_("Take every territory, or hold the most after round {round}, to win."),
        N_("Take every territory as a team, or hold the most after round {round}, to win."),
    ),
    Goal.SHARE: (
        N_("Hold {share} of the territories to win."),
        N_("Hold {share} of the territories as a team to win."),
        N_("Hold {share} of the territories, or hold the most after round {round}, to win."),
        N_(
            "Hold {share} of the territories as a team, or hold the most after round {round}, "
            "to win."
        ),
    ),
    Goal.CAPITALS: (
        N_("Hold every player's capital to win."),
        N_("Hold every player's capital as a team to win."),
        N_("Hold every player's capital, or hold the most land after round {round}, to win."),
        N_(
            "Hold every player's capital as a team, or hold the most land after round {round}, "
            "to win."
        ),
    ),
    Goal.MISSIONS: (
        N_("Complete your secret mission to win."),
        N_("Complete your team's secret mission to win."),
        N_("Complete your secret mission, or hold the most land after round {round}, to win."),
        N_(
            "Complete your team's secret mission, or hold the most land after round {round}, "
            "to win."
        ),
    ),
}
"""Alone, in teams, alone with a round limit, and in teams with one."""
_WORLD_WITH_NEUTRALS = (
    N_("Knock out every rival to win."),
    N_("Knock out every rival as a team to win."),
    N_("Knock out every rival, or hold the most land after round {round}, to win."),
    N_("Knock out every rival as a team, or hold the most land after round {round}, to win."),
)

# Released names. New code reads `WORDS`.
FOG, TEAMS, GOALS, FORTIFYING, SETS, ROUNDS = (
    WORDS[key].labels for key in ("fog", "teams", "goal", "fortify", "sets", "rounds")
)


def round_choices(chosen: int | None, map_limit: int | None) -> dict[int | None, str]:
    """Labels the round limits in the menu, including one that was typed in `/new`."""
    offered = {**WORDS["rounds"].labels, **({chosen: round_count(chosen)} if chosen else {})}
    return {
        # Translators: {limit} is such as "30 rounds" or "no round limit".
        rounds: _("{limit}, but this map ends after round {round}").format(
            limit=said, round=map_limit
        )
        if map_limit and (rounds is None or rounds > map_limit)
        else str(said)
        for rounds, said in sorted(offered.items(), key=lambda each: each[0] or 0)
    }


def goal(options: Options) -> str:
    spares_neutrals = options.goal is Goal.WORLD and options.start is Start.BALANCED
    forms = _WORLD_WITH_NEUTRALS if spares_neutrals else _GOALS[options.goal]
    said = forms[bool(options.teams) + 2 * bool(options.rounds)]
    return said.format(share=percentage(WINNING_PERCENT / 100), round=options.rounds)


def in_short(options: Options) -> list[str]:
    """The lobby's lines for the options that are not at their defaults."""
    lines = (option_line(options, key, words.in_lobby) for key, words in WORDS.items())
    picks_capital = options.goal is Goal.CAPITALS and options.setup is not Setup.QUICK
    return [*([str(CAPITAL_TO_COME)] if picks_capital else []), *filter(None, lines)]


def rules(options: Options) -> list[str]:
    """The lines in `/rules` for the options that are not at their defaults."""
    lines = (option_line(options, key, words.in_rules) for key, words in WORDS.items())
    return list(filter(None, lines))


def neutral_land(options: Options) -> str:
    """For whoever meets the map without having read the lobby."""
    if options.start is not Start.BALANCED:
        return ""
    return _("Grey land with armies on it is neutral. It never attacks, and can be conquered.")


def team(options: Options, seat: int) -> str:
    if not options.teams:
        return ""
    return _("Team {letter}").format(letter=TEAM_LETTERS[seat % options.teams.number])


def progress(view: View) -> str:
    """States the goal and the round limit. Empty for plain conquest with no limit."""
    last = view.options.rounds
    limit = (
        _("Whoever holds the most land after round {round} wins.").format(round=last)
        if last
        else ""
    )
    return f"{_towards_goal(view)} {limit}".strip()


def _towards_goal(view: View) -> str:
    if view.options.goal is Goal.MISSIONS:
        return missions.on_board(view)
    if view.options.goal is Goal.CAPITALS and view.in_setup:
        return joined("👑", _("Hold every player's capital to win."), str(CAPITAL_TO_COME))
    if view.options.goal is Goal.SHARE:
        teams = (view.team_of(seat) for seat in range(len(view.seats)) if view.knows_all_of(seat))
        held = {
            team(view.options, each[0]): view.held_by(each) for each in teams if view.options.teams
        }
        needed = share_needed(view)
        return joined(
            ngettext(
                "Holding {count} territory wins.", "Holding {count} territories wins.", needed
            ).format(count=needed),
            *(
                _("{team} has {number}.").format(team=name, number=so_far)
                for name, so_far in held.items()
            ),
        )
    capitals = listing(map(Names(view).territory, view.capitals))
    return _("👑 Holding {territories} wins.").format(territories=capitals) if capitals else ""


translate_constants(__name__)
