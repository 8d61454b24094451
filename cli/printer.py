"""Printing answers, new or stored, and counting their verdicts."""

import time
from collections import Counter
from collections.abc import Iterable
from typing import Any, Protocol

from ..game.message import Message, in_context
from ..render.sentences import bulleted
from .console import complain, notify, notify_once, parsed, write
from .language import voice
from .progress import hidden
from .reply import Reply, Result
from .status import verdict_of

_VERDICTS = {
    "yes": in_context("verdict", "yes"), "no": in_context("verdict", "no"),
    "unknown": in_context("verdict", "unknown"), "error": in_context("verdict", "error"),
    "done": in_context("verdict", "done"), "solved": in_context("verdict", "solved"),
    "sound": in_context("verdict", "sound"), "unsolvable": in_context("verdict", "unsolvable"),
    "short": in_context("verdict", "short"), "cooked": in_context("verdict", "cooked"),
    "wrong-key": in_context("verdict", "wrong-key"),
}  # fmt: skip


class Summary(Protocol):
    """Something to say about all the answers together."""

    def add(self, keys: dict[str, Any], /) -> None:
        """Take an answer's JSON keys. They may be an error's, or come from a results file."""

    def report(self) -> None:
        """Print it, after the last answer."""


class Printer:
    """Takes the results of one run, in order."""

    def __init__(self, as_json: bool, summary: Summary | None) -> None:
        self.verdicts: Counter[str] = Counter()
        self._as_json, self._summary = as_json, summary
        self._began, self._resumed = time.monotonic(), 0
        #: How many lines the last reply took: none, one, or more.
        self._last_height = 0

    def take(self, result: Result) -> None:
        """Print and count an answer."""
        with hidden():
            if self._as_json:
                write(result.line)
            elif result.reply and (result.reply.sentence or result.reply.lines):
                self._print(result.reply)
            with_messages(result)
            self.verdicts[result.verdict] += 1
        if self._summary:
            self._summary.add(result.reply.keys if result.reply else parsed(result.line) or {})

    def take_stored(self, lines: Iterable[bytes], mended: int) -> None:
        """The same for the lines of a results file, of which so many are new."""
        for line in lines:
            self.take(Result(line.decode().rstrip(), verdict_of(parsed(line) or {})))
        self._resumed = self.verdicts.total() - mended

    def tally(self) -> str:
        """The count so far."""
        positions = Message("{count:# position|# positions}", count=self.verdicts.total())
        if self._resumed:
            positions = Message(
                "{positions} ({resumed:,} resumed)", positions=positions, resumed=self._resumed
            )
        counts = [
            Message("{count:,} {verdict}", count=count, verdict=Message(_VERDICTS.get(verdict, verdict)))
            for verdict, count in self.verdicts.most_common()
        ]
        seconds = time.monotonic() - self._began
        if not counts:
            return voice().say("{positions} in {seconds:.1f} s", positions=positions, seconds=seconds)
        return voice().say(
            "{positions} in {seconds:.1f} s: {counts:commas}",
            positions=positions,
            seconds=seconds,
            counts=counts,
        )

    def _print(self, reply: Reply) -> None:
        from ..render.terminal import print_board

        keys, reasons = reply.keys, reply.reasons or ()
        height = 2 if reply.position or reply.lines or reasons else 1
        if self._last_height and max(height, self._last_height) > 1:
            write("")
        self._last_height = height
        if reply.sentence:
            sentence = f"{keys['id']}: {reply.sentence}" if "id" in keys else reply.sentence
            write(f"# {sentence}" if reply.as_comment else sentence)
        if reply.position:
            print_board(
                reply.position,
                last_move=reply.last_move,
                marked=sorted({cell for reason in reasons for cell in reason.cells}),
                show_legal=reply.show_legal,
                variation=() if reply.origin else reply.variation,
                voice=reply.voice,
            )
        write(*reply.lines)
        if reasons:
            write(reply.voice.say("Why:"), *bulleted(map(reply.voice.tell, reasons)))
        if "unfinished" in keys:
            options = [f"--{name}" for name in keys["unfinished"]]
            notify(Message("The time or the memory ran out for {options:and}.", options=options))
        if "files" in keys:
            notify(Message("Wrote {files:and}.", files=keys["files"]))


def with_messages(result: Result) -> Result:
    """Give a result's notice and error on standard error, and pass it on."""
    notify_once(*result.notices)
    if result.error:
        complain(result.error)
    return result
