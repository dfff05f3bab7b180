"""Every sentence and label on the touch board's page.

The page fills in each `{name}`. Of an `NN_`, it picks the form by the `{count}`.
Buttons that chat has too take their names from `labels`.
"""

from bot.tables.model.table import Speed
from bot.words import labels, languages
from engine.translation import N_, NN_, NP_
from render import words as pictures

_LABELS = vars(labels)

_GETTING_IN = {
    "title": "Marchlands",
    "title_game": N_("{map} · Marchlands"),
    "title_your_turn": N_("Your turn · {map} · Marchlands"),
    "loading": N_("Opening the board…"),
    "reconnecting": N_("No connection. Reconnecting…"),
    "no_link": N_("To open a board, tap Open board on a game in Discord, or type /board there."),
    "closed_to_you": N_(
        "This board is no longer open to you. Type /board in Discord for a new link."
    ),
    "game_gone": N_("This game is no longer there."),
    "too_many": N_("The board is too busy, or open in too many of your tabs."),
    "no_map": N_("The map could not be loaded."),
    "try_again": N_("Try again"),
    "pick_game": N_("Which game?"),
    "no_games": N_("You have no game in play. Type /new in a channel to start one."),
    "game": N_("{map}, round {round}"),
    "game_waiting": N_("{map}, round {round}: your turn"),
    "next_game": N_("Next game: {map}"),
}

_HEADER = {
    "your_turn": N_("Your turn"),
    "round": N_("Round {round}"),
    "round_of": N_("Round {round} of {rounds}"),
    "phase_lobby": NP_("phase", "Lobby"),
    "phase_claim": NP_("phase", "Claim"),
    "phase_setup": NP_("phase", "Setup"),
    "phase_reinforce": NP_("phase", "Reinforce"),
    "phase_attack": NP_("phase", "Attack"),
    "phase_occupy": N_("Move in"),
    "phase_fortify": NP_("phase", "Fortify"),
    "phase_finished": N_("Game over"),
    "phase_abandoned": NP_("phase", "Ended"),
    "paused": NP_("page", "Paused"),
    # Translators: the time left, as short as can be.
    "days_left": N_("{days}d {hours}h"),
    "whole_days_left": NN_("{count} day", "{count} days"),
    "whole_hours_left": NN_("{count} hour", "{count} hours"),
    "hours_left": N_("{hours}h {minutes}m"),
    "minutes_left": "{minutes}:{seconds}",
    "seats": N_("Seats and their territories"),
    "ally": NP_("page", "Ally"),
}

_MAP = {
    "map": NP_("page", "Map"),
    "zoom_in": N_("Zoom in"),
    "zoom_out": N_("Zoom out"),
    "zoom_fit": N_("Fit the map"),
    "territory_held": NN_(
        "{territory}: {name}, {count} army.", "{territory}: {name}, {count} armies."
    ),
    "capital_held": NN_(
        "{territory}, a capital: {name}, {count} army.",
        "{territory}, a capital: {name}, {count} armies.",
    ),
    "territory_neutral": NN_(
        "{territory}: neutral, {count} army that only defends.",
        "{territory}: neutral, {count} armies that only defend.",
    ),
    "territory_unclaimed": N_("{territory}: unclaimed."),
    "territory_hidden": N_("{territory}: in the fog."),
    "inspected": N_("{about} Part of {region}, worth +{bonus} whole."),
    "plus": "+{count}",
    "minus": "−{count}",
    "becomes": "→ {count}",
    "would_have": N_("It would have {count}."),
    "chance": N_("{odds} to win a blitz"),
    "caption_took": N_("{name} took {territory}."),
    "caption_held": N_("{name} attacked {territory}, and it held."),
}

