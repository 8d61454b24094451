"""Why a position has its value."""

from ..message import N_

WINS_WITH = N_("with {move} {seat:seat} wins within {turns:# turn|# turns}, whatever the others do")
CANNOT_FORCE = N_("{seat:seat} cannot force a win: {fact}")
KINGMAKER = N_("{seat:seat} is a kingmaker: each of its moves hands another seat a forced win")
WINS_AFTER = N_("{seat:seat} wins after {moves:or}")
