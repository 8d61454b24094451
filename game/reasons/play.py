"""What a search has found: the moves that are bound to come, and the answer to each try."""

from ..message import N_

# Parts of other reasons.
PLAYS = N_("{seat:seat} plays {move}")
PLIES = N_("{plies:commas}")
PLIES_THEN = N_("{plies:commas}, and then {fact}")
THESE_MOVES = N_("{moves:or 2000}")
ANY_MOVE = N_("any of its {count:,} moves")
ANY_OTHER_MOVE = N_("any of its {count:,} other moves")
WINS = N_("{seat:seat} wins")
WINS_IN_TIME = N_("{seat:seat} wins in time")
IS_PUT_OUT = N_("{seat:seat} is put out")
IS_PUT_OUT_IN_TIME = N_("{seat:seat} is put out in time")

FIRST_FORCED = N_("first, with no choice, {plies:commas}")
FIRST_DEFENDED = N_("first, against the best defence, {plies:commas}")
THEN = N_("then {fact}")
TRY = N_("if {seat:seat} tries {tries}, {defence}")
HELPED_TRY = N_("if {seat:seat} tries {tries} (and then, for instance, {helpers:commas}), {defence}")
OTHER_TRIES = N_("{seat:seat}'s other tries fail too; the defences to them were not worked out")
NO_WAY = N_("every way to play on was ruled out: in none of them {goal}")
NO_TRY = N_("every try was ruled out: against the best defence by {against:seats}, in none of them {goal}")
