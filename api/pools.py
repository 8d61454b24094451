"""For a caller that has other processes to work in."""

from ..solver.batches import Batches, Pool

__all__ = ["Batches", "Pool"]
