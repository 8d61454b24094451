"""The data of the compiled seats. Seats count from 0 here, as in the search's layout."""

from typing import Annotated

from ...game.rules import MAX_SEATS
from ..bitboard.layout import MAX_CELLS, MAX_SUITS, Frame, Game
from ..native.structs import Cells, Struct

# What the kernel is asked to do.
SET_UP, RANDOM_MOVE, GREEDY_MOVE, PLAY_GAMES, PLANT, GROW = range(6)

# The strengths.
RANDOM, GREEDY, STRONG = range(3)

# Why the kernel hands back: it has done all, it has used its fuel, or a strong seat must choose.
DONE, PAUSED, THINK = range(3)

# How a game ends.
WON, DRAWN, REPEATED, UNFINISHED = range(4)

#: An outcome is the seat that wins, or this. A set of outcomes has a bit for each.
NOBODY = MAX_SEATS
OUTCOMES = MAX_SEATS + 1

#: What a seat makes of a game that nobody wins, where its own win is 1 and another's 0.
DRAW = 0.2

#: The occurrence of a position that ends a game.
REPETITIONS = 3
#: The most moves in a list: every placement, or as many raids.
MOST_MOVES = MAX_CELLS * MAX_SUITS
#: The longest path in the tree.
MOST_DEPTH = 1 << 10
#: The most fuel for one call. A ply burns at least one unit, and so does a game.
FUEL = 1 << 15


class TreeNode(Struct):
    """A position in the tree, known by the move that leads to it."""

    move: int
    #: Its share of the parent's prior, out of tree.CERTAIN.
    prior: int
    visits: int
    #: What the playouts through it scored for the seat that made the move, and for the seat to move.
    score: int
    next_score: int
    #: Its outcomes under self-interested play, once they are proved; 0 until then.
    outcomes: int
    #: Its children stand together, those that have been opened first.
    first: int
    children: int
    opened: int
    #: Whether the children are only a sample of the raids.
    is_sample: int


class Counts(Struct):
    """What befell one seat in the games so far."""

    wins: int
    eliminations: int
    revivals: int
    take_backs: int
    raids: int
    leading_raids: int


class LineSets(Struct):
    """Sets of lines, with a bit for each."""

    #: The lines on which some seat stands, and those on which several do.
    held: int
    shared: int
    #: For each seat, those that its own pieces leave it, those with a piece of its own, and with several.
    live: Annotated[list[int], MAX_SEATS]
    begun: Annotated[list[int], MAX_SEATS]
    advanced: Annotated[list[int], MAX_SEATS]


class Arena(Struct):
    """All that one thread needs to play from one position. Each frame is followed by room for its moves."""

    game: Game
    #: The position as Python wrote it, the same set up, the one being played, and one for trying a move.
    given: Frame
    root: Frame
    frame: Frame
    trial: Frame
    rng: int
    fuel: int

    # Games.
    strengths: Annotated[list[int], MAX_SEATS]
    seed: int
    #: The game to be played next or under way, and the first that is not wanted.
    number: int
    stop: int
    max_plies: int
    #: The plies of the game under way; -1 between games.
    ply: int
    #: Whether every seat is random, no position can repeat and no record is wanted.
    only_counts: int
    #: The move that Python chose for a strong seat.
    chosen: int
    #: A hash table of the positions met, two words an entry. Only entries with the current stamp count.
    seen: list[int]
    seen_size: int
    seen_used: int
    stamp: int
    #: The moves made and the lengths of the games ended, since Python last looked.
    record: list[int]
    recorded: int
    lengths: list[int]
    ended: int
    endings: Annotated[list[int], 4]
    counts: Annotated[list[Counts], MAX_SEATS]

    # The tree.
    nodes: list[TreeNode]
    node_count: int
    most_nodes: int
    playouts_left: int
    #: A playout is cut off after so many plies.
    horizon: int
    #: Whether every move at the root is to be judged, and not only the best one found.
    surveys: int
    surveyed: int
    #: Whether some playout has had a winner.
    has_had_winner: int
    #: For each move at the root, its playouts by outcome.
    results: list[int]

    # Working space.
    open: Annotated[list[Cells], MAX_SUITS]
    #: How many placements `open` has in the suits before each.
    open_before: Annotated[list[int], MAX_SUITS]
    #: In a playout: the seats that can make no line, and each seat's pieces that are on none that it can.
    hopeless: int
    barren: Annotated[list[Cells], MAX_SEATS]
    #: The seats that may lack just one piece of a line, on a cell that is open to them. No other seat does.
    threatening: int
    #: The seats that can make no line at the root.
    hopeless_at_root: int
    #: Where the lines are few: the sets at the root and in the playout, and for each cell the lines through
    #: it and those that a piece there closes to its seat.
    has_line_sets: int
    lines_at_root: LineSets
    lines: LineSets
    lines_through: Annotated[list[int], MAX_CELLS]
    lines_closed: Annotated[list[int], MAX_CELLS]
    scores: Annotated[list[int], MAX_SEATS]
    path: list[int]
    by_cell: list[int]
    ratings: list[int]