_PROMPTS = {
    "controls": NP_("page", "Controls"),
    # Translators: each prompt from here on is one line on a phone: about 36 characters.
    "prompt_claim": N_("Tap an empty territory to claim it"),
    "prompt_setup": N_("Tap your territory to add an army"),
    "armies_left": NN_(
        "You have {count} army left to place.", "You have {count} armies left to place."
    ),
    "prompt_place": NN_(
        "Tap your land to place {count} army", "Tap your land to place {count} armies"
    ),
    "batch": N_("Armies for each tap"),
    "prompt_trade": N_("Trade a set of cards first"),
    "must_trade": NN_(
        "With {count} card in hand, you must trade before you place.",
        "With {count} cards in hand, you must trade before you place.",
    ),
    "prompt_attack": N_("Tap an enemy to attack"),
    "detail_attack": N_("Or tap one of your territories to see its targets and their odds."),
    "no_attacks": N_("No attack is possible"),
    "detail_no_attacks": N_("An attack needs 2 armies or more next to an enemy."),
    "prompt_target": N_("Attack from {territory}"),
    "detail_target": N_("Tap a target. Each shows your chance of taking it."),
    "battle": "{from} ({attackers}) → {to} ({defenders})",
    "prompt_keep": N_("Blitz, but keep {count} in {territory}"),
    "keep_at_home": N_("Armies to keep at home"),
    "prompt_move_in": N_("You took {territory}! Move in"),
    "armies_to_move": N_("Armies to move"),
    "prompt_fortify": N_("Tap where to move armies from"),
    "prompt_fortify_to": N_("Move from {territory} to where?"),
    "detail_fortify": N_("Tap a lit territory. You get one move, and it ends your turn."),
    "route": "{from} → {to}",
    "detail_lobby": N_("Keep this page open: the board follows by itself."),
    "playing": N_("{name} is playing…"),
    "timed_out": N_("Your time ran out, so a CPU finished your turn."),
    "timed_out_setup": N_("Your time ran out, so a CPU is finishing your setup."),
    "detail_over": N_("Replay the game move by move, or look at the standings."),
    "detail_waiting": N_("Tap a territory to see its borders."),
    "detail_watching": N_("You are watching. Tap a territory to see its borders."),
    # Translators: a noun: the place in a replay.
    "replay_at": N_("Move {at} of {count}"),
    "replay_position": N_("Position in the replay"),
}

_BUTTONS = {
    "undo": _LABELS["UNDO"],
    "roll": _LABELS["ROLL"],
    "blitz": _LABELS["BLITZ"],
    "more": _LABELS["MORE"],
    "back": _LABELS["BACK"],
    "cancel": _LABELS["CANCEL"],
    "fortify": _LABELS["FORTIFY"],
    "end_turn": _LABELS["END_TURN"],
    "end_turn_unmoved": _LABELS["END_TURN_UNMOVED"],
    "delegate": _LABELS["FINISH_FOR_ME"],
    "come_back": _LABELS["IM_BACK"],
    "trade": _LABELS["TRADE"],
    "replay": _LABELS["REPLAY"],
    "review": _LABELS["REVIEW"],
    "tab_review": _LABELS["REVIEW"],
    "reviewing": N_("Going through the game…"),
    "chance_to_win": pictures.CHANCE_TO_WIN,
    "round_axis": pictures.ROUND_AXIS,
    # Translators: buttons from here on share a phone's width in threes, so keep them short.
    "trade_for": NN_("Trade for {count} army", "Trade for {count} armies"),
    "choose_cards": N_("Choose cards"),
    "roll_with": NN_("Roll {count} die", "Roll {count} dice"),
    "all": N_("All ({count})"),
    "half": N_("Half ({count})"),
    "least": N_("Least ({count})"),
    # Translators: a button. {count} is a number of armies.
    "move_in": N_("Move in {count}"),
    "fortify_with": N_("Fortify with {count} and end turn"),
    "step_down": N_("One less"),
    "step_up": N_("One more"),
    # Translators: skips the animation of others' moves.
    "skip": NP_("page", "Skip"),
    "missed": N_("Since your last turn"),
    # Translators: starts the replay.
    "play": NP_("page", "Play"),
    "pause": NP_("page", "Pause"),
    "leave_replay": N_("Back to the game"),
    "close_replay": N_("Close the replay"),
    "close": NP_("page", "Close"),
}

