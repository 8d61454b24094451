"""The records that the hunt's kernel shares with Python. The player is the victim, the rest are hunters."""

from typing import Annotated

from ....game.rules import MAX_SEATS
from ...bitboard.layout import MAX_CELLS, MAX_SUITS, Frame, Game
from ...native.structs import Cells, Struct

BEGIN, RESUME = range(2)
OPEN, CAUGHT, ESCAPED = range(3)

#: The most turns of the victim that a hunt looks at.
MOST_TURNS = 32
#: A plan has a slot for each seat before each of the victim's turns: `MAX_SEATS * round + seat`.
PLAN_SLOTS = MAX_SEATS * MOST_TURNS
MOST_REPLIES = MAX_CELLS * MAX_SUITS


class Level(Struct):
    """The hunters' moves up to a turn of the victim's, and its replies."""

    start: Frame
    end: Frame
    #: The victim's turns that are left at `start`, and at `end`.
    left: int
    end_left: int
    attempts: int
    #: The work that failed attempts may take, and the hunt's work on arrival and when this attempt began.
    allowance: int
    arrived_at: int
    began_at: int
    #: Whether the hunters had a choice, so that another attempt could differ.
    had_choice: int
    #: Whether this is on the first line of the strategy, which is written out to its end.
    is_first: int
    #: The size of the log at `start`.
    log_start: int
    #: -1 while there is no plan.
    reply_count: int
    tried: int
    #: The cells by which the victim got away: last time, and in all attempts.
    escape: Cells
    sore: Cells
    #: For each cell, how often a reply on it has beaten a plan.
    grudges: Annotated[list[int], MAX_CELLS]
    replies: Annotated[list[int], MOST_REPLIES]


class Hunt(Struct):
    """One attempt at a strategy."""

    game: Game
    given: Frame
    trial: Frame
    victim: int
    #: Whether the rules have all that the argument about cornering needs.
    may_corner: int
    within: int
    #: The turns that the victim should have left after it is first stuck.
    spare: int
    #: Whether the victim helps, so that the first plan holds its moves too.
    is_helped: int
    #: The most plans to try in one position. The work allowed for them grows as its square.
    width: int
    #: How many changes to try on a plan that the victim helps with.
    effort: int
    rng: int
    #: The work done, in about a ply each, and where this call is to stop.
    work: int
    stop_at: int
    result: int
    depth: int
    levels: list[Level]

    #: The strategy, depth first: moves, and before the victim's replies minus one less their number.
    log: list[int]
    log_room: int
    log_size: int

    plan: Annotated[list[int], PLAN_SLOTS]
    kept_plan: Annotated[list[int], PLAN_SLOTS]
    best_plan: Annotated[list[int], PLAN_SLOTS]
    #: For each cell, the victim's prospects after a placement there.
    prospects: Annotated[list[int], MAX_CELLS]
    #: The victim's cells for each suit, and those that fewer than one, two and three hunters could take.
    by_suit: Annotated[list[Cells], MAX_SUITS]
    scarce: Annotated[list[Cells], 3]
    #: A matching: the cells that each hunter can take, the one that it is given, and a breadth-first search.
    reach: Annotated[list[Cells], MAX_SEATS]
    given_cell: Annotated[list[int], MAX_SEATS]
    via: Annotated[list[int], MAX_SEATS]
    queue: Annotated[list[int], MAX_SEATS]
