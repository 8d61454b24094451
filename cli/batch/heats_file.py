"""The file of `compare --top --output`: a JSON line for each heat, which a second run need not play again."""

import json
from collections import UserDict
from collections.abc import Sequence

from ...api.comparisons import Tally
from ...game.message import Message
from .line_file import LineFile


class HeatsFile(UserDict[str, Tally]):
    """The heats of an open file, by digest. One that is added is written at once."""

    def __init__(self, file: LineFile) -> None:
        super().__init__()
        self._file, self._finalists, size = file, set[str](), 0
        for number, keys, length in file.objects():
            try:
                if "score_factors" in keys:
                    self._finalists.add(json.dumps(keys))
                else:
                    self.data[keys["heat"]] = Tally.from_json(keys)
            except (KeyError, TypeError, ValueError):
                why = Message("its line {number} is not from a search of the rules", number=number)
                raise file.refusal(why) from None
            size += length
        file.end_at(size)

    def __setitem__(self, digest: str, tally: Tally) -> None:
        self._file.append(json.dumps({"heat": digest} | tally.to_json()))
        self.data[digest] = tally

    def conclude(self, finalists: Sequence[str]) -> None:
        """Add the lines that --json prints, unless an earlier run has."""
        if not self._finalists.issuperset(finalists):
            for line in finalists:
                self._file.append(line)
