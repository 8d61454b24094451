"""Why a condition can or cannot be reached. What a reason does not mention is as in the question."""

from ..message import N_

VALUE_NOW = N_("now {term} is {value}")
VALUE_AT_END = N_("at the end {term} is {value}")

ALWAYS_FAILS = N_('"{clause}" must hold throughout, and does not')
OVER_WITHOUT = N_('the game is over, and "{clause}" does not hold')
NO_PLY_LEFT = N_('no ply is left, and "{clause}" does not hold')

NOT_ALONE = N_('"{clause}" cannot be reached even by itself')
ONLY_APART = N_("{clauses:and 40} cannot be reached together, though they can if any one is left out")
NOT_TOGETHER = N_("{clauses:and 40} cannot be reached together; whether fewer can was not worked out")
QUOTED = N_('"{clause}"')

ALWAYS_PREVENTS = N_('it could be reached if "{always}" did not have to hold throughout')
DESPITE_ALWAYS = N_('it could not be reached even if "{always}" did not have to hold throughout')
HELP_WOULD_DO = N_("with everyone's help it could be reached, in {plies:# ply|# plies}")
HELP_WOULD_NOT_DO = N_("it could not be reached even with everyone's help")
TOO_FEW_PLIES = N_("it could be reached with more plies")
NO_DEPTH_WOULD_DO = N_("it could not be reached with any number of plies")
RULED_OUT = N_("every way to play on was ruled out")
