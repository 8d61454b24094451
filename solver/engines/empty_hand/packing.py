"""Whether the pieces that must stand on the board at a win fit there."""

from random import Random

from ....encodings.packing import encode_packing
from ....game.geometry import cells_of
from ....game.message import Message
from ....game.moves import Move, placement
from ....game.position import Piece, Position
from ....game.properties import Property, needs
from ....game.question import Question
from ....game.reasons import pasture
from ...answer import Reason
from ...budget import Budget, Undecided
from ...facts.empty_hand import Load, load_at_win
from .bitboard import Bitboard
from .slots import sample

#: The local search's steps for each piece, and the slots that it compares in a step.
STEPS_A_PIECE = 40
CHOICES = 4
#: The proof of a no may take this share of the time that is left, and no more than these seconds.
SHARE, SECONDS = 0.25, 10.0


def pack(load: Load, budget: Budget) -> dict[int, Piece] | None:
    """The pieces to add, by cell, or None if they do not fit. Raises Undecided."""
    return pack_by_shuffling(load, budget) or pack_exactly(load, budget)


@needs(Property.WIN_NEEDS_EMPTY_HAND)
def no_packing(position: Position, question: Question, budget: Budget) -> tuple[Reason, ...] | None:
    """Why the player cannot win even if every seat helps, if that is because its pieces do not fit."""
    if question.goal != "win" or question.settled(position) is not None:
        return None
    load, player = load_at_win(position, question), question.player
    try:
        if pack(load, budget.part(min(SHARE * budget.remaining, SECONDS))):
            return None
    except Undecided:
        return None
    count = load.needs[player]
    if others := sum(load.needs.values()) - count:
        packing = Message(pasture.NO_JOINT_PACKING, seat=player, count=count, others=others)
    else:
        packing = Message(pasture.NO_PACKING, seat=player, count=count)
    if staying := tuple(cells_of(load.board.occupied)):
        return (Reason(pasture.BESIDE, staying, packing=packing, count=len(staying)),)
    return (Reason(pasture.ON_AN_EMPTY_BOARD, packing=packing),)


def win_by_packing(position: Position, question: Question, budget: Budget) -> tuple[Move, ...] | None:
    """Where pieces stay, a final board within the limits can be played in any order. Raises Undecided."""
    added, variation, end = pack(load_at_win(position, question), budget), [], position
    while added:
        cell = next(cell for cell, piece in added.items() if piece.seat == end.turn)
        variation.append(placement(position.rules, cell, added.pop(cell).suit))
        end = end.after(variation[-1])
    return tuple(variation) if question.turns_taken(position, variation) else None


def pack_by_shuffling(load: Load, budget: Budget) -> dict[int, Piece] | None:
    """A local search, which adds a piece where it drives out fewest. None proves nothing."""
    random, start = Random(0), Bitboard.of(load.board)
    bits = start
    for _ in range(STEPS_A_PIECE * sum(load.needs.values())):
        budget.check()
        added = {seat: bits.pieces(seat) ^ start.pieces(seat) for seat in load.needs}
        short = [seat for seat, count in load.needs.items() if added[seat].bit_count() < count]
        if not short:
            places = ((seat, *bits.slots.places[slot]) for seat in added for slot in cells_of(added[seat]))
            return {cell: Piece(seat, suit) for seat, cell, suit in places}
        seat = random.choice(short)
        if not (possible := start.open(seat) ^ added[seat]):
            return None
        slot = _least_crowded(bits, seat, possible, random)
        while blockers := bits.blockers(seat, slot):
            bits = bits.lifted(sample(random, blockers & ~start.everyone.pieces, 1))
        bits = bits.placed(seat, slot)
    return None


def _least_crowded(bits: Bitboard, seat: int, possible: int, random: Random) -> int:
    """An open slot, or else the one with the fewest blockers among a few of those that are possible."""
    choices = sample(random, bits.open(seat), 1) or (
        sample(random, possible, CHOICES)
        | sample(random, possible & bits.wanted(seat) & bits.nearly_open(), random.randrange(CHOICES))
    )
    return min(cells_of(choices), key=lambda slot: bits.blockers(seat, slot).bit_count() + random.random())


def pack_exactly(load: Load, budget: Budget) -> dict[int, Piece] | None:
    """Ask CP-SAT, whose linear relaxation covers every counting and matching bound. Raises Undecided."""
    from ..sat.cpsat import CpSatModel

    # One worker gives the same packing every time.
    with CpSatModel(budget, num_workers=1, linearization_level=2) as model:
        added = encode_packing(model, load.board, load.needs)
        if not model.solve():
            return None
        return {cell: piece for (cell, piece), literal in added.items() if model.holds(literal)}
