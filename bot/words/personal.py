"""A person's games and pings, and a server's defaults."""

from bot.tables.model import clock
from bot.tables.model.preferences import Notify, Preferences
from bot.tables.model.server_defaults import ServerDefaults
from bot.tables.rules.admission import yet_to_answer
from bot.tables.view import TableView
from bot.words import clocks, languages, times
from bot.words.constants import Translated, translate_constants
from bot.words.plain import escape, joined
from engine.options import Start
from engine.translation import N_, _, ngettext
from maps.translated import translated

HASH_DIGITS_SHOWN = 12
NO_GAMES = N_("You are in no game at the moment. `/new` in a server's channel opens one.")
WHERE = {
    Notify.CHANNEL: "in the game's channel",
    Notify.DM: "by DM",
    Notify.BOTH: "in the game's channel and by DM",
}
"""English only, and kept because it was released."""
_PINGED = Translated(
    {
        Notify.NONE: N_("You get **no pings and no DMs**. `/games` shows where it is your turn."),
        Notify.CHANNEL: N_(
            "You are pinged **in the game's channel** when your turn starts, and once more before "
            "it runs out."
        ),
        Notify.DM: N_(
            "You are pinged **by DM** when your turn starts, and once more before it runs out."
        ),
        Notify.BOTH: N_(
            "You are pinged **in the game's channel and by DM** when your turn starts, "
            "and once more before it runs out."
        ),
    }
)
CONFIRM_FORGET = N_(
    "### Delete your data?\n"
    "Your id, name, ratings and settings are removed, on every server. You resign from games in "
    "progress and leave your cups, and past games show a “Former player”. That cannot be undone.\n"
    "-# Messages and files that are already in Discord stay there."
)
# Translators: heads the list of languages. It leaves the choice to Discord's language.
AUTOMATIC = N_("Automatic")
FORGOTTEN = N_("Done. I hold nothing about you now.")
# Translators: at most 45 characters.
QUIET_TITLE = N_("Quiet hours")
# Translators: at most 45 characters.
QUIET_LABEL = N_("From and until")
QUIET_EXAMPLE = "22:00-08:00"
# Translators: at most 100 characters.
QUIET_HELP = N_("Leave it empty for none.")
# Translators: at most 45 characters.
ZONE_LABEL = N_("Your time zone")
# Translators: the cities must keep their English names.
ZONE_EXAMPLE = N_("Berlin, New York, UTC+2")
# Translators: at most 100 characters.
ZONE_HELP = N_("A large city in it. That follows summer time, which an offset cannot.")


def link(game: TableView) -> str:
    return f"https://discord.com/channels/{game.guild_id}/{game.channel_id}"


def addressed(said: str, user_id: int | None) -> str:
    return f"<@{user_id}> {said}" if user_id else said


def with_channel(said: str, game: TableView) -> str:
    return f"{said} (<#{game.channel_id}>)"


def short_hash(game: TableView, sha256: str) -> str:
    """Shows the first digits as a link whose address puts the whole hash on public record."""
    return f"[{sha256[:HASH_DIGITS_SHOWN]}]({link(game)}?sha256={sha256})"


def games_heading(total: int, waiting: int, deserted: int = 0, challenges: int = 0) -> str:
    heading = ngettext("### You are in {count} game", "### You are in {count} games", total)
    # Translators: in so many games.
    yours = ngettext("It is your turn in {count}.", "It is your turn in {count}.", waiting)
    # Translators: so many games.
    idle = ngettext(
        "{count} waits for you to come back.", "{count} wait for you to come back.", deserted
    )
    asked = ngettext(
        "{count} challenge awaits your answer.", "{count} challenges await your answer.", challenges
    )
    turns = joined(
        yours.format(count=waiting) if waiting else "",
        idle.format(count=deserted) if deserted else "",
        asked.format(count=challenges) if challenges else "",
    )
    return "\n".join([heading.format(count=total), turns or _("None of them is waiting for you.")])


