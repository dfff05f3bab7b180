"""Every word in the pictures that look back on a game."""

SETUP = "Setup"
ROUND = "Round {round:,}"
WON = "Won in round {round:,}"

TERRITORIES = "Territories"
ARMIES = "Armies"
ROUND_AXIS = "Round"
AVERAGED = "averaged over {rounds} rounds at a time"

FACES = "Faces rolled"
LOSSES = "Armies lost"
UNLUCKY, LUCKY = "unlucky", "lucky"
DIE, DICE = "1 die", "{count:,} dice"
NO_DICE = "No dice rolled yet"
LOST = "{lost:,} lost, {expected} expected"
FAIR_LINE = "fair share"
USUAL_BAND = "usual range, about 19 in 20"
