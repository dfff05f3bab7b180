"""A person's games and pings, and a server's defaults."""

from bot.tables.model import clock
from bot.tables.model.preferences import Notify, Preferences
from bot.tables.model.server_defaults import ServerDefaults
from bot.tables.view import TableView
from bot.words import times
from bot.words.plain import count, escape

HASH_DIGITS_SHOWN = 12
NO_GAMES = "You are in no game at the moment. `/new` in a server's channel opens one."
WHERE = {
    Notify.CHANNEL: "in the game's channel",
    Notify.DM: "by DM",
    Notify.BOTH: "in the game's channel and by DM",
}
CONFIRM_FORGET = (
    "### Delete your data?\n"
    "Your id, name, ratings and settings are removed, on every server. You resign from games in "
    "progress, and past games show a “Former player”. That cannot be undone.\n"
    "-# Messages and files that are already in Discord stay there."
)
FORGOTTEN = "Done. I hold nothing about you now."
QUIET_TITLE = "Quiet hours"
QUIET_LABEL = "From and until"
QUIET_EXAMPLE = "22:00-08:00"
QUIET_HELP = "Leave it empty for none."
ZONE_LABEL = "Your time zone"
ZONE_EXAMPLE = "Berlin, New York, UTC+2"
ZONE_HELP = "A large city in it. That follows summer time, which an offset cannot."


def link(game: TableView) -> str:
    return f"https://discord.com/channels/{game.guild_id}/{game.channel_id}"


def addressed(said: str, user_id: int | None) -> str:
    return f"<@{user_id}> {said}" if user_id else said


def with_channel(said: str, game: TableView) -> str:
    return f"{said} (<#{game.channel_id}>)"


def short_hash(game: TableView, sha256: str) -> str:
    """Shows the first digits as a link whose address puts the whole hash on public record."""
    return f"[{sha256[:HASH_DIGITS_SHOWN]}]({link(game)}?sha256={sha256})"


def games_heading(total: int, waiting: int, deserted: int = 0) -> str:
    told = [f"It is your turn in {waiting}."] if waiting else []
    if deserted:
        told.append(f"{deserted} {'waits' if deserted == 1 else 'wait'} for you to come back.")
    turns = " ".join(told) or "None of them is waiting for you."
    return f"### You are in {count(total, 'game')}\n{turns}"


def game_entry(game: TableView, user_id: int) -> str:
    board = f"/{game.board_message_id}" if game.board_message_id else ""
    where = f"{link(game)}{board}"
    if not game.has_started:
        seated = count(len(game.table.entrants), "player")
        return f"🪑 **Lobby** · {where}\n-# {escape(game.map.name)} · {seated} so far"
    view, end = game.view(), clock.deadline(game.table)
    whose = f"⏳ {escape(view.seats[view.seat].name)}'s turn"
    if game.awaited() == user_id:
        whose = "🔔 **Your turn**"
    elif game.is_deserted:
        whose = "💤 **Nobody is playing** until someone uses `/back`"
    elif user_id not in game.present():
        whose = "🤖 **A CPU stands in for you** until you use `/back`"
    facts = [escape(game.map.name), f"round {view.round}" if view.round else "setup"]
    if end or game.table.paused:
        facts.append(f"ends {times.countdown(end)}" if end else "paused")
    if game.table.shut_out_at is not None:
        facts.append("I cannot post there")
    plan = game.table.plans.get(user_id)
    if (plan and not plan.setback) or game.table.picks.get(user_id):
        facts.append("orders queued")
    return f"{whose} · {where}\n-# {' · '.join(facts)}"


def notify_lines(person: Preferences, now: float) -> list[str]:
    pings = (
        f"You are pinged **{WHERE[person.notify]}** when your turn starts, and once more before "
        "it runs out."
        if person.notify in WHERE
        else "You get **no pings and no DMs**. `/games` shows where it is your turn."
    )
    cards = (
        "**Cards** come by DM, without a sound."
        if person.wants_hands
        else "**Cards** do not come by DM. **My cards** on the board shows them."
    )
    quiet = "**Quiet hours:** none."
    if person.quiet and person.zone:
        quiet = (
            f"**Quiet hours:** {times.hours(person.quiet)} ({times.zone_now(person.zone, now)}). "
            "A reminder comes before they start, and a new turn's ping when they end. "
            "The clock does not stop for them."
        )
    elif person.zone:
        quiet += f" Your time zone is {times.zone_now(person.zone, now)}."
    scope = "-# This holds for all your games, on every server."
    return ["### Your pings", pings, cards, quiet, scope]


def config_lines(defaults: ServerDefaults, map_name: str) -> list[str]:
    return [
        "### This server's defaults",
        f"**Map:** {escape(map_name)}",
        f"**Clock:** {times.turn_length(defaults.turn_seconds)}",
        f"**Threads:** each game {'gets its own' if defaults.threads else 'stays in its channel'}",
        "-# Change them with the options of `/config`. They hold for new games, and whoever types "
        "`/new` can still choose otherwise.",
    ]
