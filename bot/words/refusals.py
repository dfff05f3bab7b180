"""Why a request was turned down, and what can be done instead."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any

from bot.tables.model.limits import Quota
from bot.tables.model.objections import Objection
from bot.tables.rules.queued_orders import Mistake
from bot.words import cards, cup_commands, orders, own_maps, times
from bot.words.constants import Translated, translate_constants
from bot.words.input_reasons import InputReason
from bot.words.plain import Names, escape, joined, listing, number, quote
from engine.board import NEUTRAL
from engine.options import MIN_SEATS, Fortifying, Sets
from engine.position import Phase
from engine.refusal import Reason, Refusal
from engine.translation import N_, NN_, NP_, Message, _
from engine.view import View

FAULT = N_("Something went wrong on my side. `/map` shows how the game stands.")
# Translators: as Discord names these permissions in your language.
PERMISSIONS = Translated(
    {
        "view_channel": N_("View Channel"),
        "send_messages": N_("Send Messages"),
        "send_messages_in_threads": N_("Send Messages in Threads"),
        "attach_files": N_("Attach Files"),
        "create_public_threads": N_("Create Public Threads"),
    }
)

SENTENCES: Mapping[StrEnum, str] = {
    **cup_commands.REFUSALS,
    Reason.GAME_OVER: N_("This game is over. `/new` starts another."),
    Reason.SEAT_OUT: N_("You are out of this game, but you can go on watching."),
    Reason.ALREADY_RESIGNED: N_("You resigned, and a CPU plays your seat now."),
    Reason.FORFEITED: N_("That player has forfeited or is out, and so cannot win."),
    Reason.NOT_ABSENT: N_("You are playing your seat yourself, and are not marked as away."),
    Reason.SEAT_NOT_VACANT: N_("That seat is no longer free. `/takeover` shows those that are."),
    Reason.NOT_YOUR_TURN: N_("It is {seat}'s turn, not yours. `/turn` can queue your next moves."),
    Reason.UNKNOWN_TERRITORY: N_("No territory on this map is called {typed}."),
    Reason.SETUP_FIRST: N_("The game is still being set up. Pick a territory, or use `/place`."),
    Reason.SETUP_OVER: N_("The setup is already over."),
    Reason.ALREADY_DELEGATED: N_("The CPU is already finishing your setup."),
    Reason.ALREADY_CLAIMED: N_("{owner} has already claimed {territory}. Pick an empty territory."),
    Reason.ONE_AT_A_TIME: N_("During setup you place one army at a time."),
    Reason.TRADE_FIRST: NN_(
        "You hold {count} card, so you must trade a set first: **Trade** or `/trade`.",
        "You hold {count} cards, so you must trade a set first: **Trade** or `/trade`.",
    ),
    Reason.PLACE_FIRST: NN_(
        "You still have {count} army to place first. Pick a territory, or use `/place`.",
        "You still have {count} armies to place first. Pick a territory, or use `/place`.",
    ),
    Reason.MOVE_IN_FIRST: NN_(
        "First move {least} to {count} army into {target}: tap a number, or use `/occupy`.",
        "First move {least} to {count} armies into {target}: tap a number, or use `/occupy`.",
    ),
    Reason.NOTHING_TO_PLACE: N_(
        "You have no armies left to place. Attack, fortify or end your turn."
    ),
    Reason.NOT_YOURS: N_("{territory} is {owner}'s, not yours."),
    Reason.PLACE_RANGE: NN_(
        "You can place {least} to {count} army.", "You can place {least} to {count} armies."
    ),
    Reason.TRADE_TOO_LATE: N_(
        "It is too late to trade this turn: that is done before you place your last new army "
        "and attack."
    ),
    Reason.NO_SET: NN_("You hold {count} card and no set.", "You hold {count} cards and no set."),
    Reason.NOT_A_SET: N_("Those cards are not a set."),
    Reason.CARDS_NOT_HELD: N_("You do not hold all of those cards. `/cards` shows your hand."),
    Reason.OWN_TARGET: N_("{target} is already yours. Attack an enemy territory."),
    Reason.TEAMMATE_TARGET: N_("{target} belongs to {owner}, who is on your team."),
    Reason.OUT_OF_REACH: N_("None of your territories borders {target}."),
    Reason.NO_BORDER: N_("{source} does not border {target}."),
    Reason.TOO_FEW_TO_ATTACK: N_("{source} has 1 army and needs 2 to attack."),
    Reason.DICE_RANGE: NN_(
        "From {source} you can roll {least} to {count} die: one army always stays home.",
        "From {source} you can roll {least} to {count} dice: one army always stays home.",
    ),
    Reason.KEEP_RANGE: NN_(
        "You can keep {least} to {count} army in {source}, so that at least one attacks.",
        "You can keep {least} to {count} armies in {source}, so that at least one attacks.",
    ),
    Reason.NOTHING_TO_OCCUPY: N_(
        "There is nothing to move into. That comes after a territory falls."
    ),
    Reason.OCCUPY_RANGE: NN_(
        "Move {least} to {count} army into {target}: at least as many as the dice you rolled, and"
        " one must stay in {source}.",
        "Move {least} to {count} armies into {target}: at least as many as the dice you rolled, "
        "and one must stay in {source}.",
    ),
    Reason.SAME_TERRITORY: N_(
        "The armies are already in {source}. Pick another territory to go to."
    ),
    Reason.NO_CHAIN: N_("No chain of your own territories leads from {source} to {target}."),
    Reason.TOO_FEW_TO_FORTIFY: N_("{source} has only 1 army, and that one must stay."),
    Reason.FORTIFY_RANGE: NN_(
        "You can move {least} to {count} army: one must stay in {source}.",
        "You can move {least} to {count} armies: one must stay in {source}.",
    ),
    Reason.NOTHING_TO_UNDO: N_(
        "There is nothing to take back. Undo reverses placements and a move-in, "
        "but never a roll or a trade."
    ),
    Objection.REPEATED: N_("That is already done."),
    Objection.STALE: N_(
        "The game moved on before that tap, so it did nothing. Look at the board again."
    ),
    Objection.NO_GAME: N_(
        "There is no game in this channel. `/new` opens one. For a game in a thread, go there."
    ),
    Objection.CHANNEL_BUSY: N_(
        "This channel already has a game: `/map` shows it and `/abandon` ends it. "
        "`/new thread:True` opens another in a thread of its own."
    ),
    Objection.NOT_STARTED: N_(
        "The game has not started yet. The host can tap **Start** or use `/start`."
    ),
    Objection.ALREADY_STARTED: N_(
        "The game has already started. Anyone can watch, `/resign` leaves it, and `/takeover` "
        "takes a seat that was left."
    ),
    Objection.ENDED: N_("That game is over. `/new` starts another."),
    Objection.ALREADY_SEATED: N_("You already have a seat."),
    Objection.NOT_IN_LOBBY: N_("You have no seat to leave."),
    Objection.TABLE_FULL: N_("Every seat is taken. The host's menu in the lobby can free one."),
    Objection.TABLE_CLOSED: N_(
        "This table is closed to others. You can watch, and `/lobbies` shows the open ones."
    ),
    Objection.BARRED: N_("A moderator removed you from this table, so you cannot come back to it."),
    Objection.NOT_CHALLENGED: N_("You have no seat in this challenge, so none to decline."),
    Objection.NO_CPU_IN_CHALLENGE: N_("A challenge is for people only. `/new` allows CPUs."),
    Objection.SEASON_CLOSED: N_("That season is already closed. `/season` shows the new one."),
    Objection.SEASON_EMPTY: N_("This season has no rated game yet, so there is no table to keep."),
    Objection.HOST_ONLY: N_("Only the host, {host}, or a moderator can do that."),
    Objection.JOIN_FIRST: N_(
        "Anyone seated can do that here, so tap **Join** or use `/join` first."
    ),
    Objection.DESERTED: N_("Nobody is playing, so the CPUs wait too. `/back` gets the game going."),
    Objection.TOO_FEW_SEATS: Message(
        lambda: _("A game needs at least {number} players, people or CPUs.").format(
            number=MIN_SEATS
        )
    ),
    Objection.NO_CPU: N_("There is no CPU at the table."),
    Objection.SEAT_GONE: N_("That seat has changed in the meantime. Look at the lobby again."),
    Objection.NOT_ALONE: N_("You are no longer alone at the table. Tap **Start** to play."),
    Objection.SPECTATOR: N_(
        "You are watching this game, so you have no moves or cards in it. "
        "Zoom, Regions and the log are open to everyone."
    ),
    Objection.CPU_PLAYS_SEAT: N_("The CPU is finishing your setup. You take over in round 1."),
    Objection.PLAYERS_SET_SPEED: N_(
        "Only the people playing can set the CPUs' speed, or the host when only CPUs are left."
    ),
    Objection.PLAYERS_END_GAME: N_(
        "Only the people playing, or someone with Manage Channels, can end this game."
    ),
    Objection.ALREADY_VOTED: NN_(
        "You have already asked to end the game; {count} person must still agree.",
        "You have already asked to end the game; {count} people must still agree.",
    ),
    Objection.TIME_UP: N_("Your time has run out, so a stand-in finishes this turn."),
    Objection.STOOD_IN: N_(
        "You missed too many turns, so a CPU plays your seat until you are back."
    ),
    Objection.NO_CLOCK: N_("This game has no clock, so there is nothing to stop."),
    Objection.ALREADY_PAUSED: N_("The clock is already paused. `/pause` starts it again."),
    Objection.NOT_PAUSED: N_("The clock is already running."),
    Objection.AWAY_FORBIDDEN: N_(
        "The host, {host}, has turned `/away` off for this game. `/pause` asks everyone to wait."
    ),
    Objection.AWAY_USED_UP: N_(
        "You have used your days away in this game. `/pause` asks everyone to wait."
    ),
    # Translators: {left} is such as "3 days".
    Objection.AWAY_TOO_LONG: N_("You have only {left} of time away left in this game."),
    Objection.TURN_HAS_COME: N_("It is your turn now, so there is nothing to wait for."),
    Objection.ONE_ROLL: N_(
        "`attack` rolls the dice only once, and {target} holds against that. "
        "`blitz` rolls until it is decided; `attack … 3 dice` says that you mean one roll."
    ),
    Objection.SEAT_TAKEN_OVER: N_(
        "Your seat was taken over by a newcomer, so you are watching now."
    ),
    Objection.REMOVED: N_("You were removed, so a CPU is playing your seat."),
    Objection.MOTION_GONE: N_("That vote is over."),
    Objection.ALREADY_AGREED: NN_(
        "You have already agreed; {count} person must still do so.",
        "You have already agreed; {count} people must still do so.",
    ),
    Objection.MODERATOR_ONLY: N_("Only someone with Manage Channels can do that."),
    Objection.AWARD_TO_SELF: N_(
        "You cannot award a rated game to your own side. Ask another moderator."
    ),
    Objection.KICK_TO_WIN: N_(
        "You cannot remove your last rival from a rated game, since you would win by it. Ask "
        "another moderator."
    ),
    Objection.NO_SAY_AFTER_FORFEIT: N_(
        "You have forfeited, so you have no say in ending this game. Those still playing can end "
        "it, and so can a moderator. If only CPUs are left, tap **Skip to the result**."
    ),
    Objection.NOT_PLAYING: N_("No such person is playing in this game."),
    Objection.SECOND_SEAT: N_("You have had a seat in this game, and nobody takes a second one."),
    Objection.NO_VACANCY: N_(
        "No seat is free. One comes free when a player resigns, is removed or misses their turns."
    ),
    Objection.NOBODY_TO_CONCEDE_TO: N_(
        "No other person is playing right now, and you cannot concede to a CPU. "
        "`/resign` gives up your seat, and `/abandon` ends the game."
    ),
    Objection.CONCEDE_TO_OTHER: N_("You can concede only to another person who is still playing."),
    Objection.TOO_OFTEN: N_(
        "Too many {ration} in one minute: the limit is {limit}. Wait a moment."
    ),
    Objection.TOO_BUSY: N_(
        "I am still busy with earlier requests from here. Try again in a moment."
    ),
    Objection.SERVER_FULL: N_(
        "This server is at its limit of open games ({limit}). End one first."
    ),
    Objection.TOO_MANY_CPU_TABLES: N_(
        "This server is at its limit of games with CPUs alone ({limit}). Take a seat, or wait."
    ),
    Objection.DISK_FULL: N_(
        "I could not save that, because my storage is full. Nothing has changed. "
        "Whoever runs this bot needs to know."
    ),
    Objection.DATABASE_BUSY: N_(
        "I could not save that, because another program is holding my database. "
        "Nothing has changed. Try again in a moment."
    ),
    Objection.STORAGE_FAULT: N_(
        "I could not save that, because my storage is failing or cannot be written to. "
        "Nothing has changed. Whoever runs this bot needs to know."
    ),
    Objection.LOST_IN_RESTORE: N_(
        "This game was lost when the bot was restored from a backup that is older than the game. "
        "`/new` opens another."
    ),
    Objection.UNREADABLE: N_(
        "This channel's game is damaged, and has been set aside for whoever runs this bot. "
        "`/new` opens another."
    ),
    InputReason.NOT_YOUR_REMATCH: N_(
        "A rematch is for those who played. `/new` opens a game of your own."
    ),
    InputReason.MAP_REMOVED: N_(
        "That map is no longer on this server. `/new` opens a game on another."
    ),
    InputReason.TOO_LONG: NN_(
        "That is too long: I read {limit} character at most.",
        "That is too long: I read {limit} characters at most.",
    ),
    Objection.RATED: N_("This game is rated, so its hints stay off."),
    Objection.TEAM_SEATS: NN_(
        "{teams} takes exactly {limit} player, people or CPUs.",
        "{teams} takes exactly {limit} players, people or CPUs.",
    ),
    Objection.CPU_PLAYS_TURN: N_("A CPU plays this turn, since you are away. `/back` ends that."),
    Objection.SIDE_FULL: N_("That side is full. The host can swap two players."),
    Objection.ON_THAT_SIDE: N_("You are already on that side."),
    Objection.NO_TEAM: N_("You are not on a team in this game."),
    Objection.NO_LISTENER: N_("No other person is on your team, so there is nobody to write to."),
    Objection.NOTHING_WRITTEN: N_("That message was empty."),
    Objection.MESSAGE_TOO_LONG: NN_(
        "A message to your team can have {limit} character at most.",
        "A message to your team can have {limit} characters at most.",
    ),
    Objection.NOBODY_WAITS: N_("You are in no running game that has a clock or other people."),
    Objection.AWAY_NOWHERE: N_("You are not away in any game."),
    Objection.NOT_SILENT: N_(
        "A player can be voted out only in a game with no clock, once it has waited 3 days for "
        "their move and they have been warned. Time away does not count. I will ping you then."
    ),
    Objection.OWN_REMOVAL: N_(
        "You cannot vote yourself out. Make a move to stay, or use `/resign`."
    ),
    Objection.VOTED_OUT_ALREADY: N_("You have already voted. It takes more votes, or more time."),
    Objection.TOO_MANY_FOR_MAP: NN_(
        "That map has room for only {limit} player.", "That map has room for only {limit} players."
    ),
    Objection.TOO_MANY_FOLLOWERS: NN_(
        "This game has its {limit} follower. You can still watch it.",
        "This game has its {limit} followers. You can still watch it.",
    ),
    Objection.REVIEW_TOO_SOON: N_("A game can be reviewed once it has ended."),
    Objection.NO_TURN_PLAYED: N_(
        "That game ended before its first turn: there is nothing to review."
    ),
    Objection.NO_REVIEW: N_("I could not make the review just now. Try again in a moment."),
    InputReason.NO_REPLAY_IN_FOG: N_("A fogged game shows nothing to replay until it has ended."),
    InputReason.RESTARTING: N_("I am restarting, so that did nothing. Try again in a minute."),
    InputReason.NO_REPLAY: N_("I could not make the replay just now. Try again in a moment."),
    InputReason.IN_THE_FOG: N_("{territory} is in the fog."),
    Objection.STILL_IMPORTING: N_(
        "I am still reading another map for this server. Try again soon."
    ),
    Objection.SHELF_FULL: NN_(
        "This server has added its {limit} map. `/removemap` makes room.",
        "This server has added its {limit} maps. `/removemap` makes room.",
    ),
    InputReason.AMBIGUOUS: N_("{typed} could be {candidates}. Which do you mean?"),
    InputReason.A_REGION: N_("{typed} is a region. Name one of its territories: {candidates}."),
    InputReason.UNKNOWN_PLACE: N_("No region or territory on this map is called {typed}."),
    InputReason.UNKNOWN_LANGUAGE: N_("I do not speak {typed}. Choose {candidates}."),
    InputReason.UNKNOWN_MAP: N_(
        "There is no map called {typed}. Choose {candidates}; `/maps` shows them."
    ),
    InputReason.NOT_A_COUNT: N_(
        "{typed} is not a number of armies. Use a whole number, `half` or `all`."
    ),
    InputReason.NOT_THREE_CARDS: N_(
        "I cannot read {typed} as three of your cards. Pick a set from the list, "
        "or leave `cards` out to trade your best one."
    ),
    InputReason.NO_SUCH_CARD: N_("No card is called {typed}."),
    InputReason.CARDS_MISSING: N_("You hold {lacking}."),
    InputReason.UNKNOWN_CONTROL: N_("I do not know that button. `/map` shows a fresh board."),
    InputReason.NOT_IN_SERVER: N_("Games are played in a server's channel. Use `/new` there."),
    InputReason.MISSING_PERMISSIONS: N_(
        "I cannot run a game here without {missing}. Ask an admin to allow it."
    ),
    InputReason.MISSING_FOR_THREAD: N_(
        "I cannot run a game in a thread here without {missing}. Ask an admin to allow it, "
        "or use `/new thread:False`."
    ),
    InputReason.NO_THREAD: N_(
        "Discord would not open a thread: {typed}. `/new thread:False` plays here."
    ),
    InputReason.NOT_IN_THREAD: N_(
        "I am not a member of this private thread, so I cannot post in it. "
        "Mention me here with @ to add me, then try again."
    ),
    InputReason.CHALLENGES_SELF: N_(
        "You cannot challenge yourself. Name someone else, or nobody to let anyone accept."
    ),
    InputReason.CHALLENGES_BOT: N_("A bot cannot accept a challenge. `/new` lets you play CPUs."),
    InputReason.CANNOT_SEE_CHANNEL: N_(
        "{typed} cannot see this channel. Make the challenge in one that all the players can see."
    ),
    InputReason.ADMIN_ONLY: N_("Only someone with Manage Server can do that."),
    InputReason.BAD_MAP: N_("That map was not added."),
    InputReason.NOT_FETCHED: N_("Discord would not hand me {typed}. Upload it again."),
    InputReason.NO_OWN_MAPS: N_(
        "This server has added no maps, and the built-in ones cannot be removed."
    ),
    InputReason.NOT_AN_OWN_MAP: N_(
        "This server has added no map called {typed}. Choose {candidates}."
    ),
    InputReason.NOT_A_TURN_TIME: N_(
        "{typed} is not a turn time that I can use. Give 1 minute to 7 days, "
        "such as `5m`, `24h` or `3d`, or `off`."
    ),
    InputReason.NOT_QUIET_HOURS: N_(
        "I cannot read {typed} as quiet hours. Write up to 18 hours, like `22:00-08:00` or "
        "`10pm-8am`."
    ),
    InputReason.UNKNOWN_ZONE: N_(
        "I do not know the time zone {typed}. Give a large city in yours, such as `Berlin` or "
        "`New York`, or an offset such as `UTC+2`."
    ),
    InputReason.ZONE_NEEDED: N_(
        "Quiet hours need your time zone too, such as `Berlin` or `UTC+2`."
    ),
    InputReason.ODDS_OF_WHAT: N_(
        "Give both `attackers` and `defenders`, or a `target` in this game."
    ),
    InputReason.NONE_TO_ATTACK: NN_(
        "With {count} army, none is left to attack with: at least one stays home.",
        "With {count} armies, none is left to attack with: at least one stays home.",
    ),
    InputReason.KEEPS_ALL: NN_(
        "`keep` holds back all {count} army, so none is left to attack with. It can be {limit} at"
        " most.",
        "`keep` holds back all {count} armies, so none is left to attack with. It can be {limit} "
        "at most.",
    ),
    InputReason.NO_THREAT: N_(
        "No enemy can attack {target} now. Add `attackers` to try any number."
    ),
    InputReason.NEIGHBOURS_TOO_WEAK: N_(
        "No neighbour can attack {target} now: that takes 2 armies. "
        "Add `attackers` to try any number."
    ),
    InputReason.YOURS_TOO_WEAK: N_(
        "None of your territories can attack {target} now: that takes 2 armies. "
        "Add `attackers` to try any number."
    ),
    InputReason.ATTACKS_ITSELF: N_(
        "{source} cannot attack itself. Name a territory that borders it."
    ),
    InputReason.SAME_SIDE: N_("{source} cannot attack {target}: both are on {owner}'s side."),
    InputReason.NEUTRAL_SOURCE: N_("{source} is neutral, and neutral armies never attack."),
    InputReason.NOT_CLAIMED: N_(
        "Nobody has claimed {territory} yet, so it has no armies to fight with."
    ),
    InputReason.NO_ROOM_TO_LEARN: N_(
        "There is a game here already, and I cannot open a thread for yours. "
        "Type `/learn` in another channel."
    ),
    InputReason.NO_HINT: N_(
        "The expert could not finish thinking just now. Try again in a moment."
    ),
    InputReason.LINE_TOO_LONG: NN_(
        "A line holds {limit} character at most. Codes like `tx` are shorter.",
        "A line holds {limit} characters at most. Codes like `tx` are shorter.",
    ),
    InputReason.NO_ORDERS: N_("That holds no orders. Start with `trade`, `place` or `blitz`."),
    InputReason.UNKNOWN_ORDER: N_(
        "A step cannot start with {typed}. Use `trade`, `place`, `attack`, `blitz`, `occupy`, "
        "`fortify` or `done`."
    ),
    # Translators: {deed} is an example of a typed step.
    InputReason.ORDER_SHAPE: N_("I cannot read that step. Write it like {deed}."),
    InputReason.TWO_READINGS: N_(
        'That can be read in two ways. Put the name in quotes: `place 5 "12"`.'
    ),
    InputReason.AFTER_THE_END: N_(
        "Nothing can come after `fortify` or `done`, because they end the turn."
    ),
    InputReason.ONLY_PICKS: N_(
        "The game is still being set up, so a line can only list territories."
    ),
}
IN_A_LINE: Mapping[StrEnum, str] = {
    Reason.TRADE_FIRST: NN_(
        "With {count} card you must trade. Add a `trade` step before this.",
        "With {count} cards you must trade. Add a `trade` step before this.",
    ),
    Reason.PLACE_FIRST: NN_(
        "You would still have {count} army to place. Add a `place` step before this.",
        "You would still have {count} armies to place. Add a `place` step before this.",
    ),
    Reason.MOVE_IN_FIRST: NN_(
        "First move {least} to {count} army into {target}: start the line with `occupy`.",
        "First move {least} to {count} armies into {target}: start the line with `occupy`.",
    ),
    Reason.NOTHING_TO_PLACE: N_(
        "The steps before this one place all your armies. Give them numbers that leave some "
        "over, or leave this step out."
    ),
    InputReason.NOT_THREE_CARDS: N_(
        "{typed} is not three of your cards. `trade` alone takes your best set."
    ),
    Reason.TRADE_TOO_LATE: N_("A trade must come before the last new army is placed."),
}
"""Replacements for a typed line, where the usual sentence names a button."""
AFTER_PLACING: Mapping[StrEnum, str] = {
    Reason.NOTHING_TO_PLACE: N_(
        "You have already placed all your new armies. Leave this step out."
    ),
    Reason.TRADE_TOO_LATE: N_(
        "You have already placed all your new armies, so it is too late to trade this turn. "
        "Leave this step out."
    ),
}
"""Replacements for when the cause is a move made before the line."""
_IN_TEAMS: Mapping[StrEnum, str] = {
    Objection.NOBODY_TO_CONCEDE_TO: N_(
        "Only CPUs are playing against your team, and you cannot concede to a CPU. "
        "`/resign` gives up your seat, and `/abandon` ends the game."
    ),
    Objection.CONCEDE_TO_OTHER: N_(
        "You can concede only to another team, and to a person on it who is still playing."
    ),
}
_ONE_NUMBER: Mapping[StrEnum, str] = {
    Reason.MOVE_IN_FIRST: NN_(
        "First move only {count} army into {target}: tap a number, or use `/occupy`.",
        "First move only {count} armies into {target}: tap a number, or use `/occupy`.",
    ),
    Reason.PLACE_RANGE: NN_(
        "You can place only {count} army.", "You can place only {count} armies."
    ),
    Reason.DICE_RANGE: NN_(
        "From {source} you can roll only {count} die: one army always stays home.",
        "From {source} you can roll only {count} dice: one army always stays home.",
    ),
    Reason.KEEP_RANGE: NN_(
        "You can keep only {count} army in {source}, so that at least one attacks.",
        "You can keep only {count} armies in {source}, so that at least one attacks.",
    ),
    Reason.OCCUPY_RANGE: NN_(
        "Move only {count} army into {target}: at least as many as the dice you rolled, and one "
        "must stay in {source}.",
        "Move only {count} armies into {target}: at least as many as the dice you rolled, and one"
        " must stay in {source}.",
    ),
    Reason.FORTIFY_RANGE: NN_(
        "You can move only {count} army: one must stay in {source}.",
        "You can move only {count} armies: one must stay in {source}.",
    ),
}
"""Replacements for when a range holds a single number."""
_ONE_NUMBER_IN_A_LINE = NN_(
    "First move only {count} army into {target}: start the line with `occupy`.",
    "First move only {count} armies into {target}: start the line with `occupy`.",
)
_COUNTED = ("cards", "armies", "waiting", "most", "limit")
"""The first of these facts that a refusal has is its `{count}`, and picks its plural form."""
_QUOTAS = Translated(
    {
        # Translators: these three are {ration} in "Too many {ration} in one minute".
        Quota.MOVES: NP_("too many", "moves"),
        Quota.REPLAYS: NP_("too many", "replays"),
        Quota.HINTS: NP_("too many", "hints"),
    }
)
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
    told: dict[str, Any] = {
        key: write(facts[key]) for key, write in _WRITERS.items() if key in facts
    }
    told["count"] = next((facts[key] for key in _COUNTED if key in facts), None)
    if view is not None:
        names = Names(view)
        told |= {key: names.seat(facts[key]) for key in ("seat", "owner") if key in facts}
        places = ("territory", "source", "target")
        told |= {key: names.territory(facts[key]) for key in places if key in facts}
        told["lacking"] = cards.lacking(names, facts.get("absent", ()), facts.get("short", {}))
    special = _in_this_game(refusal, view) if view else None
    sentence = (special or _sentence(refusal, in_a_line)).format(**told)
    if view and refusal.reason in _ABOUT_CARDS and view.options.sets is Sets.NONE:
        return sentence
    return joined(sentence, _advice(refusal, view, in_a_line))


def _sentence(refusal: Refusal, in_a_line: bool) -> str:
    reason, facts = refusal.reason, refusal.facts
    if reason in _ONE_NUMBER and facts["least"] == facts["most"]:
        typed = in_a_line and reason is Reason.MOVE_IN_FIRST
        return _ONE_NUMBER_IN_A_LINE if typed else _ONE_NUMBER[reason]
    return IN_A_LINE[reason] if in_a_line and reason in IN_A_LINE else SENTENCES[reason]


def _advice(refusal: Refusal, view: View | None, in_a_line: bool) -> str:
    """A sentence to follow the refusal's own, or nothing."""
    reason, facts = refusal.reason, refusal.facts
    if facts.get("suggestions"):
        return _("Did you mean {candidates}?").format(candidates=_either(facts["suggestions"]))
    if reason is InputReason.BAD_MAP:
        return own_maps.cause(facts["cause"])
    if reason in (Reason.NO_SET, Reason.NOT_A_SET):
        return cards.WHAT_A_SET_IS
    if view is None:
        return ""
    if other := facts.get("instead"):
        names = Names(view)
        return _("{source} ({armies}) can attack {target}.").format(
            source=names.territory(other),
            armies=view.armies[other],
            target=names.territory(facts["target"]),
        )
    if reason in (InputReason.NO_SUCH_CARD, InputReason.CARDS_MISSING):
        return cards.to_choose_from(view)
    if reason is Reason.TRADE_TOO_LATE and view.undoable and not view.conquered and not in_a_line:
        return _("**Undo** takes you back there.")
    return ""


