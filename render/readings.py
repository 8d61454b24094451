"""The points that the designer's text leaves open, and how each was read."""

from typing import NamedTuple

from ..game.message import Message


class Reading(NamedTuple):
    """An open point with its decision."""

    words: Message
    #: The setting that changes it, if there is one, and the value that stands for the decision.
    setting: str | None = None
    value: object = None


READINGS = {
    "players": Reading(
        Message(
            "The designer gives no number of players for pasture."
            " We take nine, whose pieces equal its 225 cells."
        ),
        "players",
        9,
    ),
    "suit_scope": Reading(
        Message("The designer names no owner in pasture's suit limits. We count every seat's pieces."),
        "suit_scope",
        "board",
    ),
    "elimination": Reading(
        Message(
            "The designer puts a seat out when it is left no cell in simple, and on its turn in suits,"
            " and calls the two the same. We put it out on its own turn."
        ),
        "elimination",
        "own-turn",
    ),
    "revival": Reading(
        Message(
            "The designer calls revival one-off. We allow each seat one a game,"
            " or three stuck seats could revive one another for ever."
        ),
        "revival",
        "once",
    ),
    "empty hand": Reading(
        Message("The designer is silent on an empty hand without a line. We let the seat pass.")
    ),
    "last_seat": Reading(
        Message("The designer is silent on the last seat left. We let it play on alone."),
        "last_seat",
        "plays-on",
    ),
    "nothing to take back": Reading(
        Message("The designer is silent on a stuck seat with nothing to take back. We take it to be gone.")
    ),
    "raid": Reading(
        Message(
            "The designer is silent on a raid with too few targets, and on what follows a raid."
            " We let it take all that there are, and count the take-backs afresh."
        )
    ),
}
