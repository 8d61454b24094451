"""What the page and the server send each other. Words go in both languages, and the page picks."""

import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, get_args

from ..game.errors import HuandokuError, Unreadable
from ..game.message import Message
from ..render.language import Lang, Voice
from ..solver.budget import Undecided

Json = dict[str, Any]
#: Gives the page a stage of a job's answer.
Send = Callable[[Json], None]
_Value = TypeVar("_Value")


def field(body: Json, name: str, kind: type[_Value]) -> _Value:
    """A value of a request. Raises Unreadable."""
    value = body.get(name)
    if type(value) is not kind:
        raise Unreadable("the request needs {name}, of the type {kind}", name=name, kind=kind.__name__)
    return value


def both(say: Callable[[Voice], _Value], names: Sequence[str] | None = ()) -> list[_Value]:
    """Something said in English and in Chinese."""
    return [say(Voice(lang, names)) for lang in get_args(Lang)]


def told(message: Message | str, names: Sequence[str] | None = ()) -> list[str]:
    """A message in both languages. Text that is no message of ours stays as it is."""
    return both(lambda voice: voice.word(message), names)


def failure(error: Exception) -> Json:
    """Whatever went wrong, as one sentence."""
    if isinstance(error, Undecided | MemoryError):
        return {"error": told(Message("the time or the memory ran out"))}
    if isinstance(error, HuandokuError):
        return {"error": told(error.placed)}
    if sys.flags.dev_mode:
        raise error
    return {"error": told(Message("internal error ({error!r:.200})", error=error)), "internal": True}
