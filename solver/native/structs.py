"""Records that Python and the compiled code share, declared once as annotated classes.

A field is an `int` (64 bits), `Cells` (a bitboard), another Struct (a pointer to it), or a list of
one of these: `Annotated[list[T], n]` holds n of them in place, and a bare `list[T]` points to some.
"""

import ctypes
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

#: A set of cells, one bit for each. Its width in 64-bit words is fixed when the kernel is compiled.
Cells = Annotated[int, "cells"]


class Struct:
    """The base of the shared records."""


class Field(NamedTuple):
    """What an annotation says. `length` is None for a single value, and 0 for a pointer to several."""

    item: Any
    length: int | None


def field_of(annotation: Any) -> Field:
    """Take an annotation apart."""
    if get_origin(annotation) is list:
        return Field(get_args(annotation)[0], 0)
    if get_origin(annotation) is Annotated and annotation != Cells:
        items, length = get_args(annotation)
        return Field(get_args(items)[0], length)
    return Field(annotation, None)


@cache
def fields_of(struct: type) -> dict[str, Field]:
    """A record's fields, in order."""
    return {name: field_of(hint) for name, hint in get_type_hints(struct, include_extras=True).items()}


@cache
def c_type(item: Any, words: int) -> Any:
    """The ctypes form of an int, a bitboard or a record."""
    if item is int:
        return ctypes.c_int64
    if item == Cells:
        return ctypes.c_ubyte * (8 * words)

    def member(field: Field) -> Any:
        if field.length:
            return c_type(field.item, words) * field.length
        return (
            c_type(field.item, words)
            if field.length is None and not is_struct(field.item)
            else ctypes.c_int64
        )

    members = [(name, member(field)) for name, field in fields_of(item).items()]
    return type(item.__name__, (ctypes.Structure,), {"_fields_": members, "__slots__": ()})


def is_struct(item: Any) -> bool:
    """Whether an annotation names a record."""
    return isinstance(item, type) and issubclass(item, Struct)
