"""What the search's kernel is asked, and what it keeps while it works."""

from dataclasses import dataclass
from typing import Annotated

from ....game.rules import MAX_SEATS
from ...bitboard.layout import MAX_CELLS, MAX_SUITS, Frame, Game
from ...native.structs import Cells, Struct

KILLER_PLIES, HISTORY_SLOTS = 256, 4096

# What the kernel is asked to do.
START, ADVANCE, FOLLOW, START_COUNT, COUNT, LIST_MOVES, REHASH = range(7)

# A result is the player's turns in a strategy for the side (a bound, not always the fewest), or:
NO = -1  # the side cannot do it within the bound
UNSURE = -2  # some moves were left out, or the memory ran out
OPEN = -3  # not known yet

#: The bound of a question that has none.
UNBOUNDED = (1 << 13) - 1

# The teams. In a narrow pass one of them, the prover, tries only its most promising moves.
NEITHER, SIDE, REST = range(3)

# A seat's part in a question: the one asked about, another on the side, another against it.
PLAYER, ALLY, FOE = range(3)

# The ways of searching less, a bit for each. `task.NEEDS` has the properties that each rests on.
LIVE_LINES, HOLDING_OUT, POTENTIAL, THREATS, MOBILITY, FORCED_REPLIES, MIRRORS, LIKE_SUITS, RACE = (
    1 << n for n in range(9)
)
ALL_SHORTCUTS = (1 << 9) - 1
#: The most turns that a seat has in a race.
RACE_ROUNDS = 3


@dataclass(frozen=True)
class Weights(Struct):
    """The weights by which one part orders its placements. `order.py` says what each measures."""

    build: int = 0
    block: int = 0
    crowd: int = 0
    spread: int = 0
    squeeze: int = 0
    room: int = 0
    resign: int = 0
    trespass: int = 0
    evict: int = 0
    starve: int = 0
    shield: int = 0
    tread: int = 0
    parry: int = 0
    hem: int = 0
    jostle: int = 0
    killer: int = 0
    history: int = 0
    noise: int = 0


class Table(Struct):
    """A hash table of two words an entry. `size` is a power of two, or 0 for none."""

    entries: list[int]
    size: int
    used: int


class Racer(Struct):
    """A seat's part in the plan for a race."""

    turns: int
    #: The other seats' moves before its last turn: it needs a spare placement for each.
    spares: int
    #: Its pieces with what it has set aside, and what they close to it.
    cells: Cells
    shut: Cells


class SearchState(Struct):
    """One search, which can be left and taken up again. A task belongs to one thread at a time."""

    game: Game
    table: Table
    #: The positions met in a search for a trap, or in a count.
    marks: Table
    #: The position as Python wrote it, from which `root` is set up.
    given: Frame
    root: Frame
    top: Frame
    stack_end: int

    # The properties of the rules that the shortcuts turn on.
    ordinary_turns: int
    pieces_stay: int
    stuck_is_doomed: int
    stuck_retreats: int
    only_placing_wins: int
    finite: int

    # The question.
    wants_win: int
    player: int
    side: int
    #: The lines by which the player may win: all of them, or one.
    first_line: int
    last_line: int
    #: Tell this question's table entries from all others'.
    key_salt: int
    check_salt: int

    # The pass.
    shortcuts: int
    prover: int
    discrepancies: int
    seed: int
    #: How often to start again with another seed if the pass ends unsure.
    reruns: int
    #: Whether the prover's opponents try their first moves worst first, to meet another task halfway.
    backwards: int
    ordering: Annotated[list[Weights], 3]
    #: Above 0 in a search for a trap, where it numbers the passes.
    lap: int
    #: Whether a position that this lap took for a no proved to be a yes.
    misled: int
    nodes: int
    stop_at: int
    result: int
    output: list[int]
    output_size: int

    # What `live_lines.survey` found in the latest position.
    #: The cells that the live lines lack, and all where the player can place and keep a line alive.
    wanted: Cells
    useful: Cells
    #: The seats that stand on live lines, and the fewest cells that they hold of any one.
    blockers: int
    fewest_blocked: int
    danger: int
    waits: Annotated[list[int], MAX_SEATS]

    # The plan that `race.py` is making: the board with all that is set aside, and what that closes.
    racers: Annotated[list[Racer], MAX_SEATS]
    in_plan: Cells
    #: The lines that the player could complete soonest.
    urgent: Cells
    #: Off these cells, the mover loses the race.
    relevant: Cells
    planned: Annotated[list[Cells], MAX_SUITS]
    plan_shut: Annotated[list[Cells], MAX_SUITS]
    plan_limit: Annotated[list[int], 3]

    killers: Annotated[list[int], KILLER_PLIES]
    #: By ply: about how many moves a proof of the prover's strategy has from there. Only proofs read it.
    sizes: Annotated[list[int], KILLER_PLIES]
    history: Annotated[list[int], HISTORY_SLOTS]
    scores: Annotated[list[int], MAX_CELLS * MAX_SUITS]
