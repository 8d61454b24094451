"""The nearest sound puzzles to one that is not: those that take the fewest changes.

Every single change is tried. If none is enough, the few that leave the fewest cooks are changed further.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ...game.errors import Refused
from ...game.faults import position_faults
from ...game.geometry import cells_of
from ...game.message import Message
from ...game.moves import Move
from ...game.position import Piece, Position
from ..budget import Undecided
from .drafts import fair_keys
from .node import PuzzleNode
from .puzzle import Puzzle, sound_puzzle

MOST_CHANGES = 6
#: How many drafts are changed further: at first, and if that finds nothing.
BEAM_WIDTHS = (3, 20)
#: The keys of a draft are counted up to this many.
MOST_KEYS = 40


class _Draft(NamedTuple):
    node: PuzzleNode
    changes: tuple[Message, ...]
    #: Empty if it is unsolvable or short.
    keys: Sequence[Move]


def repair(node: PuzzleNode, key: Move | None, *, count: int = 3) -> tuple[Puzzle, ...]:
    """Up to `count` equally near ones, first those that keep the key; none for a sound puzzle.

    If the time runs out it gives those found so far, and raises Undecided only if there are none.
    """
    if count < 1:
        raise Refused("count must be 1 or more, not {count}", count=count)
    keys = list(node.working_moves()) if node.holds() else []
    if len(keys) == 1 and not node.is_short():
        return () if key in (None, keys[0]) else (_repaired(_Draft(node, (), keys), key),)
    kept = [key] if key else keys
    found: list[Puzzle] = []
    start = _Draft(node, (), () if node.is_short() else keys)
    try:
        for width in BEAM_WIDTHS:
            for draft in _sound_drafts(start, kept, width):
                found.append(_repaired(draft, key))
                if sum(not kept or puzzle.key in kept for puzzle in found) == count:
                    break
            if found:
                break
    except Undecided:
        if not found:
            raise
    return tuple(sorted(found, key=lambda puzzle: puzzle.key not in kept)[:count])


def _repaired(draft: _Draft, stated: Move | None) -> Puzzle:
    (key,) = draft.keys
    restated = (
        ()
        if stated in (None, key)
        else (Message("the key is {move}, not {stated}", move=key, stated=stated),)
    )
    return sound_puzzle(draft.node, key, changes=draft.changes + restated)


def _sound_drafts(start: _Draft, kept: Sequence[Move], width: int) -> Iterator[_Draft]:
    """The sound drafts with the fewest changes."""
    beam, short, seen = [start], list[_Draft](), {start.node[:2]}
    for _ in range(MOST_CHANGES):
        # A draft that a change has made short gets no other change than a lower bound.
        children = chain(
            ((parent, *change) for parent in beam for change in _changed(parent.node)),
            ((parent, *next(_changed(parent.node))) for parent in short),
        )
        cooked, short, is_mended = list[_Draft](), [], False
        for parent, node, change in children:
            if node[:2] in seen or not node.is_open or position_faults(node.position):
                continue
            seen.add(node[:2])
            if not node.holds():
                continue
            # Keys are counted only for as long as the draft may be sound, or earn a place in the beam.
            most = len(cooked[-1].keys) if len(cooked) == width else MOST_KEYS
            keys = fair_keys(node, 2 if is_mended else most, parent.keys[:MOST_KEYS])
            draft = _Draft(node, (*parent.changes, change), keys)
            if len(keys) == 1:
                is_mended = True
                yield draft
            elif keys:
                cooked = sorted([*cooked, draft], key=lambda it: len(it.keys))[:width]
            elif node.is_short():
                short.append(draft)
        if is_mended:
            return
        beam = sorted(cooked, key=lambda draft: not {*draft.keys} & {*kept})


def _changed(node: PuzzleNode) -> Iterator[tuple[PuzzleNode, Message]]:
    """The puzzle after each single change, the slightest first, with what that was."""
    within = node.question.within or 0
    if (rebound := node.fastest() if node.holds() else node.bounded(within + 1)).question != node.question:
        yield rebound, Message("the bound is {new}, not {old}", new=rebound.question.within, old=within)
    for position, change in _edits(node.position):
        yield node._replace(position=position), change


def _edits(position: Position) -> Iterator[tuple[Position, Message]]:
    """A piece moved, by the shortest way first, or given another suit: the counts of a real game stay.

    Then a piece added, or one taken away.
    """
    rules, pieces, name = position.rules, position.pieces(), position.rules.geometry.name
    statuses = {status: getattr(position, status) for status in ("doomed", "revived", "gone", "spent")}

    def edited(lifted: int | None, placed: dict[int, Piece]) -> Position:
        board = {cell: piece for cell, piece in pieces.items() if cell != lifted} | placed
        return Position.diagram(rules, board, position.turn, streak=position.streak, **statuses)

    def called(piece: Piece) -> Message:
        if rules.suits:
            return Message("{seat:seat}'s {suit:suit}", seat=piece.seat, suit=rules.suits[piece.suit])
        return Message("{seat:seat}'s piece", seat=piece.seat)

    def steps(way: tuple[int, int]) -> int:
        (row, column), (to_row, to_column) = (divmod(cell, rules.columns) for cell in way)
        return abs(row - to_row) + abs(column - to_column)

    room = {cell: edited(cell, {}).open_cells(piece.seat) for cell, piece in pieces.items()}
    ways = [
        (cell, to) for cell, piece in pieces.items() for to in cells_of(room[cell][piece.suit]) if to != cell
    ]
    for cell, to in sorted(ways, key=steps):
        change = Message(
            "{piece} is on {new}, not {old}", piece=called(pieces[cell]), new=name(to), old=name(cell)
        )
        yield edited(cell, {to: pieces[cell]}), change
    for cell, (seat, old) in pieces.items():
        for suit in rules.kinds:
            if suit != old and room[cell][suit] >> cell & 1:
                change = Message(
                    "{seat:seat}'s piece on {cell} is {new:suit}, not {old:suit}",
                    seat=seat,
                    cell=name(cell),
                    new=rules.suits[suit],
                    old=rules.suits[old],
                )
                yield edited(cell, {cell: Piece(seat, suit)}), change
    for seat in rules.seats:
        if seat in position.gone:
            continue
        for cell, suit in position.spots(seat):
            added = Piece(seat, suit)
            yield (
                edited(None, {cell: added}),
                Message("{piece} is added on {cell}", piece=called(added), cell=name(cell)),
            )
    for cell, piece in pieces.items():
        yield (
            edited(cell, {}),
            Message("{piece} on {cell} is taken away", piece=called(piece), cell=name(cell)),
        )
