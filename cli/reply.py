"""What a command makes of one position, and what of that comes back from a worker."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ..game.message import Message
from ..game.moves import Move
from ..game.position import Position
from ..render.language import ENGLISH, Voice

if TYPE_CHECKING:
    from ..api.evidence import Reason
    from ..api.questions import Value


@dataclass
class Reply:
    """An answer, for a script and for a person. The exit status follows from `keys`."""

    #: The JSON object, where a message stands for its English. `id`, `reasons` and `files` are added later.
    keys: dict[str, Any]
    #: For a person, in the job's voice: this, then the board of `position`, then `lines`, then the reasons.
    sentence: str = ""
    position: Position | None = None
    lines: Sequence[str] = ()
    #: None unless they were asked for.
    reasons: "Sequence[Reason] | None" = None
    #: For pictures: moves to play from `origin` or else `position`, and the value after each first move.
    variation: tuple[Move, ...] = ()
    origin: Position | None = None
    values: "dict[Move, Value | None] | None" = None
    #: For pictures: the terms of a condition, with the cells that they count where the variation ends.
    counted: "Sequence[Reason]" = ()
    show_legal: bool = False
    #: Print the sentence as a comment, since the lines are to read back.
    as_comment: bool = False
    #: By "svg" or "html": what makes that file's text, in place of the usual picture.
    pictures: Mapping[str, Callable[[], str]] = field(default_factory=dict)
    #: These come from the job.
    last_move: Move | None = None
    voice: Voice = ENGLISH

    def has_picture(self, kind: str) -> bool:
        """Whether there is something to draw as "svg" or "html"."""
        return kind in self.pictures or bool(self.origin or self.position)

    def picture(self, kind: str, voice: Voice, remarks: Sequence[object]) -> str:
        """The text of that file. The remarks come before the sentence in its caption."""
        from ..render.page import html
        from ..render.picture import svg

        if kind in self.pictures:
            return self.pictures[kind]()
        position = self.origin or self.position
        assert position
        at_end = self.counted if self.variation else ()
        return (svg if kind == "svg" else html)(
            position,
            variation=self.variation,
            values=self.values,
            reasons=() if at_end else self.reasons or self.counted,
            at_end=at_end,
            caption=" · ".join(str(part) for part in (*remarks, self.sentence) if part not in (None, "")),
            voice=voice,
        )


class Result(NamedTuple):
    """What comes back from a job: little, since it may cross between processes."""

    #: The JSON, if anything is to read it.
    line: str
    verdict: str
    error: Message | None = None
    notices: tuple[Message, ...] = ()
    #: Only if a person is to read it.
    reply: Reply | None = None
