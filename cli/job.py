"""One position's way from an entry of a file to its reply. It runs here, in a worker or on a cluster."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ..api.files import save
from ..api.limits import SPECIALISTS, Budget, Undecided, is_impaired
from ..api.rules import notice_message
from ..formats.entry import Entry
from ..formats.setup import Setup
from ..game.errors import HuandokuError
from ..game.message import Message
from ..render.language import Voice
from .console import internal_error
from .extras import Extras, error_keys
from .options import Options
from .reply import Reply, Result
from .status import verdict_of

if TYPE_CHECKING:
    from ..api.pools import Pool

#: An entry and its place in the input, from 1.
Numbered = tuple[int, Entry]


@dataclass(frozen=True)
class Assignment:
    """What a command asks of every position."""

    #: A module's function, or a `partial` of one, so that it can be sent to a worker.
    answer: Callable[["Job"], Reply]
    options: Options
    #: The command and those of its options that change the answer; None if it is not about positions.
    question: str | None
    #: Read only the pieces, as `complete` does.
    givens_only: bool = False
    #: Read a record up to its first bad move.
    lenient: bool = False
    #: The answer reads back as input, and may carry no other key.
    verbatim: bool = False
    #: The answer depends on the record and the names, and not just on where the record ends.
    whole_record: bool = False


@dataclass
class Job:
    """One position to answer. Its budget's clock starts when it is made."""

    assignment: Assignment
    number: int
    entry: Entry
    budget: Budget
    #: Idle workers, if this is the only position and its command can split it.
    pool: "Pool | None" = None
    #: The words beside a terminal's spinner, if the budget's own progress will not do.
    progress: Callable[[], str] | None = None

    @property
    def options(self) -> Options:
        return self.assignment.options

    @cached_property
    def extras(self) -> Extras:
        return Extras(self.options.wanted, self.number)

    @property
    def setup(self) -> Setup:
        """The position and its keys. Raises HuandokuError."""
        if isinstance(self._read, Exception):
            raise self._read
        return self._read

    @property
    def voice(self) -> Voice:
        """The run's language, and the names of this position's seats."""
        return Voice(self.options.lang, self._readable.names if self._readable else ())

    @property
    def rules_notice(self) -> Message | None:
        """What is odd about its rules."""
        return notice_message(self._readable.position.rules) if self._readable else None

    @cached_property
    def _read(self) -> Setup | Exception:
        how = {"givens_only": self.assignment.givens_only, "lenient": self.assignment.lenient}
        try:
            return self.options.setup(self.entry, check_time=self.budget.check, **how)
        except Exception as error:
            return error

    @property
    def _readable(self) -> Setup | None:
        return self._read if self.assignment.question and isinstance(self._read, Setup) else None

    def run(self) -> Result:
        """Answer. Nothing that goes wrong with one position stops the others."""
        reply, setup, options = self._reply(), self._readable, self.options
        extras = self.extras.keys
        if odd := self.rules_notice:
            extras["notice"] = odd
        keys = options.id_keys(self.entry) | reply.keys
        if reply.reasons is not None:
            keys["reasons"] = reply.reasons
        if not self.assignment.verbatim or "error" in extras:
            keys |= extras
        verdict = verdict_of(keys)
        if verdict == "unknown" and is_impaired():  # with its kernel, the engine might have known
            keys["retry"] = True
        notices = setup.messages if setup else ()
        if "notice" in extras:
            notices += (extras["notice"],)
        if not options.as_json and options.output is None:
            shown = replace(reply, keys=keys | extras, pictures={}, voice=self.voice)
            if setup and setup.record and reply.position == setup.position and not reply.origin:
                shown.last_move = setup.record[-1]
            return Result("", verdict, keys.get("error"), notices, shown)
        if self.assignment.question and (verdict != "done" or not self.assignment.verbatim):
            keys["digest"] = self.digest()
        return Result(json.dumps(keys, default=str), verdict, keys.get("error"), notices)

    def digest(self) -> str:
        """What tells this question about this position from any other."""
        from .digest import digest

        asked = [self.assignment.question, self.options.id_keys(self.entry).get("id")]
        return digest(asked, self.entry, self._readable, self.options, self.assignment.whole_record)

    def _reply(self) -> Reply:
        try:
            reply = self.assignment.answer(self)
            for kind in filter(reply.has_picture, ("svg", "html")):
                self.extras.write(kind, partial(self._draw, reply, kind))
            return reply
        except (Undecided, MemoryError) as error:
            return self._unknown(error)
        except HuandokuError as error:
            return Reply(error_keys(self.entry.located(error), error))
        except Exception as error:
            return Reply(error_keys(self.entry.located(internal_error(error)), error))

    def _unknown(self, error: Exception) -> Reply:
        keys: dict[str, Any] = {"verdict": "unknown", "proved": "nothing yet"}
        if isinstance(error, MemoryError):
            keys["retry"] = True
        engine = self.options.engine
        if engine in SPECIALISTS and self.budget.remaining > 0:
            return Reply(
                keys, self.voice.say("Unknown: the {engine} engine cannot decide this.", engine=engine)
            )
        return Reply(keys, self.voice.say("Unknown: the time or the memory ran out."))

    def _draw(self, reply: Reply, kind: str, path: str) -> None:
        save(path, reply.picture(kind, self.voice, (self.setup.id, self.setup.note)))
