"""What a move does, in a player's terms. Each is a clause, in which "it" is the move."""

from ..message import N_

WINS = N_("it wins the game for {seat:seat}")
NOBODY_WINS = N_("it ends the game, and nobody wins")

# Lines. A seat has those that its own pieces and its hand leave it, whoever else stands on them.
LINES_LEFT = N_("{seat:seat} keeps {kept:,} of its {had:# line|# lines}")
ALL_LEFT = N_("{seat:seat} keeps its {kept:one line|# lines}")
LINES_NAMED = N_("{left} ({lines:and})")
ALL_OPEN = N_("{left}, {kept:which is|all} open")
SOME_OPEN = N_("{left}, with {count:,} open")
NONE_OPEN = N_("{left}, with none open as the board stands")
CLOSES_LAST_LINES = N_("it closes {seat:seat}'s last {count:line|# lines}")
CLOSES_LINES = N_("it closes {lines:and} to {seat:seat}")
BREAKS_LINES = N_("it breaks {seat:seat}'s {lines:line|lines} {lines:and 3}")

# Threats. Who can block is told by the board as it stands after the move.
THREATENS = N_("{seat:seat} then threatens to win on {places:or 4}")
STILL_THREATENS = N_("{seat:seat} still threatens to win on {places:or 4}")
CAN_BLOCK = N_("{threat}, which {seats:seats} can block first")
NO_ONE_CAN_BLOCK = N_("{threat}, which no seat can block first with one piece, as the board stands")
BLOCKS = N_("it blocks {seat:seat}'s win on {places:or 4}")

# Room.
ROOM = N_("it leaves {seat:seat} with {count:# open cell|# open cells} for {hand:# piece|# pieces} in hand")
NO_ROOM = N_("it leaves {seat:seat} with no open cell, so it is stuck unless one comes free")
LAST_PIECE = N_("it is {seat:seat}'s last piece")
LEAVES_STUCK = N_("it leaves {seats:seats} with no open cell")
SUIT_TIGHT = N_(
    "{suit:suit} gets tight: {seat:seat} holds {hand:,}, and {count:# box has|# boxes have} a cell open to it"
)
SUIT_SHUT = N_("no cell is then open to {seat:seat}'s {suit:suit}, of which it holds {hand:,}")
BOXES_TIGHT = N_("{boxes:and 4} {boxes:gets|get} tight for {seat:seat}, with at most {most} cells open")
BOXES_SHUT = N_("it also closes {boxes:and 4} to {seat:seat}")

# Pieces that leave the board.
SENDS_BACK = N_("it sends {count:# piece|# pieces} back to {seat:seat}, which then holds {hand:,}")
OPENS = N_("it opens {places:and 4} to {seat:seat}")
OPENS_SUITS = N_("it opens {places:and 4} to {seat:seat}, for {suits:suits}")
OPENS_NOTHING = N_("it opens no cell to {seat:seat}")
FREES = N_("it gives {seats:seats}, which had no open cell, somewhere to place")
RAIDS_NEXT = N_("if {seat:seat} is stuck again on its next turn, it raids")

# Standing.
DOOMS = N_("it dooms {seats:seats}")
REVIVES = N_("it revives {seats:seats}")
PUTS_OUT = N_("it puts {seats:seats} out of the game")
