"""Teaches Numba the shared records, and compiles a function by its annotations.

The compiled code holds no Python object, allocates nothing and cannot raise, so it runs without Numba.
"""

import ctypes
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast, get_type_hints

from llvmlite import ir
from numba import njit, types
from numba.core.typing import templates
from numba.extending import lower_builtin, lower_getattr_generic, lower_setattr_generic

from .cells import BITS, INT, WORDS, cells_type, instruction, represent
from .structs import Cells, Field, c_type, field_of, fields_of, is_struct

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
ADDRESS = ir.IntType(8).as_pointer()

# Both are an address. A Record has named fields, and a Row has items one after another.
Record = type("Record", (types.Type,), {})
Row = type("Row", (types.Type,), {})
represent(Record, ADDRESS)
represent(Row, ADDRESS)


@cache
def numba_type(field: Field) -> Any:
    """The type that compiled code gives a field or a parameter."""
    plain = {int: types.int64, bool: types.boolean, Cells: cells_type, type(None): types.none}
    if field.length is None and field.item in plain:
        return plain[field.item]
    kind = (Record if field.length is None else Row)(f"{field.item}{'' if field.length is None else '[]'}")
    kind.item = field.item
    return kind


def compiled(function: F) -> F:
    """Compile a function for exactly the types that it is annotated with."""
    return _compile(function, False)


def inlined(function: F) -> F:
    """The same, for a small step of every ply: its code goes into each of its callers."""
    return _compile(function, True)


def _compile(function: F, is_inlined: bool) -> F:
    hints = {name: field_of(hint) for name, hint in get_type_hints(function, include_extras=True).items()}
    signature = numba_type(hints.pop("return"))(*map(numba_type, hints.values()))
    bare = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, njit(signature, error_model="numpy", forceinline=is_inlined, **bare)(function))


def _offset(builder: Any, address: Any, distance: Any) -> Any:
    return builder.gep(address, [distance], source_etype=ir.IntType(8))


def _load(builder: Any, address: Any, item: Any) -> Any:
    stored = INT if item is int else BITS if item == Cells else ADDRESS
    return builder.load(builder.bitcast(address, stored.as_pointer()), align=8, typ=stored)


def _store(context: Any, builder: Any, address: Any, item: Any, value: Any, given: Any) -> None:
    value = context.cast(builder, value, given, numba_type(Field(item, None)))
    builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=8)


def _field_address(builder: Any, record: Any, address: Any, name: str) -> Any:
    return _offset(builder, address, INT(getattr(c_type(record.item, WORDS), name).offset))


def _get_field(_context: Any, builder: Any, record: Any, address: Any, name: str) -> Any:
    field, place = fields_of(record.item)[name], _field_address(builder, record, address, name)
    return place if field.length else _load(builder, place, field.item if field.length is None else list)


def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    record, given = signature.args
    place = _field_address(builder, record, values[0], name)
    _store(context, builder, place, fields_of(record.item)[name].item, values[1], given)


def _item_address(builder: Any, row: Any, values: Any) -> Any:
    return _offset(builder, values[0], builder.mul(values[1], INT(ctypes.sizeof(c_type(row.item, WORDS)))))


def _get_item(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row = signature.args[0]
    place = _item_address(builder, row, values)
    return place if is_struct(row.item) else _load(builder, place, row.item)


def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> None:
    row, _, given = signature.args
    _store(context, builder, _item_address(builder, row, values), row.item, values[2], given)


def _type_field(_self: Any, record: Any, name: str) -> Any:
    return numba_type(fields_of(record.item)[name])


def _type_item(_self: Any, arguments: Any, _keywords: Any) -> Any:
    row = arguments[0]
    if not isinstance(row, Row):
        return None
    item = numba_type(Field(cast(Any, row).item, None))
    return item(row, types.int64) if len(arguments) == 2 else types.none(row, types.int64, item)


templates.infer_getattr(
    type("Fields", (templates.AttributeTemplate,), {"key": Record, "generic_resolve": _type_field})
)
for _operation in (operator.getitem, operator.setitem):
    templates.infer_global(_operation)(type("Items", (templates.AbstractTemplate,), {"generic": _type_item}))
lower_getattr_generic(Record)(_get_field)
lower_setattr_generic(Record)(_set_field)
lower_builtin(operator.getitem, Row, types.int64)(_get_item)
lower_builtin(operator.setitem, Row, types.int64, types.Any)(_set_item)


def view(annotation: type[T]) -> Callable[[int], T]:
    """A function for compiled code that takes an address for a record, or a list, of this type."""
    result = numba_type(field_of(annotation))
    return cast(Callable[[int], T], instruction(result, [types.int64], lambda b, at: b.inttoptr(at, ADDRESS)))


def addresser(record: type[T]) -> Callable[[T], int]:
    """A function for compiled code that gives the address of a record of this type."""
    parameters = [numba_type(Field(record, None))]
    return cast(Callable[[T], int], instruction(types.int64, parameters, lambda b, it: b.ptrtoint(it, INT)))
