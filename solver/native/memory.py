"""The kernel's tables and stacks. Pages that it never touches take no memory."""

import ctypes
import mmap
from contextlib import suppress

from ..budget import Undecided

HUGE_PAGE = 1 << 21


class Block:
    """Zeroed memory, given back when nothing refers to it."""

    def __init__(self, size: int) -> None:
        try:
            self._map = mmap.mmap(-1, max(size, 1), access=mmap.ACCESS_COPY)
        except (OSError, OverflowError):
            raise Undecided from None
        self.size, self.address = size, ctypes.addressof(ctypes.c_char.from_buffer(self._map))

    def prefer_huge_pages(self) -> None:
        """Worth it for memory that is used all over."""
        if self.size >= HUGE_PAGE:
            with suppress(AttributeError, OSError):
                self._map.madvise(mmap.MADV_HUGEPAGE)
