"""The records that Python shares with the compiled proof-number search.

Cells and lines are numbered afresh for each search, and a set of lines is a bitboard too.
"""

from typing import Annotated

from ...native.structs import Cells, Struct

#: The orders: make the root, search on, and list the pairs or the threat sequence that decided a node.
START, ADVANCE, LIST = range(3)
INFINITE = 1 << 44
#: A line that lacks n cells weighs WHOLE / 2**n. Estimates are looked up by weight, in so many bands.
WHOLE, BAND, BANDS = 4096, 256, 64
#: In the order of moves, lines that lack more cells than this count alike.
LONGEST = 7

# The kinds of node.
#: All its moves count, but those of the attacker's that are dominated.
PLAIN = 0
#: One move counts: the other seat threatens to win, or the attacker has an exchange that costs it nothing.
FORCED, EXCHANGE = 1, 2
#: One of each set of mirror images counts.
MIRRORED = 3
#: It has the value of its relaxed game.
REDUCED = 4
#: It was decided without search: by a threat sequence, by its potential, or by a pairing.
THREATS, OUTWEIGHED, PAIRED = 5, 6, 7


class ProofNode(Struct):
    """A position, as the lines that each seat can still complete and the empty cells on them."""

    attack: Cells
    #: The defender's lines. With none, this is a Maker-Breaker game.
    counter: Cells
    free: Cells
    moves: Cells
    #: Once it is decided, the relevance zone: the empty cells that the winner's strategy rests on.
    #: Until then, the pairs that its relaxed game has set aside.
    zone: Cells
    #: Whether the attacker is to move.
    attacks: int
    kind: int
    #: The mover's proof and disproof numbers. The defender wins by not losing.
    win: int
    lose: int
    #: Where its estimates are in the style's tables.
    band: int
    #: The task's symmetries that it is known to have, a bit for each.
    mirrors: int
    #: A smaller game that is no easier for the defender: without its lines, or with pairs set aside.
    relaxed: int
    first_edge: int
    next_in_bucket: int


class Edge(Struct):
    """A move that has been tried."""

    cell: int
    child: int
    next: int
    #: What the cost of winning by it is multiplied by, in eighths. 0 once its node's proof uses it.
    factor: int


class Mover(Struct):
    """How one seat's moves are tried. Factors are in eighths."""

    #: The merit of a cell, for each line of the attacker's and of the defender's, by the cells it lacks.
    attack_merit: Annotated[list[int], LONGEST + 1]
    counter_merit: Annotated[list[int], LONGEST + 1]
    #: By band, and then again where the defender has lines: the guessed cost of winning by an untried
    #: move, and of refuting one.
    to_win: Annotated[list[int], 2 * BANDS]
    to_refute: Annotated[list[int], 2 * BANDS]
    #: With n moves open, the factor on the cost of starting another is 8 + reluctance * n * n.
    reluctance: int
    #: The factor on that move's later cost is delay + distrust * n * n. At the root it has its own distrust.
    delay: int
    distrust: int
    root_distrust: int


class ProofTask(Struct):
    """One search. ProofNode 0 and edge 0 stand for none."""

    given: ProofNode
    #: The cells of each line, and the lines through each cell.
    cells: list[Cells]
    through: list[Cells]
    #: A cell on no line, after all the others. The defender passes by taking it.
    nowhere: int
    #: Each symmetry's image of each cell.
    images: list[int]
    nodes: list[ProofNode]
    edges: list[Edge]
    buckets: list[int]
    bucket_count: int
    node_count: int
    edge_count: int
    #: The search pauses when it has this many edges.
    edge_limit: int
    root: int
    #: The pairs last found, or the threats with their answers, two by two.
    listed: list[int]
    length: int
    #: Room for a number for each cell.
    weights: list[int]
    #: What is left of the steps that one look for a pairing, or for a threat sequence, may take.
    steps: int
    #: The defender's, then the attacker's.
    movers: Annotated[list[Mover], 2]
    #: Whether it looks for a win. It then tries the defender's pass, and only light Maker-Breaker games.
    seeks_win: int
