"""The clauses of a puzzle's point."""

from ..message import N_

POINT = N_("{clauses:semicolons}")

# What the key does.
COMPLETES = N_("the key, {move}, completes {seat:seat}'s line {line}")
EMPTIES = N_("the key, {move}, places {seat:seat}'s last piece")
MEETS_GOAL = N_("the key, {move}, meets the goal at once")
THREATENS = N_("after {move}, {seat:seat} threatens to win on {places:or 6}")
BUILDS = N_("the key, {move}, adds to {seat:seat}'s line {line}")
LEAVES_ROOM = N_(
    "the key, {move}, leaves {seat:seat} {count:# open cell|# open cells} for {hand:# piece|# pieces}"
)
TAKES_LAST = N_("the key, {move}, takes away {seat:seat}'s last open {places:cell|cells}, {places:and 6}")
NARROWS = N_("the key, {move}, takes {places:and 6} from {seat:seat}, and leaves {left:and 6}")
RAIDS = N_("the key, {move}, leaves {seat:seat} {count:# piece|# pieces} on the board")
ALONE_SPARES = N_(
    "the key, {move}, is the only move with which {seat:seat} does not spoil its own line {line}"
)
ALONE_KEEPS = N_("the key, {move}, is the only move that leaves {later} open to {seat:seat}")
ALONE_FREES = N_("the key, {move}, is the only move that keeps {seat:seat} from being stuck")
ALONE_STRANDS = N_("the key, {move}, is the only move that leaves {seat:seat} stuck")
NO_THREAT_YET = N_("the key, {move}, gives {seat:seat} no winning cell yet")
TAKES_NOTHING = N_("the key, {move}, takes no cell from {seat:seat}")

# Why the defence cannot take the winning cell.
NO_TAKER = N_("as the board then stands, no defender can take {place} ({bars:semicolons})")
NO_TAKER_OF_ANY = N_("as the board then stands, no defender can take any of them")
TOO_FEW_TAKERS = N_("of the defence, only {seats:seats} can place there, and that is not enough")
NO_SHUTTING = N_("nor can a suit limit close it in time")
AT_LIMIT = N_("{seats:seats} already {seats:has|have} {count:a piece|# pieces} in {unit}")
DROPPED_OUT = N_("{seats:seats} {seats:has|have} dropped out")
EMPTY_HANDED = N_("{seats:seats} {seats:holds|hold} no piece")
NO_SUIT = N_("{seats:seats} {seats:holds|hold} no suit that may go there")

# What follows. Each event has the `ply` of its line at which it happens, from 0.
MAIN_LINE = N_("in the main line, {events:and}")
MAIN_LINE_END = N_("at the end of the main line, {events:and}")
#: Its events are those of its `line`, which starts with another move and fails.
INSTEAD = N_("after {other} instead, it can go wrong: {events:and}")
PLAYS = N_("{seat:seat} plays {move}")
HAS_TO_PLAY = N_("{seat:seat} has to play {move}")
CLOSES = N_("{seat:seat} closes {places:and 3}")
CLEAR_OPENS = N_("{seat:seat}'s clear opens {places:and}")
OPENS = N_("{seat:seat} opens {places:and 3}")
REVIVED = N_("{seat:seat} is revived")
WINS_WITH = N_("{seat:seat} wins with {move}")
DROPS_OUT = N_("{seat:seat} drops out")
OUT_FOR_GOOD = N_("{seat:seat}, with no cell left, is out for good")
CLEARED = N_("{seat:seat} is cleared without a revival")
ENDS_GAME = N_("{seat:seat} ends the game with {move}")
TAKES_BACK_LAST = N_("{seat:seat} has to take back its last piece")
GOAL_COMES = N_("{seat:seat}'s {move} brings the goal")
