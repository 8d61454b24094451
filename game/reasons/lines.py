"""What has become of a seat's winning lines."""

from ..message import N_

# Parts of other reasons.
NAMED = N_("{names:line|lines} {names:and 6}")
PIECE_ON = N_("{seat:seat}'s piece on {cell}")
NEEDS = N_("{seat:seat} needs {count:# more piece|# more pieces}")
NEEDS_AT_LEAST = N_("{seat:seat} needs at least {count:# more piece|# more pieces}")
EVERY_LINE = N_("each of {seat:seat}'s {total:,} lines")
ONLY_LINE = N_("{seat:seat}'s one line")

# Headings.
NONE_FITS = N_("no winning line fits on this board within the number limits")
SOME_LEFT = N_("of {seat:seat}'s {total:# line|# lines}, all but {lines} are plainly ruled out")
ALL_LEFT = N_("of {seat:seat}'s {total:# line|# lines}, none is plainly ruled out")
ALL_BROKEN = N_("{lines} is broken")
ALL_OUT_OF_REACH = N_("{lines} is out of reach")
ALL_TOO_LATE = N_("{lines} is out of reach in {turns:# turn|# turns}")

MUST_WAIT = N_("{lines} must wait until {pieces:and} {pieces:is|are} cleared")
RULED_OUT = N_("{lines}: {cause}")

# Causes.
HAND_TOO_SMALL = N_("{needs}, and holds {most:,}")
TOO_FEW_TURNS = N_("{needs}, and has {most:# turn|# turns}")
BOARD_FILLS = N_("{needs}, and the board is full once it has placed {most:,}")
ONE_SUIT = N_("{seat:seat}'s pieces on {places:and} are of one suit")
#: For a row, a column and a box.
TOO_MANY = (
    N_("with its own {places:and}, {seat:seat} would have too many in a row"),
    N_("with its own {places:and}, {seat:seat} would have too many in a column"),
    N_("with its own {places:and}, {seat:seat} would have too many in a box"),
)
NEVER_LEAVES = N_("{piece} never leaves")
LEAVES_TOO_LATE = N_("{piece} cannot leave in time")
SUIT_CLOSED = N_("{seat:seat} cannot place a suit that it still needs there on {places:and} in time")
SUITS_ALIKE = N_("the suits that {seat:seat} holds and may place there cannot all differ")
