"""The named arguments of proofs, in the game's words."""

from ..message import N_

HUNT = N_("however {seat:seat} places, the others have an answer that leaves it stuck in time")

LAST_PIECE = N_("{seat:seat} can only be put out when it is stuck with one piece on the board, or none")
OPEN_ALONE = N_("it then has at least {count:# cell|# cells} open, alone on the board")
OPEN_AMONG = N_(
    "it then has at least {count:# cell|# cells} open, wherever the pieces of {others:# "
    "other seat|# other seats} stand"
)

#: By the goal.
RACE = {
    "win": N_(
        "the defence wins a race before {seat:seat} can make a line: "
        "it has {lines:# line|# lines} against {blocks:# move|# moves} that could block one"
    ),
    "eliminated": N_(
        "the defence wins a race while {seat:seat} is still in play: "
        "it has {lines:# line|# lines} against {blocks:# move|# moves} that could block one"
    ),
}
RACERS = N_("the race is run by {racers:and}")
RACER = N_("{seat:seat} for {line}")

SURVIVAL = N_(
    "{seat:seat} has {count:# open cell|# open cells}, and the others place at most "
    "{pieces:# piece|# pieces} before the last of its next {turns:# turn|# turns}"
)
SURVIVES_ANYWHERE = N_(
    "wherever it places, those pieces cannot close all that it has left on any of these turns"
)
SURVIVES_WITH_CARE = N_(
    "if it places where it keeps enough room, those pieces cannot close all that it has "
    "left on any of these turns"
)

THREATS = N_("{seat:seat} has an answer to every defence, in {steps:# step|# steps}")
THREATS_FROM = N_(
    "{seat:seat} begins with {cell}, and has an answer to every defence, in {steps:# step|# steps}"
)

DEFENCE_BEGINS = N_("the defence begins with {cell}")
NO_LINE_LEFT = N_("that leaves {seat:seat} no line")
PAIRING = N_(
    "each line that is left to {seat:seat} holds one of {pairs:# pair|# pairs} of cells, "
    "and the defence answers either cell of a pair with the other"
)
NAMED_PAIRING = N_(
    "each line that is left to {seat:seat} holds one of {pairs:# pair|# pairs} of cells "
    "({pairs:commas}), and the defence answers either cell of a pair with the other"
)
ZONE_DEFENCE = N_(
    "{seat:seat} has {lines:# line|# lines} open, and the defence answers each try, at "
    "{points:# point|# points} of choice, until {ending}"
)
EITHER = N_("{one}, or {other}")
ALL_BLOCKED = N_("every line is blocked")
#: How else a line of play can end, by the kind of step.
ZONE_ENDINGS = {
    "pairs": N_("those that are left each hold a pair of cells, of which it takes one if the other is taken"),
    "weights": N_("they are so few that it can always block the most dangerous"),
    "won": N_("it wins first"),
}
