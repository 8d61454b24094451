"""What holds in every line of play, and the pieces, limits and duties that are enough for that."""

from ..message import N_

# Endings, as parts of other reasons.
NOBODY_WINS = N_("the game ends with no winner")
WINS_FIRST = N_("{seat:seat} wins first")
OUT_FIRST = N_("{seat:seat} is put out first")
EMPTIES_HAND = N_("{seat:seat} places all its pieces, and so is never stuck")
EMPTIES_WITHOUT_LINE = N_("{seat:seat} places all its pieces without making a line")
LAST_LINE_BROKEN = N_("{seat:seat}'s last line is broken within {turns:# turn|# turns}")

# Conclusions. Those in a table are by the goal.
ALWAYS = N_("whatever the seats play, {ending}")
ALWAYS_ONE_OF = N_("whatever the seats play, one of these happens: {endings:semicolons}")
NOT_WITHIN = {
    "win": N_("whatever the seats play, {seat:seat} cannot win within {turns:# turn|# turns}"),
    "eliminated": N_("whatever the seats play, {seat:seat} cannot be put out within {turns:# turn|# turns}"),
}
NOT_BEFORE_TURN = {
    "win": N_("whatever the seats play, {seat:seat} cannot win before its next turn"),
    "eliminated": N_("whatever the seats play, {seat:seat} cannot be put out before its next turn"),
}
NOT_IN_TURNS_LEFT = {
    "win": N_(
        "whatever the seats play, {seat:seat} has at most {turns:# turn|# turns} left "
        "in which it could win, and it cannot in those"
    ),
    "eliminated": N_(
        "whatever the seats play, {seat:seat} has at most {turns:# turn|# turns} left "
        "in which it could be put out, and it cannot in those"
    ),
}

# Facts.
HOLDS = N_("{seat:seat} holds {places:and}, where no other piece can go")
ONE_AT_A_TIME = N_("only one piece at a time fits on {places:and}")
NEVER_STUCK = N_(
    "{seat:seat} has more open cells than can be closed, so it must place for {turns:# turn|# turns}"
)
MUST_PLACE = N_("{seat:seat} must place, and is not stuck, while {places:|any of }{places:and} is open to it")

# Limits.
PIECES = N_("{count:# piece|# pieces}")
SUIT_PIECES = N_("{count:,} {suit:suit} {count:piece|pieces}")
OWNS = N_("{seat:seat} owns only {pieces}")
SEAT_LIMIT = N_("{seat:seat} may have at most {pieces} in {units:|each of }{units:and 999}")
SHARED_LIMIT = N_("there may be at most {pieces} in {units:|each of }{units:and 999}")
COUNTING = N_("{limit}, counting {places:and}")
