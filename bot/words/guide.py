"""Help and rules."""

from bot.tables.view import TableView
from bot.words import clocks, variants
from bot.words.cards import WHAT_A_SET_IS
from bot.words.plain import escape, listing
from bot.words.table import SETUPS
from engine.cards import FULL_HAND
from engine.options import PRESETS, Fortifying, Options, Preset, Sets
from engine.position import MIN_INCOME, TERRITORIES_PER_ARMY

REGIONS_NAMED = 24
HELP = """\
### How to play Marchlands
Take every territory on the map. `/new` opens a game in this channel, for friends, CPUs or both. \
The buttons under the map always show what you can do.

**1. Reinforce.** You get new armies. Put them on your territories, best beside an enemy.
**2. Attack**, as often as you like. The menu shows your chance of winning each battle. \
**Roll** throws the dice once; **Blitz** rolls until it is decided.
**3. Fortify**, if you like: move armies once between your own territories. Or just **End turn**.

**Regions** pay extra armies every turn while you hold all of one.
**Cards:** take a territory and you draw one that turn. Three that make a set buy more armies.

On the map, a number is the armies there; its colour and shape tell whose they are. \
Dashed lines are sea lanes, and count as borders. Under the map, each player has their \
total armies and a bar for their share of the land. **Play close up** shows full names.

**Rather type?** `/place` `/trade` `/attack` `/blitz` `/occupy` `/fortify` `/done` `/undo`
**In one line**, even ahead of your turn: `/turn place all ohio; blitz indiana; done`
**Look:** `/map` `/cards` `/log` `/rules` `/maps` `/export` `/odds` `/hint`
**Over days:** `/games` `/notify` `/away` `/back` `/pause` `/takeover`
**Looking back:** `/replay` `/dice` `/stats` `/leaderboard`
**Stop:** `/resign` `/concede` `/abandon`"""

_BASICS = f"""\
**Armies.** Each turn you get one for every {TERRITORIES_PER_ARMY} territories, at least \
{MIN_INCOME}, plus the bonus of each region that you hold whole. Place them all before you attack.
**Battles.** Attack a neighbour from a territory with 2 or more armies. You roll up to 3 dice \
(one army stays home), the defender up to 2. Highest dice are compared in pairs, each pair costs \
its loser one army, and ties go to the defender.
**Moving in.** When the territory falls, move in at least as many armies as you last rolled dice."""
_FORTIFYING = {
    Fortifying.CHAIN: "along a chain of your own territories",
    Fortifying.ADJACENT: "to a territory of yours that borders it",
}
_CARDS = f"""\
**Cards.** Draw one after a turn in which you took a territory. {WHAT_A_SET_IS} Trade while you \
reinforce; with {FULL_HAND} cards you must. Knock someone out and their cards are yours."""


def _rules(options: Options) -> list[str]:
    return [
        _BASICS,
        f"**Fortifying.** One move {_FORTIFYING[options.fortify]}. It ends your turn.",
        "**Cards.** This game has none." if options.sets is Sets.NONE else _CARDS,
        "**Undo** takes back placements and a move-in, but never a roll or a trade.",
    ]


def _sets(preset: Preset, sets: Sets = Sets.RISING) -> str:
    if sets is Sets.NONE:
        return "that sets only the starting armies."
    rising = ", ".join(map(str, preset.first_sets))
    pay = (
        f"{variants.FIXED_SETS}, and a wild counts as what pays most"
        if sets is Sets.FIXED
        else f"sets pay {rising}, then {preset.later_set_step} more each time, whoever trades"
    )
    return (
        f"{pay}. A traded card that shows a territory of yours puts "
        f"{preset.territory_bonus} more armies there."
    )


def general_rules() -> list[str]:
    presets = [f"With **{name}** rules, {_sets(preset)}" for name, preset in PRESETS.items()]
    return ["### Rules\nTake every territory to win.", *_rules(Options()), "", *presets]


def rules_of(game: TableView) -> list[str]:
    options = game.table.options.limited_to(game.map.round_limit)
    regions = (f"{escape(each.name)} +{each.bonus}" for each in game.map.board.regions.values())
    lines = [
        f"### Rules of this game\n{escape(game.map.name)}. {variants.goal(options)}",
        *_rules(options),
        *variants.rules(options),
        "",
        f"**Rules: {options.rules}.** Here {_sets(options.preset, options.sets)}",
        f"**Setup: {options.setup}.** At the start, {SETUPS[options.setup]}.",
        clocks.rules(game.table),
        f"**Regions.** {listing(regions, most=REGIONS_NAMED)}.",
    ]
    if game.has_started:
        lines.append(f"-# SHA-256 of the seed behind the dice: `{game.seed_hash}`")
    return lines
