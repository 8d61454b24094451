"""Writing a file as the API's own functions do: whole, or not at all."""

from ..solver.saving import MachineFault, failing, is_special, replacing, save

__all__ = ["MachineFault", "failing", "is_special", "replacing", "save"]