_PANELS = {
    "panels": NP_("page", "Panels"),
    # Translators: a tab, where about 10 characters fit.
    "tab_standings": NP_("page", "Standings"),
    "tab_regions": _LABELS["REGIONS"],
    "tab_cards": _LABELS["MY_CARDS"],
    "tab_team": NP_("page", "Team"),
    "team_write": N_("Write to your team"),
    "team_send": NP_("page", "Send"),
    "team_cards": N_("{name}'s cards"),
    "team_no_cards": N_("{name} holds no cards"),
    "away_title": N_("Going away"),
    "away_wait": N_("The game waits for you:"),
    "away_cpu": N_("Or a CPU plays your turns. A loss still counts, and a win earns no rating:"),
    "away_days": NN_("{count} day", "{count} days"),
    "away_elsewhere": N_("For all your games at once, send /away to the bot by DM."),
    "away_until": N_("You are away until {date}. The game waits for you."),
    "away_until_cpu": N_("You are away until {date}. A CPU plays your turns."),
    "vote_out": N_("Vote out {name}"),
    "vote_out_open": N_("{name} was warned, and has not moved for days."),
    "vote_out_sure": N_("Vote out {name}?"),
    "vote_out_means": N_("They lose the game and cannot come back, if most of you agree."),
    "vote_out_wait": N_("Keep waiting"),
    "vote_out_cast": N_("You have voted {name} out. It takes more votes, or more time."),
    "tab_log": _LABELS["LOG"],
    "tab_settings": _LABELS["SETTINGS"],
    # Translators: this and the next four head narrow columns. Abbreviate to about 9 characters.
    "column_seat": NP_("page", "Seat"),
    "column_territories": NP_("page", "Territories"),
    "column_armies": _LABELS["ARMIES"],
    "column_income": NP_("page", "Income"),
    "column_cards": NP_("page", "Cards"),
    "note_rank": "#{rank}",
    "note_you": NP_("page", "You"),
    "note_team": N_("Team {team}"),
    "note_easy": N_("Easy CPU"),
    "note_normal": N_("Normal CPU"),
    "note_hard": N_("Hard CPU"),
    "note_expert": N_("Expert CPU"),
    "note_stand_in": N_("Played by a CPU"),
    # Translators: said of a player who was knocked out.
    "note_out": NP_("page", "Out"),
    "crowns": N_("A crown marks each capital."),
    "tab_missions": NP_("page", "Secret missions"),
    "secret": N_("Your mission. Your rivals cannot see it."),
    "show_on_map": NP_("page", "Show on the map"),
    "in_mission": N_("Part of your mission"),
    "fog": N_("Fog hides whatever your side does not hold or border."),
    "fog_watching": N_("Fog hides the armies from spectators until the game ends."),
    "share": N_("{name} holds {count} of {total}."),
    "region_held": N_("Held by {name}"),
    "region_progress": N_("You hold {held} of {count}"),
    "region_size": NN_("{count} territory", "{count} territories"),
    "no_cards": N_("You have no cards. Take a territory, and you draw one as your turn ends."),
    "about_sets": N_(
        "A set is three alike, one of each, or any three with a wild. "
        "Trade it while you place your armies."
    ),
    # Translators: on a card whose territory the player holds.
    "card_held": NP_("page", "Yours"),
    "symbol_foot": NP_("card", "Foot"),
    "symbol_horse": NP_("card", "Horse"),
    "symbol_cannon": NP_("card", "Cannon"),
    "symbol_wild": NP_("card", "Wild"),
    "empty_log": N_("Nothing has happened yet."),
    "sound": NP_("page", "Sound"),
    "sound_on": N_("Sound is on."),
    "sound_off": N_("Sound is off."),
    "full_screen": N_("Full screen"),
    "cpu_speed": _LABELS["CPU_SPEED"],
    **{f"speed_{speed.value}": labels.SPEEDS.messages[speed] for speed in Speed},
    "other_games": N_("Your other games"),
}

_KEYS = {
    # Translators: of the keyboard.
    "keys": NP_("page", "Keys"),
    # Translators: the keys.
    "key_move": N_("Tab, arrows"),
    "key_move_does": N_("Go to a territory or a button"),
    # Translators: the key.
    "key_pick": NP_("page", "Enter"),
    "key_pick_does": N_("Pick it"),
    "key_roll": "R",
    "key_roll_does": N_("Roll once"),
    "key_blitz": "B",
    "key_blitz_does": NP_("page", "Blitz"),
    "key_next": "N",
    "key_next_does": N_("Next phase: move in, fortify, end the turn"),
    "key_undo": "U",
    "key_undo_does": NP_("page", "Undo"),
    "key_cancel": NP_("page", "Esc"),
    "key_cancel_does": N_("Cancel or close"),
    "key_zoom": "+ − 0",
    "key_zoom_does": N_("Zoom in, zoom out, fit the map"),
    "key_sound": "M",
    "key_sound_does": N_("Sound on or off"),
    "key_full": "F",
    "key_full_does": N_("Full screen"),
}

_COACHING = {
    "coach_again": N_("Show tips"),
    "coach_close": N_("Dismiss tips"),
    "hint": _LABELS["HINT"],
    "tab_hint": N_("What the expert CPU would do"),
    "thinking": N_("The expert is thinking…"),
}

WORDS: dict[str, str] = (
    _GETTING_IN | _HEADER | _MAP | _PROMPTS | _BUTTONS | _PANELS | _KEYS | _COACHING
)


def in_use() -> dict[str, str | dict[str, str]]:
    """The words in the language in use, as the page gets them."""
    said = {
        key: _forms(each) if isinstance(each, NN_) else str(each) for key, each in WORDS.items()
    }
    return said | {"language": languages.current().replace("_", "-")}


def _forms(message: NN_) -> dict[str, str]:
    """By the plural categories that browsers know."""
    category = languages.locale_of(languages.current()).plural_form
    return {"other": message.form(5)} | {
        category(count): message.form(count) for count in range(120, -1, -1)
    }
