"""Help and rules."""

from bot.tables.view import TableView
from bot.words import absence, cards, clocks, fair_play, teams, variants
from bot.words.constants import translate_constants
from bot.words.options import WORDS
from bot.words.plain import commas, escape, joined, listing
from bot.words.table import SETUPS
from engine.cards import FULL_HAND
from engine.options import PRESETS, Fortifying, Options, Preset, Sets, Start
from engine.position import MIN_INCOME, TERRITORIES_PER_ARMY
from engine.translation import N_, _, ngettext
from maps.translated import translated

REGIONS_NAMED = 24
HELP = N_("""\
### How to play Marchlands
Knock out every rival to win. `/new` opens a game in this channel, for friends, CPUs or both. \
The buttons under the map always show what you can do, and `/learn` guides you through a short game.

**1. Reinforce.** You get new armies. Put them on your territories, best beside an enemy.
**2. Attack**, as often as you like. The menu shows your chance of winning each battle. \
**Roll** throws the dice once; **Blitz** rolls until it is decided.
**3. Fortify**, if you like: move armies once between your own territories. Or just **End turn**.

**Regions** pay extra armies every turn while you hold all of one.
**Cards:** take a territory and you draw one that turn. Three that make a set buy more armies.

On the map, a number is the armies there; its colour and shape tell whose they are. \
Grey armies are neutral, and never attack. Dashed lines are sea lanes, and count as borders. \
Under the map are each player's totals. **Play close up** shows full names.

**Rather type?** `/place` `/trade` `/attack` `/blitz` `/occupy` `/fortify` `/done` `/undo`
**In one line**, even ahead of your turn: `/turn place all ohio; blitz indiana; done`
**Look:** `/map` `/cards` `/team` `/log` `/rules` `/maps` `/export` `/odds` `/hint`
**Over days:** `/games` `/notify` `/away` `/back` `/pause` `/takeover`
**On this server:** `/challenge` `/lobbies` `/season`
**Looking back:** `/review` `/replay` `/dice` `/stats` `/leaderboard`
**Tournaments:** `/cup new`
**Stop:** `/resign` `/concede` `/abandon`""")


def _rules(options: Options) -> list[str]:
    return [
        _(
            "**Armies.** Each turn you get one for every {territories} territories, at least "
            "{least}, plus the bonus of each region that you hold whole. "
            "Place them all before you attack."
        ).format(territories=TERRITORIES_PER_ARMY, least=MIN_INCOME),
        _(
            "**Battles.** Attack a neighbour from a territory with 2 or more armies. You roll up "
            "to 3 dice (one army stays home), the defender up to 2. Highest dice are compared in "
            "pairs, each pair costs its loser one army, and ties go to the defender."
        ),
        _(
            "**Moving in.** When the territory falls, move in at least as many armies as you last "
            "rolled dice."
        ),
        _("**Fortifying.** One move to a territory of yours that borders it. It ends your turn.")
        if options.fortify is Fortifying.ADJACENT
        else _(
            "**Fortifying.** One move along a chain of your own territories. It ends your turn."
        ),
        _("**Cards.** This game has none.") if options.sets is Sets.NONE else _cards(),
        _("**Undo** takes back placements and a move-in, but never a roll or a trade."),
    ]


def _cards() -> str:
    return joined(
        _("**Cards.** Draw one after a turn in which you took a territory."),
        cards.WHAT_A_SET_IS,
        _(
            "Trade while you reinforce; with {number} cards you must. "
            "Knock someone out and their cards are yours."
        ).format(number=FULL_HAND),
    )


def _sets(said: str, name: str, preset: Preset) -> str:
    bonus = ngettext(
        "A traded card that shows a territory of yours puts {count} more army there.",
        "A traded card that shows a territory of yours puts {count} more armies there.",
        preset.territory_bonus,
    )
    return joined(
        said.format(
            rules=WORDS["rules"].short(name),
            numbers=commas(map(str, preset.first_sets)),
            step=preset.later_set_step,
            values=variants.FIXED_SETS,
        ),
        bonus.format(count=preset.territory_bonus),
    )


def _sets_here(options: Options) -> str:
    if options.sets is Sets.NONE:
        if options.start is Start.BALANCED:
            return ""
        return _("**Rules: {rules}.** Here that sets only the starting armies.").format(
            rules=WORDS["rules"].short(options.rules)
        )
    said = (
        # Translators: {values} is such as "three foot pay 4, three horse pay 6".
        _("**Rules: {rules}.** Here {values}, and a wild counts as what pays most.")
        if options.sets is Sets.FIXED
        else _(
            "**Rules: {rules}.** Here sets pay {numbers}, then {step} more each time, "
            "whoever trades."
        )
    )
    return _sets(said, options.rules, options.preset)


def general_rules() -> list[str]:
    said = _(
        "With **{rules}** rules, sets pay {numbers}, then {step} more each time, whoever trades."
    )
    presets = [_sets(said, name, preset) for name, preset in PRESETS.items()]
    return [_("### Rules\nTake every territory to win."), *_rules(Options()), "", *presets]


def rules_of(game: TableView) -> list[str]:
    options = game.table.options.limited_to(game.map.round_limit)
    regions = (
        f"{escape(each.name)} +{each.bonus}" for each in translated(game.map).board.regions.values()
    )
    lines = [
        _("### Rules of this game"),
        f"{escape(translated(game.map).name)}. {variants.goal(options)}",
        *_rules(options),
        *variants.rules(options),
        "",
        _sets_here(options),
        # Translators: {how} is one of the texts marked "setup".
        _("**Setup: {setup}.** At the start, {how}.").format(
            setup=WORDS["setup"].short(options.setup), how=SETUPS[options.setup]
        ),
        *_clock_and_forfeits(game),
        _("**Regions.** {regions}.").format(regions=listing(regions, most=REGIONS_NAMED)),
    ]
    if game.has_started:
        lines.append(
            _("-# SHA-256 of the seed behind the dice: `{hash}`").format(hash=game.seed_hash)
        )
    return lines


def _clock_and_forfeits(game: TableView) -> list[str]:
    if game.has_started and not game.view().fair_play:
        return [clocks.rules(game.table)]
    clock = fair_play.clock_rule if game.table.turn_seconds else clocks.rules
    cards_shared = [teams.rule()] if game.table.options.teams else []
    timing = joined(clock(game.table), absence.vote_rule(game))
    return [*cards_shared, timing, fair_play.forfeit_rule()]


translate_constants(__name__)
