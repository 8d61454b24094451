"""Two things that this kernel needs of LLVM: recursion, and a hash."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ....native.cells import BITS, INT, WORDS, cells_type, instruction
from ....native.structs import Cells


def _recurse(_typing: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        given = cgutils.unpack_tuple(builder, values[0])
        return context.call_conv.call_function(
            builder, builder.function, types.int64, list(arguments), given
        )[1]

    return types.int64(arguments), emit


#: Call the function that this stands in, which returns an int, with a tuple of its arguments.
#: Numba's own recursion leaves in a path for exceptions, and so needs Python to run.
recurse = cast(Callable[[tuple[Any, ...]], int], intrinsic(_recurse))


def _folded(builder: Any, cells: Any) -> Any:
    total = INT(0)
    for word in range(WORDS):
        part = builder.trunc(builder.lshr(cells, BITS(64 * word)), INT)
        total = builder.add(builder.mul(total, INT(0x5851F42D4C957F2D)), part)
    return total


#: A bitboard's words mixed into one, for hashing.
folded: Callable[[Cells], int] = instruction(types.int64, [cells_type], _folded)
