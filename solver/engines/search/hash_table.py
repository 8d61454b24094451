"""The memory behind the search's tables."""

import ctypes

from ...native.memory import Block
from ...native.structs import c_type
from .task_layout import Table

ENTRY_BYTES = 16
FIRST_ENTRIES = 1 << 12
LEAST_ENTRIES = 4


class HashTable:
    """A Table with its entries."""

    def __init__(self, size: int) -> None:
        self._block = Block(size * ENTRY_BYTES)
        self._block.prefer_huge_pages()
        self._table = c_type(Table, 0)(self._block.address, size, 0)
        self.size, self.address = size, ctypes.addressof(self._table)

    @property
    def is_crowded(self) -> bool:
        """Whether half the entries are in use."""
        return bool(2 * self._table.used > self.size)


def entries_within(megabytes: float) -> int:
    """The size of the largest table that fits; 0 if none does."""
    entries = int(min(megabytes, 1 << 24) * 2**20) // ENTRY_BYTES
    return 1 << entries.bit_length() - 1 if entries >= LEAST_ENTRIES else 0