def explain_step(mistake: Mistake, view: View) -> list[str]:
    """Why a line cannot be played. The view is of the game as it stands, before the line."""
    halt = mistake.halt
    reason = explain(mistake, halt.view if halt else view, in_a_line=True)
    if halt is None:
        return [reason]
    if mistake.reason not in AFTER_PLACING:
        return [orders.EVEN_WITH_LUCK, reason] if halt.after_dice else [reason]
    has_placed = view.seat == view.viewer and view.phase is not Phase.REINFORCE
    if has_placed and halt.view.sets_traded == view.sets_traded:
        return [str(_in_this_game(mistake, view) or AFTER_PLACING[mistake.reason])]
    return [reason]


def _in_this_game(refusal: Refusal, view: View) -> str | None:
    """A replacement sentence, if the map or the options make the usual one untrue."""
    reason, facts, options = refusal.reason, refusal.facts, view.options
    if reason in (Reason.NOT_YOURS, Reason.ALREADY_CLAIMED) and facts["owner"] is None:
        taken = reason is Reason.ALREADY_CLAIMED
        return (
            _("{territory} is taken. Pick an empty one.")
            if taken
            else _("{territory} is not yours.")
        )
    if reason in (Reason.NOT_YOURS, Reason.ALREADY_CLAIMED) and facts["owner"] == NEUTRAL:
        return (
            _("{territory} is neutral, and cannot be claimed. Pick an empty territory.")
            if view.phase is Phase.CLAIM
            else _("{territory} is neutral, not yours.")
        )
    if reason is Reason.NO_BORDER and facts["source"] in view.board.borders[facts["target"]]:
        return _("That border is one-way: {source} cannot attack {target}.")
    if reason is Reason.OUT_OF_REACH:
        beside = (view.owner[each] for each in view.board.borders[facts["target"]])
        return (
            _("Your borders with {target} lead one way only: out of it.")
            if view.viewer in beside
            else None
        )
    if reason is Reason.NO_CHAIN and options.fortify is Fortifying.ADJACENT:
        return _(
            "In this game armies move only to a neighbour, and {source} has no border to {target}."
        )
    if reason in _ABOUT_CARDS and options.sets is Sets.NONE:
        return _("This game is played without cards.")
    return _IN_TEAMS.get(reason) if options.teams else None


def shut_out(missing: list[str]) -> str:
    return _(
        "The game is saved, but without {missing} I cannot post here, so nobody is pinged and "
        "the clock stands still. Ask an admin to allow it."
    ).format(missing=_WRITERS["missing"](missing))


def _either(names: list[str]) -> str:
    return listing(map(escape, names), most=10, last="or")


_WRITERS: Mapping[str, Callable[[Any], str]] = {
    "typed": quote,
    "host": escape,
    "teams": str,
    "ration": _QUOTAS.__getitem__,
    "least": str,
    "left": times.length,
    "limit": number,
    "deed": orders.SHAPES.__getitem__,
    "candidates": _either,
    "missing": lambda names: listing(f"**{PERMISSIONS[name]}**" for name in names),
}


translate_constants(__name__)
