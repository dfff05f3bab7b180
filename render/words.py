"""Every word in the pictures. Read each with `str` or `format`, which translate it."""

from engine.translation import N_, NN_, NP_

SETUP = NP_("phase", "Setup")
ROUND = N_("Round {round}")
WON = NP_("picture", "Won in round {round}")

# Translators: these five head narrow columns. This one has room for about 12 characters, and
# the others for 8. Abbreviate them.
TERRITORIES = NP_("picture", "Territories")
ARMIES = NP_("picture", "Armies")
INCOME = NP_("picture", "Income")
TO_PLACE = NP_("picture", "To place")
CARDS = NP_("picture", "Cards")
# Translators: what the next set of cards pays. About 14 characters fit.
NEXT_SET = NP_("picture", "Next set +{armies}")
FIXED_SETS = NP_("picture", "Sets +{least} to +{most}")
TEAMS = NP_("picture", "Teams {letters}")
TEAM_LETTERS = "ABC"
UNKNOWN = "?"
# Translators: said of a player who was knocked out. About twelve letters fit.
OUT = NP_("picture", "out")

TERRITORIES_TITLE = NP_("chart", "Territories")
ARMIES_TITLE = NP_("chart", "Armies")
CHANCE_TO_WIN = NP_("chart", "Chance to win, in %")
ROUND_AXIS = NP_("picture", "Round")
AVERAGED: str = NN_(
    "averaged over {count} round at a time", "averaged over {count} rounds at a time"
)

FACES = NP_("picture", "Faces rolled")
LOSSES = NP_("picture", "Armies lost")
UNLUCKY = NP_("picture", "unlucky")
LUCKY = NP_("picture", "lucky")
DICE = NN_("{count} die", "{count} dice")
DIE = "1 die"
"""Unused, and kept because it was released."""
NO_DICE = NP_("picture", "No dice rolled yet")
# Translators: both are numbers of armies.
LOST = NP_("picture", "{lost} lost, {expected} expected")
FAIR_LINE = NP_("picture", "fair share")
USUAL_BAND = NP_("picture", "usual range, about 19 in 20")
