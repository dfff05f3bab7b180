"""Why a request was turned down, and what can be done instead."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any

from bot.tables.model.objections import Objection
from bot.tables.rules.queued_orders import Mistake
from bot.words import cards, own_maps, times
from bot.words.cards import WHAT_A_SET_IS
from bot.words.input_reasons import InputReason
from bot.words.orders import EVEN_WITH_LUCK, SHAPES
from bot.words.plain import Names, count, escape, listing, quote
from engine.options import MIN_SEATS, Fortifying, Sets
from engine.position import Phase
from engine.refusal import Reason, Refusal
from engine.view import View

FAULT = "Something went wrong on my side. `/map` shows how the game stands."
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
}

SENTENCES: Mapping[StrEnum, str] = {
    Reason.GAME_OVER: "This game is over. `/new` starts another.",
    Reason.SEAT_OUT: "You are out of this game, but you can go on watching.",
    Reason.ALREADY_RESIGNED: "You resigned, and a CPU plays your seat now.",
    Reason.NOT_ABSENT: "You are playing your seat yourself, and are not marked as away.",
    Reason.SEAT_NOT_VACANT: "That seat is no longer free. `/takeover` shows those that are.",
    Reason.NOT_YOUR_TURN: "It is {seat}'s turn, not yours. `/turn` can queue your next moves.",
    Reason.UNKNOWN_TERRITORY: "No territory on this map is called {typed}.{suggestions}",
    Reason.SETUP_FIRST: "The game is still being set up. Pick a territory, or use `/place`.",
    Reason.SETUP_OVER: "The setup is already over.",
    Reason.ALREADY_DELEGATED: "The CPU is already finishing your setup.",
    Reason.ALREADY_CLAIMED: "{owner} has already claimed {territory}. Pick an empty territory.",
    Reason.ONE_AT_A_TIME: "During setup you place one army at a time.",
    Reason.TRADE_FIRST: "You hold {cards}, so you must trade a set first: **Trade** or `/trade`.",
    Reason.PLACE_FIRST: (
        "You still have {armies} to place first. Pick a territory, or use `/place`."
    ),
    Reason.MOVE_IN_FIRST: "First move {range} into {target}: tap a number, or use `/occupy`.",
    Reason.NOTHING_TO_PLACE: "You have no armies left to place. Attack, fortify or end your turn.",
    Reason.NOT_YOURS: "{territory} is {owner}'s, not yours.",
    Reason.PLACE_RANGE: "You can place {range}.",
    Reason.TRADE_TOO_LATE: (
        "It is too late to trade this turn: that is done before you place your last new army "
        "and attack.{undo}"
    ),
    Reason.NO_SET: f"You hold {{cards}} and no set. {WHAT_A_SET_IS}",
    Reason.NOT_A_SET: f"Those cards are not a set. {WHAT_A_SET_IS}",
    Reason.CARDS_NOT_HELD: "You do not hold all of those cards. `/cards` shows your hand.",
    Reason.OWN_TARGET: "{target} is already yours. Attack an enemy territory.",
    Reason.TEAMMATE_TARGET: "{target} belongs to {owner}, who is on your team.",
    Reason.OUT_OF_REACH: "None of your territories borders {target}.",
    Reason.NO_BORDER: "{source} does not border {target}.{instead}",
    Reason.TOO_FEW_TO_ATTACK: "{source} has 1 army and needs 2 to attack.{instead}",
    Reason.DICE_RANGE: "From {source} you can roll {dice}: one army always stays home.",
    Reason.KEEP_RANGE: "You can keep {range} in {source}, so that at least one attacks.",
    Reason.NOTHING_TO_OCCUPY: "There is nothing to move into. That comes after a territory falls.",
    Reason.OCCUPY_RANGE: (
        "Move {range} into {target}: at least as many as the dice you rolled, "
        "and one must stay in {source}."
    ),
    Reason.SAME_TERRITORY: "The armies are already in {source}. Pick another territory to go to.",
    Reason.NO_CHAIN: "No chain of your own territories leads from {source} to {target}.",
    Reason.TOO_FEW_TO_FORTIFY: "{source} has only 1 army, and that one must stay.",
    Reason.FORTIFY_RANGE: "You can move {range}: one must stay in {source}.",
    Reason.NOTHING_TO_UNDO: (
        "There is nothing to take back. Undo reverses placements and a move-in, "
        "but never a roll or a trade."
    ),
    Objection.REPEATED: "That is already done.",
    Objection.STALE: (
        "The game moved on before that tap, so it did nothing. Look at the board again."
    ),
    Objection.NO_GAME: (
        "There is no game in this channel. `/new` opens one. For a game in a thread, go there."
    ),
    Objection.CHANNEL_BUSY: (
        "This channel already has a game: `/map` shows it and `/abandon` ends it. "
        "`/new thread:True` opens another in a thread of its own."
    ),
    Objection.NOT_STARTED: (
        "The game has not started yet. The host can tap **Start** or use `/start`."
    ),
    Objection.ALREADY_STARTED: (
        "The game has already started. Anyone can watch, `/resign` leaves it, and `/takeover` "
        "takes a seat that was left."
    ),
    Objection.ENDED: "That game is over. `/new` starts another.",
    Objection.ALREADY_SEATED: "You already have a seat.",
    Objection.NOT_IN_LOBBY: "You have no seat to leave.",
    Objection.TABLE_FULL: "Every seat is taken. The host's menu in the lobby can free one.",
    Objection.HOST_ONLY: "Only the host, {host}, or a moderator can do that.",
    Objection.JOIN_FIRST: "Anyone seated can do that here, so tap **Join** or use `/join` first.",
    Objection.DESERTED: "Nobody is playing, so the CPUs wait too. `/back` gets the game going.",
    Objection.TOO_FEW_SEATS: f"A game needs at least {MIN_SEATS} players, people or CPUs.",
    Objection.NO_CPU: "There is no CPU at the table.",
    Objection.SEAT_GONE: "That seat has changed in the meantime. Look at the lobby again.",
    Objection.NOT_ALONE: "You are no longer alone at the table. Tap **Start** to play.",
    Objection.SPECTATOR: (
        "You are watching this game, so you have no moves or cards in it. "
        "Zoom, Regions and the log are open to everyone."
    ),
    Objection.CPU_PLAYS_SEAT: "The CPU is finishing your setup. You take over in round 1.",
    Objection.PLAYERS_SET_SPEED: (
        "Only the people playing can set the CPUs' speed, or the host when only CPUs are left."
    ),
    Objection.PLAYERS_END_GAME: (
        "Only the people playing, or someone with Manage Channels, can end this game."
    ),
    Objection.ALREADY_VOTED: "You have already asked to end the game; {waiting} must still agree.",
    Objection.TIME_UP: "Your time has run out, so a stand-in finishes this turn.",
    Objection.STOOD_IN: "You missed too many turns, so a CPU plays your seat until you are back.",
    Objection.NO_CLOCK: "This game has no clock, so there is nothing to stop.",
    Objection.ALREADY_PAUSED: "The clock is already paused. `/pause` starts it again.",
    Objection.NOT_PAUSED: "The clock is already running.",
    Objection.AWAY_FORBIDDEN: (
        "The host, {host}, has turned `/away` off for this game. `/pause` asks everyone to wait."
    ),
    Objection.AWAY_USED_UP: (
        "You have used your days away in this game. `/pause` asks everyone to wait."
    ),
    Objection.AWAY_TOO_LONG: "You have only {left} of time away left in this game.",
    Objection.TURN_HAS_COME: "It is your turn now, so there is nothing to wait for.",
    Objection.ONE_ROLL: (
        "`attack` rolls the dice only once, and {target} holds against that. "
        "`blitz` rolls until it is decided; `attack … 3 dice` says that you mean one roll."
    ),
    Objection.SEAT_TAKEN_OVER: "Your seat was taken over by a newcomer, so you are watching now.",
    Objection.MOTION_GONE: "That vote is over.",
    Objection.ALREADY_AGREED: "You have already agreed; {waiting} must still do so.",
    Objection.MODERATOR_ONLY: "Only someone with Manage Channels can remove a player.",
    Objection.NOT_PLAYING: "No such person is playing in this game.",
    Objection.SECOND_SEAT: "You have had a seat in this game, and nobody takes a second one.",
    Objection.NO_VACANCY: (
        "No seat is free. One comes free when a player resigns, is removed or misses three turns."
    ),
    Objection.NOBODY_TO_CONCEDE_TO: (
        "No other person is playing right now, and you cannot concede to a CPU. "
        "`/resign` gives up your seat, and `/abandon` ends the game."
    ),
    Objection.CONCEDE_TO_OTHER: "You can concede only to another person who is still playing.",
    Objection.TOO_OFTEN: "Too many {ration} in one minute: the limit is {limit}. Wait a moment.",
    Objection.TOO_BUSY: "I am still busy with earlier requests from here. Try again in a moment.",
    Objection.SERVER_FULL: "This server is at its limit of open games ({limit}). End one first.",
    Objection.TOO_MANY_CPU_TABLES: (
        "This server is at its limit of games with CPUs alone ({limit}). Take a seat, or wait."
    ),
    Objection.DISK_FULL: (
        "I could not save that, because my storage is full. Nothing has changed. "
        "Whoever runs this bot needs to know."
    ),
    Objection.DATABASE_BUSY: (
        "I could not save that, because another program is holding my database. "
        "Nothing has changed. Try again in a moment."
    ),
    Objection.STORAGE_FAULT: (
        "I could not save that, because my storage is failing or cannot be written to. "
        "Nothing has changed. Whoever runs this bot needs to know."
    ),
    Objection.LOST_IN_RESTORE: (
        "This game was lost when the bot was restored from a backup that is older than the game. "
        "`/new` opens another."
    ),
    Objection.UNREADABLE: (
        "This channel's game is damaged, and has been set aside for whoever runs this bot. "
        "`/new` opens another."
    ),
    InputReason.NOT_YOUR_REMATCH: (
        "A rematch is for those who played. `/new` opens a game of your own."
    ),
    InputReason.MAP_REMOVED: (
        "That map is no longer on this server. `/new` opens a game on another."
    ),
    InputReason.TOO_LONG: "That is too long: I read {limit} characters at most.",
    Objection.RATED: "This game is rated, so its hints stay off.",
    Objection.TEAM_SEATS: "{teams} takes exactly {limit} players, people or CPUs.",
    Objection.TOO_MANY_FOR_MAP: "That map has room for only {limit} players.",
    Objection.TOO_MANY_FOLLOWERS: "This game has its {limit} followers. You can still watch it.",
    InputReason.NO_REPLAY_IN_FOG: "A fogged game shows nothing to replay until it has ended.",
    InputReason.RESTARTING: "I am restarting, so that did nothing. Try again in a minute.",
    InputReason.NO_REPLAY: "I could not make the replay just now. Try again in a moment.",
    InputReason.IN_THE_FOG: "{territory} is in the fog.",
    Objection.STILL_IMPORTING: "I am still reading another map for this server. Try again soon.",
    Objection.SHELF_FULL: "This server has added its {limit} maps. `/removemap` makes room.",
    InputReason.AMBIGUOUS: "{typed} could be {candidates}. Which do you mean?",
    InputReason.A_REGION: "{typed} is a region. Name one of its territories: {candidates}.",
    InputReason.UNKNOWN_PLACE: "No region or territory on this map is called {typed}.{suggestions}",
    InputReason.UNKNOWN_MAP: (
        "There is no map called {typed}. Choose {candidates}; `/maps` shows them."
    ),
    InputReason.NOT_A_COUNT: (
        "{typed} is not a number of armies. Use a whole number, `half` or `all`."
    ),
    InputReason.NOT_THREE_CARDS: (
        "I cannot read {typed} as three of your cards. Pick a set from the list, "
        "or leave `cards` out to trade your best one."
    ),
    InputReason.NO_SUCH_CARD: "No card is called {typed}. {hand}",
    InputReason.CARDS_MISSING: "You hold {lacking}. {hand}",
    InputReason.UNKNOWN_CONTROL: "I do not know that button. `/map` shows a fresh board.",
    InputReason.NOT_IN_SERVER: "Games are played in a server's channel. Use `/new` there.",
    InputReason.MISSING_PERMISSIONS: (
        "I cannot run a game here without {missing}. Ask an admin to allow it."
    ),
    InputReason.MISSING_FOR_THREAD: (
        "I cannot run a game in a thread here without {missing}. Ask an admin to allow it, "
        "or use `/new thread:False`."
    ),
    InputReason.NO_THREAD: (
        "Discord would not open a thread: {typed}. `/new thread:False` plays here."
    ),
    InputReason.NOT_IN_THREAD: (
        "I am not a member of this private thread, so I cannot post in it. "
        "Mention me here with @ to add me, then try again."
    ),
    InputReason.ADMIN_ONLY: "Only someone with Manage Server can do that.",
    InputReason.BAD_MAP: "That map was not added. {cause}",
    InputReason.NOT_FETCHED: "Discord would not hand me {typed}. Upload it again.",
    InputReason.NO_OWN_MAPS: (
        "This server has added no maps, and the built-in ones cannot be removed."
    ),
    InputReason.NOT_AN_OWN_MAP: "This server has added no map called {typed}. Choose {candidates}.",
    InputReason.NOT_A_TURN_TIME: (
        "{typed} is not a turn time that I can use. Give 1 minute to 7 days, "
        "such as `5m`, `24h` or `3d`, or `off`."
    ),
    InputReason.NOT_QUIET_HOURS: (
        "I cannot read {typed} as quiet hours. Write up to 18 hours, like `22:00-08:00` or "
        "`10pm-8am`."
    ),
    InputReason.UNKNOWN_ZONE: (
        "I do not know the time zone {typed}. Give a large city in yours, such as `Berlin` or "
        "`New York`, or an offset such as `UTC+2`."
    ),
    InputReason.ZONE_NEEDED: "Quiet hours need your time zone too, such as `Berlin` or `UTC+2`.",
    InputReason.ODDS_OF_WHAT: "Give both `attackers` and `defenders`, or a `target` in this game.",
    InputReason.NONE_TO_ATTACK: (
        "With {armies}, none is left to attack with: at least one stays home."
    ),
    InputReason.KEEPS_ALL: (
        "`keep` holds back all {armies}, so none is left to attack with. It can be {limit} at most."
    ),
    InputReason.NO_THREAT: "No enemy can attack {target} now. Add `attackers` to try any number.",
    InputReason.NEIGHBOURS_TOO_WEAK: (
        "No neighbour can attack {target} now: that takes 2 armies. "
        "Add `attackers` to try any number."
    ),
    InputReason.YOURS_TOO_WEAK: (
        "None of your territories can attack {target} now: that takes 2 armies. "
        "Add `attackers` to try any number."
    ),
    InputReason.ATTACKS_ITSELF: "{source} cannot attack itself. Name a territory that borders it.",
    InputReason.SAME_SIDE: "{source} cannot attack {target}: both are on {owner}'s side.",
    InputReason.NOT_CLAIMED: (
        "Nobody has claimed {territory} yet, so it has no armies to fight with."
    ),
    InputReason.NO_HINT: "The expert could not finish thinking just now. Try again in a moment.",
    InputReason.LINE_TOO_LONG: (
        "A line holds {limit} characters at most. Codes like `tx` are shorter."
    ),
    InputReason.NO_ORDERS: "That holds no orders. Start with `trade`, `place` or `blitz`.",
    InputReason.UNKNOWN_ORDER: (
        "A step cannot start with {typed}. Use `trade`, `place`, `attack`, `blitz`, `occupy`, "
        "`fortify` or `done`."
    ),
    InputReason.ORDER_SHAPE: "I cannot read that step. Write it like {deed}.",
    InputReason.TWO_READINGS: (
        'That can be read in two ways. Put the name in quotes: `place 5 "12"`.'
    ),
    InputReason.AFTER_THE_END: (
        "Nothing can come after `fortify` or `done`, because they end the turn."
    ),
    InputReason.ONLY_PICKS: "The game is still being set up, so a line can only list territories.",
}
IN_A_LINE: Mapping[StrEnum, str] = {
    Reason.TRADE_FIRST: "With {cards} you must trade. Add a `trade` step before this.",
    Reason.PLACE_FIRST: "You would still have {armies} to place. Add a `place` step before this.",
    Reason.MOVE_IN_FIRST: "First move {range} into {target}: start the line with `occupy`.",
    Reason.NOTHING_TO_PLACE: (
        "The steps before this one place all your armies. Give them numbers that leave some "
        "over, or leave this step out."
    ),
    InputReason.NOT_THREE_CARDS: (
        "{typed} is not three of your cards. `trade` alone takes your best set."
    ),
    Reason.TRADE_TOO_LATE: "A trade must come before the last new army is placed.",
}
"""Replacements for a typed line, where the usual sentence names a button."""
AFTER_PLACING: Mapping[StrEnum, str] = {
    Reason.NOTHING_TO_PLACE: "You have already placed all your new armies. Leave this step out.",
    Reason.TRADE_TOO_LATE: (
        "You have already placed all your new armies, so it is too late to trade this turn. "
        "Leave this step out."
    ),
}
"""Replacements for when the cause is a move made before the line."""
_IN_TEAMS: Mapping[StrEnum, str] = {
    Objection.NOBODY_TO_CONCEDE_TO: (
        "Only CPUs are playing against your team, and you cannot concede to a CPU. "
        "`/resign` gives up your seat, and `/abandon` ends the game."
    ),
    Objection.CONCEDE_TO_OTHER: (
        "You can concede only to another team, and to a person on it who is still playing."
    ),
}
_ABOUT_CARDS = (
    Reason.NO_SET,
    Reason.TRADE_TOO_LATE,
    InputReason.NOT_THREE_CARDS,
    InputReason.NO_SUCH_CARD,
    InputReason.CARDS_MISSING,
)


def explain(refusal: Refusal, view: View | None, *, in_a_line: bool = False) -> str:
    """The sentence for a refusal. It needs the view if it names seats or territories."""
    facts = refusal.facts
    told = {key: write(facts[key]) for key, write in _WRITERS.items() if key in facts}
    if "most" in facts:
        told["range"] = _range(facts["least"], facts["most"], "army")
        told["dice"] = _range(facts["least"], facts["most"], "die")
    told.setdefault("suggestions", "")
    if view is not None:
        names = Names(view)
        told |= {key: names.seat(facts[key]) for key in ("seat", "owner") if key in facts}
        places = ("territory", "source", "target")
        told |= {key: names.territory(facts[key]) for key in places if key in facts}
        placed_only = view.undoable and not view.conquered
        told["undo"] = " **Undo** takes you back there." if placed_only else ""
        other = facts.get("instead")
        told["instead"] = (
            f" {names.territory(other)} ({view.armies[other]}) can attack {told['target']}."
            if other
            else ""
        )
        if refusal.reason in (InputReason.NO_SUCH_CARD, InputReason.CARDS_MISSING):
            told["hand"] = cards.to_choose_from(view)
            told["lacking"] = cards.lacking(names, facts.get("absent", ()), facts.get("short", {}))
    special = _in_this_game(refusal, view) if view else None
    special = special or (IN_A_LINE.get(refusal.reason) if in_a_line else None)
    return (special or SENTENCES[refusal.reason]).format_map(told)


def explain_step(mistake: Mistake, view: View) -> list[str]:
    """Why a line cannot be played. The view is of the game as it stands, before the line."""
    halt = mistake.halt
    reason = explain(mistake, halt.view if halt else view, in_a_line=True)
    if halt is None:
        return [reason]
    if mistake.reason not in AFTER_PLACING:
        return [EVEN_WITH_LUCK, reason] if halt.after_dice else [reason]
    has_placed = view.seat == view.viewer and view.phase is not Phase.REINFORCE
    if has_placed and halt.view.sets_traded == view.sets_traded:
        return [_in_this_game(mistake, view) or AFTER_PLACING[mistake.reason]]
    return [reason]


def _in_this_game(refusal: Refusal, view: View) -> str | None:
    """A replacement sentence, if the map or the options make the usual one untrue."""
    reason, facts, options = refusal.reason, refusal.facts, view.options
    if reason in (Reason.NOT_YOURS, Reason.ALREADY_CLAIMED) and facts["owner"] is None:
        taken = reason is Reason.ALREADY_CLAIMED
        return "{territory} is taken. Pick an empty one." if taken else "{territory} is not yours."
    if reason is Reason.NO_BORDER and facts["source"] in view.board.borders[facts["target"]]:
        return "That border is one-way: {source} cannot attack {target}.{instead}"
    if reason is Reason.OUT_OF_REACH:
        beside = (view.owner[each] for each in view.board.borders[facts["target"]])
        return (
            "Your borders with {target} lead one way only: out of it."
            if view.viewer in beside
            else None
        )
    if reason is Reason.NO_CHAIN and options.fortify is Fortifying.ADJACENT:
        return (
            "In this game armies move only to a neighbour, and {source} has no border to {target}."
        )
    if reason in _ABOUT_CARDS and options.sets is Sets.NONE:
        return "This game is played without cards."
    return _IN_TEAMS.get(reason) if options.teams else None


def shut_out(missing: list[str]) -> str:
    return (
        f"The game is saved, but without {_WRITERS['missing'](missing)} I cannot post here, so "
        "nobody is pinged and the clock stands still. Ask an admin to allow it."
    )


def _range(least: int, most: int, noun: str) -> str:
    return f"only {count(most, noun)}" if least == most else f"{least} to {count(most, noun)}"


def _either(names: list[str]) -> str:
    return listing(map(escape, names), most=10, last="or")


_WRITERS: Mapping[str, Callable[[Any], str]] = {
    "typed": quote,
    "host": escape,
    "cause": own_maps.cause,
    "teams": str,
    "ration": str,
    "left": times.length,
    "limit": "{:,}".format,
    "deed": SHAPES.__getitem__,
    "cards": lambda number: count(number, "card"),
    "armies": lambda number: count(number, "army"),
    "waiting": lambda number: count(number, "person"),
    "candidates": _either,
    "suggestions": lambda names: f" Did you mean {_either(names)}?" if names else "",
    "missing": lambda names: listing(f"**{PERMISSIONS[name]}**" for name in names),
}