def game_entry(game: TableView, user_id: int) -> str:
    board = f"/{game.board_message_id}" if game.board_message_id else ""
    where = f"{link(game)}{board}"
    if not game.has_started:
        seated, lobby = len(game.table.entrants), _("🪑 **Lobby**")
        if user_id in yet_to_answer(game):
            lobby = _("⚔️ **A challenge for you**")
        so_far = ngettext("{count} player so far", "{count} players so far", seated)
        map_name = escape(translated(game.map).name)
        return f"{lobby} · {where}\n-# {map_name} · {so_far.format(count=seated)}"
    view, end = game.view(), clock.deadline(game.table)
    whose = _("⏳ {name}'s turn").format(name=escape(view.seats[view.seat].name))
    if game.awaited() == user_id:
        whose = _("🔔 **Your turn**")
    elif game.is_deserted:
        whose = _("💤 **Nobody is playing** until someone uses `/back`")
    elif user_id in game.people() and user_id not in game.present():
        whose = _("🤖 **A CPU stands in for you** until you use `/back`")
    facts = [escape(translated(game.map).name), clocks.stage(view.round)]
    if game.table.cup:
        facts.insert(0, escape(game.table.cup.name))
    if user_id not in game.people():
        facts.append(_("you are its host"))
    if end:
        # Translators: said of the turn, in a list of facts about a game.
        facts.append(_("ends {countdown}").format(countdown=times.countdown(end)))
    elif game.table.paused:
        facts.append(_("paused"))
    if game.table.shut_out_at is not None:
        facts.append(_("I cannot post there"))
    plan = game.table.plans.get(user_id)
    if (plan and not plan.setback) or game.table.picks.get(user_id):
        facts.append(_("orders queued"))
    return f"{whose} · {where}\n-# {' · '.join(facts)}"


def notify_lines(person: Preferences, now: float) -> list[str]:
    cards = (
        _("**Cards** come by DM, without a sound.")
        if person.wants_hands
        else _("**Cards** do not come by DM. **My cards** on the board shows them.")
    )
    quiet = _("**Quiet hours:** none.")
    if person.quiet and person.zone:
        quiet = _(
            "**Quiet hours:** {hours} ({zone}). "
            "A reminder comes before they start, and a new turn's ping when they end. "
            "The clock does not stop for them."
        ).format(hours=times.hours(person.quiet), zone=times.zone_now(person.zone, now))
    elif person.zone:
        quiet = joined(
            quiet, _("Your time zone is {zone}.").format(zone=times.zone_now(person.zone, now))
        )
    language = (
        _language(person.language)
        if person.language
        else _("**Language:** that of your Discord. `/notify language` picks another.")
    )
    scope = _("-# This holds for all your games, on every server.")
    return [_("### Your pings"), _PINGED[person.notify], cards, quiet, language, scope]


def _language(language: str) -> str:
    name = languages.name_of(languages.catalogue_of(language).language)
    return _("**Language:** {language}").format(language=name)


def config_lines(defaults: ServerDefaults, map_name: str) -> list[str]:
    return [
        _("### This server's defaults"),
        _("**Map:** {map}").format(map=escape(map_name)),
        _("**Clock:** {clock}").format(clock=times.turn_length(defaults.turn_seconds)),
        _("**Threads:** each game gets its own")
        if defaults.threads
        else _("**Threads:** each game stays in its channel"),
        _("**Start:** balanced when people play each other")
        if defaults.start is Start.BALANCED
        else _("**Start:** plain, in which moving first is an advantage"),
        _language(defaults.language)
        if defaults.language
        else _("**Language:** that of whoever opens the game"),
        _(
            "-# Change them with the options of `/config`. They hold for new games. Whoever "
            "types `/new` can still choose otherwise, except for the language."
        ),
    ]


translate_constants(__name__)
