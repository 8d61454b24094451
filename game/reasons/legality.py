"""Why a cell is closed, a move is not legal, or a diagram cannot stand."""

from ..message import N_

# Some pieces, as an argument of other reasons.
PIECES = N_("{count:a piece|# pieces}")
SUIT_PIECES = N_("{count:a|#} {suit:suit} {count:piece|pieces}")
VOWEL_SUIT_PIECES = N_("{count:an|#} {suit:suit} {count:piece|pieces}")

# A closed cell.
BLOCKED = N_("{cell} is blocked")
TAKEN = N_("{cell} already holds a piece of {seat:seat}")
SEAT_AT_LIMIT = N_("{seat:seat} already has {pieces} in {unit}")
UNIT_AT_LIMIT = N_("{unit} already has {pieces}")
ALL_OF = N_("{reasons:and}")
CLOSED = N_("{cell} is closed: {limits:semicolons}")
CLOSED_TO_SUIT = N_("{cell} is closed to {suit:suit}: {limits:semicolons}")
BY_PIECES = N_("{limit} ({places:and})")

# Every cell is closed.
OVER = N_("the game is over, so no piece can be placed")
CLEARS = N_("{seat:seat} is doomed, so it clears its pieces whether or not a cell is open")
ALL_PLACED = N_("{seat:seat} has placed all its pieces")

# A move.
OVER_AND_WON = N_("the game is over, and {seat:seat} has won")
OVER_AND_UNWON = N_("the game is over, and nobody has won")
SUIT_USED_UP = N_("{seat:seat} has no {suit:suit} piece left")
NOT_OWN_PIECE = N_("{seat:seat} has no piece on {places:and}")
NOT_A_TARGET = N_("a raid takes other seats' pieces, and there is none on {places:and}")
RAID_TAKES_ALL = N_("this raid must take all the other seats' pieces, once each: {move}")
RAID_SIZE = N_("a raid takes exactly {count:# piece|# different pieces}")
REVIVED_MUST_PASS = N_("{seat:seat} is revived and has no placement, so it must pass")
#: By the kind of move that is due.
MUST_PLAY = {
    "place": N_("{seat:seat} can place a piece, so it must"),
    "pass": N_("{seat:seat} has an empty hand, so it must pass"),
    "out": N_("{seat:seat} has no placement, so it must play out"),
    "clear": N_("{seat:seat} is doomed, so it must play clear"),
    "back": N_("{seat:seat} has no placement, so it must take a piece back, as in {move}"),
    "raid": N_("{seat:seat} has no placement after its take-backs, so it must raid, as in {move}"),
}

# A diagram.
PIECE_ON_BLOCKED = N_("{cell} is blocked, so it cannot hold a piece")
SEAT_OVER_LIMIT = N_("{seat:seat} has {pieces} in {unit} ({places:and}), and the limit is {most}")
UNIT_OVER_LIMIT = N_("{unit} has {pieces} ({places:and}), and the limit is {most}")
MORE_THAN_OWNED = N_("{seat:seat} has {pieces} on the board, and owns only {owned}")
SEVERAL_WINNERS = N_("{seats:seats} each show a win, and at most one seat can win")
DOOMED_WINNER = N_("{seat:seat} has won, so it cannot be doomed")
SEVERAL_STATUSES = N_("{seat:seat} cannot be {statuses:and} at once")
NO_SUCH_STATUS = N_('{seat:seat} cannot be {status} with stuck = "{stuck}"')
NO_REVIVAL = N_('{seat:seat} cannot have been revived with revival = "never"')
NO_STREAK = N_('{seat:seat} cannot have a streak of take-backs with stuck = "{stuck}"')
GONE_WITH_PIECES = N_("{seat:seat} is gone, so it cannot have a piece on {places:and}")
GONE_TO_MOVE = N_("{seat:seat} is gone, so it cannot be the seat to move")
