"""Why a diagram has no completion, or why no game arrives at it."""

from ..message import N_

# Completions.
CLASH = N_("the givens on {places:and} clash: {limit}")
NO_CANDIDATE = N_("no piece can go on {cell}: the limits close it to every seat")
SEATS_SHORT = N_(
    "{where} has {empty:# empty cell|# empty cells}, and the limits and pieces of the "
    "seats can fill at most {most}"
)
SUITS_SHORT = N_(
    "{where} has {empty:# empty cell|# empty cells}, and the limits and pieces of the "
    "suits can fill at most {most}"
)
THE_BOARD = N_("the board")
NEVER_FULL = N_("even the empty board cannot be filled within the limits and the pieces")
DEAD_END = N_("no full board within the limits keeps the {places:# given|# givens} on {places:and}")

# Games.
FEW_TURNS = N_("{behind:seat} has had at most {most:# turn|# turns}")
UNEVEN_TURNS = N_("{behind:seat} has had at most {most:# turn|# turns} and {ahead:seat} at least {least}")
OUT_OF_ORDER = N_("{turns}, which the order of play does not allow")
OUT_OF_ORDER_TO_MOVE = N_("{turns}, which the order of play does not allow with {seat:seat} to move")
OUT_OF_ORDER_MOVED = N_("{turns}, which the order of play does not allow with {seat:seat} the last to move")
NEVER_DOOMED = N_("{seat:seat} is not stuck and no piece has been cleared, so it was never doomed")
DOOMED_EMPTY_HAND = N_("{seat:seat} has placed all its pieces, so it cannot be doomed")
WON_TWICE = N_("whichever piece {seat:seat} placed last, it had won already")
NOBODY_STUCK = N_(
    "placements alone do not explain the piece counts ({counts:and 16}), the turn and the "
    "statuses, and every seat has too many placements to have been stuck"
)
NO_LAST_MOVE = N_("no legal move of any seat can have been the last one")
NO_WAY_BACK = N_("moves played backwards lead to {count:# position|# positions}, none from a game")
NOT_LISTED = N_("games reach {count:# position|# positions}, up to symmetry, and this is not one")
NO_ORDER = N_("no order of these pieces leaves each seat stuck on just the turns that the diagram needs")
NO_ORDER_WITH_GONE = N_(
    "no order of these pieces, with any pieces for the seats that are gone, leaves each "
    "seat stuck on just the turns that the diagram needs"
)
