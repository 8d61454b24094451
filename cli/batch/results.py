"""The file of --output: one JSON line for each position, which a second run takes up where it ends.

Each line's `digest` says which question about which position it answers. So the file can be checked
against any input, standard input too, with nothing kept beside it.
"""

import os
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ...api.files import replacing
from ...formats.keys import REMARKS
from ...game.errors import Refused
from ...game.message import Message
from ..console import notify_once, parsed
from ..job import Assignment, Job, Numbered
from ..reply import Result
from .line_file import LineFile

#: How often the file is rewritten while earlier lines are being replaced.
MEND_SECONDS = 10
#: The first release did not mark a fault of the machine with `retry`. These were its words for one.
_UNMARKED_FAULT = re.compile(r"(^|: )(internal error \(|the [a-z ]+ could not be compiled|cannot write )")


class ResultsFile(LineFile):
    """Nothing in the file is changed until all of it is known to belong to this run."""

    def __init__(self, path: str, assignment: Assignment) -> None:
        super().__init__(path)
        self._assignment = assignment
        for source in assignment.options.files:  # or the error would be kept as the first answer
            if source != "-" and not os.path.exists(source):
                raise Refused("cannot read {path}: there is no such file", path=source)

    def resume(self, entries: Iterator[Numbered]) -> list[Numbered]:
        """Take an entry for each line, and drop a last line that was cut. Give those to ask again."""
        kept, again = 0, []
        for _, answer, length in self.objects():
            if (numbered := next(entries, None)) is None:
                raise self.refusal(Message("it has more answers than the input has positions"))
            if not self._stands(answer, numbered):
                again.append(numbered)
            kept += length
        self.end_at(kept)
        return again

    def mend(self, again: list[Numbered], answer: Callable[[Iterator[Numbered]], Iterator[Result]]) -> None:
        """Replace the lines of these entries with new answers, in their places."""
        new, since = {}, time.monotonic()
        for (number, _), result in zip(again, answer(iter(again)), strict=True):
            new[number] = f"{result.line}\n".encode()
            if number == again[-1][0] or time.monotonic() - since > MEND_SECONDS:
                with replacing(self._path) as draft:
                    draft.writelines(new.pop(place, line) for place, line in enumerate(self.lines(), 1))
                    if os.name != "posix":  # there, an open file cannot be replaced
                        self._file.close()
                with self._file:  # its lock is held until the new file has one
                    self.__enter__()
                since = time.monotonic()

    def _stands(self, answer: dict[str, Any], numbered: Numbered) -> bool:
        """Whether a stored line is kept, or else asked again. Raises Refused if it is another's."""
        job = Job(self._assignment, *numbered, self._assignment.options.budget())
        if "digest" not in answer:
            if self._assignment.verbatim and answer == parsed(job.run().line):
                return True
        elif answer["digest"] == job.digest():
            if "notice" in answer:  # the stored one is in English
                notify_once(job.rules_notice)
            return not (answer.get("retry") or _UNMARKED_FAULT.search(str(answer.get("error", ""))))
        elif _is_bare_error(answer, job.options.id_keys(job.entry).get("id")):
            # The entry has been put right since, or the reader now has other words for its fault.
            return bool(job.entry.error)
        if job.entry.is_table_row and self._ignored_columns(answer, job):
            # It stands if the columns add only an id and remarks. Otherwise it answered another position.
            return self._is_about(answer, job, job.entry.keys.keys() - set(REMARKS)) and not answer.get(
                "retry"
            )
        raise self.refusal(
            Message("its line {number} answers another position or question", number=job.number)
        )

    def _ignored_columns(self, answer: dict[str, Any], job: Job) -> bool:
        """Whether a line is about the grid of a table's row alone, which is all that version 0.2 read."""
        above = {key for key, lines in job.entry.lines.items() if lines != (job.entry.line,)}
        return self._is_about(answer, job, above | {"board"})

    def _is_about(self, answer: dict[str, Any], job: Job, keys: set[str]) -> bool:
        """Whether a line answers the job's entry with only these keys."""
        entry = replace(job.entry, keys={key: value for key, value in job.entry.keys.items() if key in keys})
        bare = Job(self._assignment, job.number, entry, job.budget)
        if "digest" in answer:
            return bool(answer["digest"] == bare.digest())
        return self._assignment.verbatim and answer == parsed(bare.run().line)


def _is_bare_error(answer: dict[str, Any], name: object) -> bool:
    """Whether a line answers nothing, and may be about the entry with this id."""
    only = "error" in answer and answer.keys() <= {"id", "error", "retry", "digest"}
    return only and answer.get("id", name) == name
