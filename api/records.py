"""The games of `simulate --records`: a JSON line for each, written as it is played."""

import json
import os
from typing import Any, BinaryIO, Self

from ..formats.entry import MAX_BYTES
from ..formats.setup import Setup
from ..formats.writer import setup_keys
from ..game.message import Message
from ..game.position import Position
from ..solver.batches import Pool
from ..solver.budget import Budget
from ..solver.players.simulation import Played, Series
from ..solver.saving import failing
from .parameters import File


class RecordFile:
    """The games from one position or several. The file is emptied only when the first series begins."""

    def __init__(self, path: File) -> None:
        self.path = os.fspath(path)
        #: How many games it holds.
        self.games = 0
        self._file: BinaryIO | None = None
        self._asked = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            self._file.close()

    def play(self, series: Series, setup: Setup, budget: Budget, pool: Pool | None = None) -> None:
        """Play a series from the setup's position, and save its games. Raises MachineFault."""
        earlier, self._asked = self._asked, self._asked + series.asked
        start, opening = _start_keys(setup), [move.text for move in setup.record]
        source = "" if setup.id is None else f"{setup.id}: "
        table = f"seed {series.simulation.seed}, seats {', '.join(map(str, series.simulation.strengths))}"
        with failing("write", self.path):
            self._file = file = self._file or open(self.path, "wb", buffering=0)  # noqa: SIM115

        def keep(game: Played) -> None:
            name, moves = earlier + game.number + 1, opening + [move.text for move in game.moves]
            keys = {"id": name, "note": f"{source}game {game.number + 1}, {table}"} | start
            keys |= {"moves": moves, "expect": {"ending": game.ending, "winner": game.winner}}
            line = f"{json.dumps(keys)}\n".encode()
            if len(line) > MAX_BYTES and budget.on_notice:
                budget.on_notice(Message("Game {id} is saved, but is too long to be read back.", id=name))
            with failing("write", self.path):
                while line:  # unbuffered, so that a kill loses nothing
                    line = line[file.write(line) :]
            self.games += 1

        series.play_each(keep, budget, pool)


def _start_keys(setup: Setup) -> dict[str, Any]:
    """The rules, the seats' names, and the diagram that the record starts from unless it is empty."""
    start = setup.start
    keys = setup_keys(Setup(start, start, names=setup.names))
    if start == Position.start(start.rules):
        del keys["board"], keys["turn"]
    return keys
