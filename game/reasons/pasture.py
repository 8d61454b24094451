"""What the empty-hand engine finds: that a hand has no packing, or a strategy against the side."""

from ..message import N_

NO_PACKING = N_("the limits leave no way to place {seat:seat}'s {count:# piece|# pieces}")
NO_JOINT_PACKING = N_(
    "the limits leave no way to place {seat:seat}'s {count:# piece|# pieces} together with the {others:,} "
    "that the other seats must place first"
)
BESIDE = N_("{packing}, beside the {count:# piece|# pieces} that must stay")
ON_AN_EMPTY_BOARD = N_("{packing}, even on an empty board")
RIVAL_FORCES = N_("the seats against it can force a win for {seat:seat}, within {turns:# turn|# turns}")
FORCED_OUT = N_("the seats against it can force {seat:seat} out, within {turns:# turn|# turns}")
