"""What a command does beside its answer, such as reasons and files. Their failure leaves the answer."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ..api.files import MachineFault
from ..api.limits import Undecided
from ..game.errors import HuandokuError
from ..game.message import Message
from .files import numbered, written


class Extras:
    """Those of the nth position. `wanted` has the path of each file option that was given."""

    def __init__(self, wanted: Mapping[str, str], number: int) -> None:
        self._wanted, self._number = wanted, number
        #: What there is to say about them, as keys of the answer.
        self.keys: dict[str, Any] = {}

    @contextmanager
    def attempt(self, name: str, *, may_refuse: bool = False) -> Iterator[None]:
        """Do the work of an option. If it fails or runs out of time, say so and keep the answer.

        With `may_refuse`, it may refuse the question itself. Even then a failed write keeps the answer.
        """
        try:
            yield
        except Undecided:
            self.keys.setdefault("unfinished", []).append(name)
        except HuandokuError as error:
            if may_refuse and not isinstance(error, MachineFault):
                raise
            self.keys = error_keys(error.message, error) | self.keys

    def write(self, name: str, writer: Callable[[str], object], *, may_refuse: bool = False) -> None:
        """Have the file of an option written, if it was given. `writer` takes the path."""
        if name in self._wanted:
            path = numbered(self._wanted[name], self._number)
            with self.attempt(name, may_refuse=may_refuse):
                writer(path)
                self.keys.setdefault("files", []).extend(written(name, path))

    def omit(self, name: str, reason: Message) -> None:
        """Say why the file of an option, if it was given, is rightly not written."""
        if name in self._wanted:
            self.keys["notice"] = Message("--{option} wrote nothing: {reason}.", option=name, reason=reason)


def error_keys(message: Message, error: Exception) -> dict[str, Any]:
    """`retry` marks what is no fault of the input, so that a results file does not keep it for good."""
    is_ours = isinstance(error, MachineFault) or not isinstance(error, HuandokuError)
    return {"error": message, "retry": True} if is_ours else {"error": message}
