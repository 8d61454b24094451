"""Bitboards for Numba: one LLVM integer as wide as the board, with the operators of a set."""

import operator
import os
from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, models, register_model

from .structs import Cells

WORDS = int(os.environ.get("HUANDOKU_KERNEL_WORDS", "2"))
BITS = ir.IntType(64 * WORDS)
INT = ir.IntType(64)

cells_type = type("CellsType", (types.Type,), {})("Cells")
members_type = type("MembersType", (types.SimpleIteratorType,), {})("Members", types.int64)


def represent(numba_class: type, llvm_type: Any) -> None:
    """Have the values of a class of Numba types be single LLVM values."""

    def init(self: Any, manager: Any, numba_type: Any) -> None:
        models.PrimitiveModel.__init__(self, manager, numba_type, llvm_type)

    register_model(numba_class)(type("Model", (models.PrimitiveModel,), {"__init__": init}))


represent(type(cells_type), BITS)
represent(type(members_type), BITS.as_pointer())


def instruction(result: Any, parameters: list[Any], emit: Callable[..., Any]) -> Any:
    """A function for compiled code whose body is the LLVM that `emit(builder, *arguments)` writes."""
    typed = result(*parameters), lambda _context, builder, _signature, arguments: emit(builder, *arguments)
    typers = [lambda _: typed, lambda _, a: typed, lambda _, a, b: typed]
    return intrinsic(typers[len(parameters)])


def _lowest(builder: Any, cells: Any) -> Any:
    return builder.trunc(builder.cttz(cells, cgutils.false_bit), INT)


def _masked(builder: Any, holds: Any, cells: Any) -> Any:
    """The mask passes through an empty piece of assembly, or LLVM would make a branch of it again."""
    mask = builder.asm(ir.FunctionType(INT, [INT]), "", "=r,0", [builder.sext(holds, INT)], side_effect=False)
    mask.attributes.add("readnone")
    wide = builder.zext(mask, BITS)
    for word in range(1, WORDS):
        wide = builder.or_(wide, builder.shl(builder.zext(mask, BITS), BITS(64 * word)))
    return builder.and_(wide, cells)


def _iterator(builder: Any, cells: Any) -> Any:
    return cgutils.alloca_once_value(builder, cells)


empty: Callable[[], Cells] = instruction(cells_type, [], lambda _: BITS(0))
only: Callable[[int], Cells] = instruction(
    cells_type, [types.int64], lambda b, cell: b.shl(BITS(1), b.zext(cell, BITS))
)
count: Callable[[Cells], int] = instruction(types.int64, [cells_type], lambda b, x: b.trunc(b.ctpop(x), INT))
#: The size of a set of seats.
how_many: Callable[[int], int] = instruction(types.int64, [types.int64], lambda b, seats: b.ctpop(seats))
lowest: Callable[[Cells], int] = instruction(types.int64, [cells_type], _lowest)
#: The first of a set of seats.
first_seat: Callable[[int], int] = instruction(
    types.int64, [types.int64], lambda b, seats: b.cttz(seats, cgutils.false_bit)
)
#: The cells if the condition holds, or else none. It takes no branch, which the processor could guess wrong.
cells_if: Callable[[bool, Cells], Cells] = instruction(cells_type, [types.boolean, cells_type], _masked)
members: Callable[[Cells], Iterator[int]] = instruction(members_type, [cells_type], _iterator)
#: The cells that come after this one.
beyond: Callable[[int], Cells] = instruction(
    cells_type, [types.int64], lambda b, cell: b.shl(BITS(-2), b.zext(cell, BITS))
)
#: Multiplication that wraps round.
times: Callable[[int, int], int] = instruction(types.int64, [types.int64] * 2, lambda b, x, y: b.mul(x, y))


def _next_member(_context: Any, builder: Any, _signature: Any, arguments: Any, result: Any) -> None:
    cells = builder.load(arguments[0])
    result.set_valid(builder.icmp_unsigned("!=", cells, BITS(0)))
    result.yield_(_lowest(builder, cells))
    builder.store(builder.and_(cells, builder.sub(cells, BITS(1))), arguments[0])


lower_builtin("iternext", type(members_type))(
    imputils.iternext_impl(imputils.RefType.UNTRACKED)(_next_member)
)


def _define(operations: list[Any], result: Any, arity: int, emit: Callable[..., Any]) -> None:
    signature = result(*[cells_type] * arity)
    for operation in operations:
        template = type("Operator", (templates.ConcreteTemplate,), {"cases": [signature]})
        templates.infer_global(operation)(template)
        lower_builtin(operation, *signature.args)(lambda _c, builder, _s, values: emit(builder, *values))


_define([operator.and_, operator.iand], cells_type, 2, lambda b, x, y: b.and_(x, y))
_define([operator.or_, operator.ior], cells_type, 2, lambda b, x, y: b.or_(x, y))
_define([operator.invert], cells_type, 1, lambda b, x: b.not_(x))
_define([bool, operator.truth], types.boolean, 1, lambda b, x: b.icmp_unsigned("!=", x, BITS(0)))
_define([operator.not_], types.boolean, 1, lambda b, x: b.icmp_unsigned("==", x, BITS(0)))
