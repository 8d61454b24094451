"""Random numbers, and the random seat: every legal move is as likely as any other."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ...bitboard.board import has, open_to_suit, scramble
from ...bitboard.layout import BACK, CELL_SHIFT, PLACE, RAID, Frame
from ...bitboard.moves import fill_raid, kind_without_placement, raid_targets
from ...native.cells import BITS, INT, WORDS, cells_if, cells_type, count, empty, instruction, only, times
from ...native.compiler import compiled, inlined
from ...native.linker import has_feature
from ...native.structs import Cells
from ..arena_layout import Arena

#: Of a multiplicative congruential generator modulo 2**64 (Steele and Vigna's), as a signed number.
MULTIPLIER = 0xF1357AEA2E62A9C5 - (1 << 64)


def _skip(b: Any, low: Any, high: Any, width: int, index: Any, found: Any) -> tuple[Any, Any, Any]:
    """Go on in the high part, if the low one has too few members."""
    below = b.ctpop(low)
    is_past = b.icmp_unsigned(">=", index, below)
    return (
        b.select(is_past, high, low),
        b.select(is_past, b.sub(index, below), index),
        b.select(is_past, b.add(found, INT(width)), found),
    )


def _select_bit(b: Any, word: Any, index: Any) -> Any:
    if has_feature("bmi2"):  # pdep drops a bit on the member's place
        deposit = cgutils.get_or_insert_function(
            b.module, ir.FunctionType(INT, [INT, INT]), "llvm.x86.bmi.pdep.64"
        )
        return b.cttz(b.call(deposit, [b.shl(INT(1), index), word]), cgutils.false_bit)
    found = INT(0)
    for width in (32, 16, 8, 4, 2, 1):
        low, high = b.and_(word, INT((1 << width) - 1)), b.lshr(word, INT(width))
        word, index, found = _skip(b, low, high, width, index, found)
    return found


def _select(b: Any, cells: Any, index: Any) -> Any:
    """Find the word that holds the member, and then its place there, all without a branch."""
    words = [b.trunc(b.lshr(cells, BITS(64 * n)), INT) for n in range(WORDS)]
    word, found = words[0], INT(0)
    for following in words[1:]:
        word, index, found = _skip(b, word, following, 64, index, found)
    return b.add(found, _select_bit(b, word, index))


#: The member of a set that has so many before it: of a set of cells, and of one that fits in a word.
select: Callable[[Cells, int], int] = instruction(types.int64, [cells_type, types.int64], _select)
select_bit: Callable[[int, int], int] = instruction(types.int64, [types.int64] * 2, _select_bit)


@compiled
def seed_rng(arena: Arena, number: int) -> None:
    """Give each numbered game or tree a generator of its own."""
    arena.rng = scramble(scramble(arena.seed) ^ number) | 1


@inlined
def below(rng: int, sides: int) -> int:
    """The number under `sides` that a state of the generator stands for."""
    return (rng >> 32 & 0xFFFFFFFF) * sides >> 32


@inlined
def random_below(arena: Arena, sides: int) -> int:
    arena.rng = times(arena.rng, MULTIPLIER)
    return below(arena.rng, sides)


@inlined
def any_cell(arena: Arena, cells: Cells) -> int:
    return select(cells, random_below(arena, count(cells)))


@compiled
def some_cells(arena: Arena, cells: Cells, wanted: int) -> Cells:
    """So many of the cells, or all if there are fewer."""
    drawn = empty()
    for _ in range(min(wanted, count(cells))):
        drawn |= only(any_cell(arena, cells & ~drawn))
    return drawn


@compiled
def placing(cell: int, suit: int) -> int:
    return PLACE | suit << 3 | cell << CELL_SHIFT


@inlined
def find_placements(arena: Arena, frame: Frame) -> int:
    """Put the mover's placements in `arena.open`, by suit, and count them."""
    game, total = arena.game, 0
    if has(frame.doomed, frame.turn):
        return total
    for suit in range(game.kinds):
        cells = open_to_suit(game, frame, frame.turn, suit)
        arena.open[suit], arena.open_before[suit] = cells, total
        total += count(cells)
    return total


@inlined
def any_placement(arena: Arena, total: int) -> int:
    """One of the `total` placements in `arena.open`."""
    index, suit = random_below(arena, total), 0
    for later in range(1, arena.game.kinds):
        suit += index >= arena.open_before[later]
    return placing(select(arena.open[suit], index - arena.open_before[suit]), suit)


@compiled
def any_raid(arena: Arena, frame: Frame) -> int:
    return fill_raid(arena.game, RAID, 0, some_cells(arena, raid_targets(frame), arena.game.raid_size))


@inlined
def any_other_move(arena: Arena, frame: Frame) -> int:
    """A move of a seat that has no placement."""
    kind = kind_without_placement(arena.game, frame)
    if kind == RAID:
        return any_raid(arena, frame)
    if kind == BACK:
        return BACK | any_cell(arena, frame.seats[frame.turn].own) << CELL_SHIFT
    return kind


@inlined
def random_move(arena: Arena, frame: Frame) -> int:
    if arena.game.kinds == 1:  # the same, with no lists to go through
        cells = cells_if(not has(frame.doomed, frame.turn), open_to_suit(arena.game, frame, frame.turn, 0))
        return placing(any_cell(arena, cells), 0) if cells else any_other_move(arena, frame)
    total = find_placements(arena, frame)
    return any_placement(arena, total) if total else any_other_move(arena, frame)
