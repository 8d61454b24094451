"""Trying something less often at the stages of a strategy where it keeps failing."""

from collections import Counter

from .move_choice import Stage


class Backoff:
    """After `patience` failures in a row at a stage, only one chance in `pause` is taken, until a success."""

    def __init__(self, patience: int, pause: int) -> None:
        self.patience, self.pause = patience, pause
        #: By stage: the chances since the last success.
        self._chances: Counter[Stage] = Counter()

    def is_due(self, stage: Stage) -> bool:
        """Whether to take this chance."""
        chances = self._chances[stage] = self._chances[stage] + 1
        return chances <= self.patience or chances % self.pause == 0

    def note_success(self, stage: Stage) -> None:
        """The chance that was taken has worked."""
        self._chances[stage] = 0
