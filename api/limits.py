"""What a caller chooses for any job: its time, its memory and its engine."""

from ..solver.budget import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, Budget, Undecided
from ..solver.portfolio import ENGINES, SPECIALISTS, is_impaired

__all__ = [
    "DEFAULT_MEMORY_MB",
    "DEFAULT_SECONDS",
    "ENGINES",
    "SPECIALISTS",
    "Budget",
    "Undecided",
    "is_impaired",
]
