"""How a seat stands, and why it cannot empty its hand or be put out."""

from ..message import N_

WON = N_("the game is over: {seat:seat} has won")
GONE = N_("{seat:seat} is gone")
NO_TURN = N_("{seat:seat} has no turn left within the bound")
DOOMED = N_("{seat:seat} is doomed, and cannot be revived before its pieces are cleared")
HOLDINGS = N_(
    "{seat:seat} has {hand:# piece|# pieces} in hand, {down:,} on the board and "
    "{placements:# placement|# placements}"
)

# It cannot empty its hand.
HAND_TOO_LARGE = N_("{seat:seat} holds {hand:# piece|# pieces}, and has only {turns:# turn|# turns} left")
NO_ROOM = N_(
    "{seat:seat} holds {hand:# piece|# pieces}, and the limits leave no room for at least {short:,} of them"
)
NO_ROOM_BESIDE = N_(
    "{seat:seat} holds {hand:# piece|# pieces}, and the limits leave no room for at least "
    "{short:,} of them beside the pieces that cannot leave in time"
)
OUTRUN = N_(
    "{rival:seat} needs {turns:# turn|# turns} to empty its hand, and {seat:seat} needs "
    "{own:,}, so {rival:seat} would get there first"
)
UNHINDERED = N_("{race}: too many cells are open for anything to hold it up")
CROWDED = N_(
    "every seat places on every turn, so {seat:seat} would win with {pieces:# piece|# "
    "pieces} on the board, which holds {most:,} at most"
)

# It stays in play.
NOBODY_LEAVES = N_("under these rules the game ends when a seat is stuck, so no seat is ever eliminated")
EMPTY_HAND = N_("{seat:seat} has placed all its pieces, so it passes and is never stuck")
NO_TURN_TO_DROP_OUT = N_("{seat:seat} can only drop out on a turn of its own, and the bound leaves it none")
NO_TURN_TO_LEAVE = N_("{seat:seat} can only leave on a turn of its own, and the bound leaves it none")
REVIVED = N_("{seat:seat} is revived, so on its one turn it places or passes")
TOO_OPEN = N_(
    "{seat:seat} has {placements:# placement|# placements}, which is more than can be closed in time"
)
TOO_MANY_TO_LIFT = N_(
    "{seat:seat} has {down:# piece|# pieces} on the board, and take-backs and raids can "
    "lift at most {lifted} in time"
)
TOO_MANY_TO_COME = N_(
    "{seat:seat} has {down:# piece|# pieces} on the board and must place {more} more, and "
    "take-backs and raids can lift at most {lifted} in time"
)
CANNOT_OUTLAST = N_("{seat:seat} cannot outlast {rival:seat} in time")
REVIVABLE = N_(
    "{seat:seat} can still be revived, so being doomed does not put it out until it is "
    "cleared or the game ends, and neither can come in time"
)
RIVAL_CANNOT_WIN = N_("{rival:seat} cannot win by then: {fact}")
