"""What a rule set guarantees, and so which arguments hold for it.

A fact, a shortcut, a symmetry or an engine names the properties that it rests on, and never asks for a
setting. A setting says in TABLED or KEEPS which of them still hold. One in neither keeps none, so
forgetting it costs speed and never a verdict: the plain rules and the graph engine are then left.
"""

from collections.abc import Callable
from enum import Flag, auto
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeAlias, TypeVar

if TYPE_CHECKING:
    from .position import Position


class Property(Flag):
    """A statement that is true of every game under some rule sets."""

    #: Seats move in order, one move each. A seat in play places if it can, and only the playable cells, its
    #: hand and the quotas say where. A placement that shows a win ends the game.
    ORDINARY_TURNS = auto()
    #: Cells differ only by the tables of Rules, and suits only by name.
    SYMMETRIC = auto()
    #: The compiled rules, in solver/bitboard/, play this game.
    COMPILED = auto()
    #: The constraints, in encodings/, state this game.
    ENCODED = auto()

    #: Completing a line wins at once, and no other placement does.
    LINE_WINS = auto()
    #: Placing the last piece of a hand wins at once, and no other placement does.
    EMPTY_HAND_WINS = auto()
    #: A seat wins only by a placement of its own: never on another's move, or by outlasting the rest.
    ONLY_PLACING_WINS = auto()

    #: No piece leaves the board and no seat leaves the game. It ends when the mover cannot place.
    PIECES_STAY = auto()
    #: A stuck seat is doomed, and its pieces leave the board only all at once, when it is cleared.
    STUCK_IS_DOOMED = auto()
    #: A stuck seat takes back or raids, and is gone only with no piece on the board.
    STUCK_RETREATS = auto()
    #: No piece returns to the hand of a seat that plays on.
    HANDS_SHRINK = auto()
    #: A seat that cannot place does not end the game for the others.
    STUCK_PLAYS_ON = auto()

    #: A seat is doomed only by its own `out`.
    DOOM_ON_OWN_TURN = auto()
    #: A doomed seat is never revived.
    DOOM_IS_FINAL = auto()
    #: No position recurs, so every game ends. A seat is revived once at most.
    FINITE = auto()

    #: Another seat's piece closes no cell but the one that it stands on.
    PRIVATE_LIMITS = auto()

    WIN_NEEDS_LINE = LINE_WINS | ONLY_PLACING_WINS
    WIN_NEEDS_EMPTY_HAND = EMPTY_HAND_WINS | ONLY_PLACING_WINS


_P, NOTHING = Property, Property(0)
#: The properties that every row of KEEPS was checked against. A new one is off until it is added here.
CHECKED = (
    _P.ORDINARY_TURNS | _P.SYMMETRIC | _P.COMPILED | _P.ENCODED
    | _P.LINE_WINS | _P.EMPTY_HAND_WINS | _P.ONLY_PLACING_WINS
    | _P.PIECES_STAY | _P.STUCK_IS_DOOMED | _P.STUCK_RETREATS | _P.HANDS_SHRINK | _P.STUCK_PLAYS_ON
    | _P.DOOM_ON_OWN_TURN | _P.DOOM_IS_FINAL | _P.FINITE | _P.PRIVATE_LIMITS
)  # fmt: skip


def _all_but(broken: Property) -> Property:
    return CHECKED & ~broken


#: The settings that everything reads as a number, or through the tables of Rules. They keep every property.
TABLED = (
    "rows", "columns", "box", "regions", "players", "pieces", "suits", "number_limit", "suit_limit", "line",
    "raid_after", "raid_size", "blocked", "shapes",
)  # fmt: skip

#: The settings whose value is one of a few words, and the properties that each word keeps.
KEEPS: dict[str, dict[str, Property]] = {
    "suit_scope": {"board": _all_but(_P.PRIVATE_LIMITS), "player": CHECKED},
    "win": {"line": _all_but(_P.EMPTY_HAND_WINS), "empty-hand": _all_but(_P.LINE_WINS)},
    "directions": {"diagonal": CHECKED, "straight": CHECKED, "all": CHECKED},
    "stuck": {
        "eliminate": _all_but(_P.PIECES_STAY | _P.STUCK_RETREATS),
        "retreat": _all_but(_P.PIECES_STAY | _P.STUCK_IS_DOOMED | _P.HANDS_SHRINK | _P.FINITE),
        "end": _all_but(_P.STUCK_IS_DOOMED | _P.STUCK_RETREATS | _P.STUCK_PLAYS_ON),
    },
    "elimination": {"own-turn": CHECKED, "when-blocked": _all_but(_P.DOOM_ON_OWN_TURN)},
    "revival": {
        "never": CHECKED,
        "once": _all_but(_P.DOOM_IS_FINAL),
        "always": _all_but(_P.DOOM_IS_FINAL | _P.FINITE),
    },
    "last_seat": {"plays-on": CHECKED, "wins": _all_but(_P.ONLY_PLACING_WINS)},
}

_Rest = ParamSpec("_Rest")
_Found = TypeVar("_Found")
_Argument: TypeAlias = Callable[Concatenate["Position", _Rest], _Found]


def needs(properties: Property) -> Callable[[_Argument[_Rest, _Found]], _Argument[_Rest, _Found | None]]:
    """Mark an argument about a position. Where the rules lack a property, it gives None: it says nothing."""

    def mark(argument: _Argument[_Rest, _Found]) -> _Argument[_Rest, _Found | None]:
        @wraps(argument)
        def guarded(position: "Position", /, *rest: _Rest.args, **named: _Rest.kwargs) -> _Found | None:
            return argument(position, *rest, **named) if position.rules.has(properties) else None

        return guarded

    return mark
