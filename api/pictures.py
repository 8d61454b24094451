"""Pictures."""

from collections.abc import Iterable, Mapping, Sequence

from ..formats.record import replay
from ..game.errors import Illegal
from ..game.faults import move_fault
from ..game.message import Message
from ..game.moves import Move
from ..game.position import Position
from ..render import picture
from ..render.language import Lang
from ..solver.answer import Reason, Value
from .parameters import fitted_move, voice_for


def svg(
    position: Position,
    *,
    variation: Iterable[Move | str] = (),
    values: Mapping[Move, Value | None] | None = None,
    reasons: Sequence[Reason] = (),
    caption: str = "",
    names: Sequence[str] | None = None,
    lang: Lang = "en",
) -> str:
    """A picture of the position, with a variation, the `moves` of a solution and reasons. Raises Illegal."""
    fitted = {fitted_move(position, move): value for move, value in (values or {}).items()}
    for move in fitted:
        if fault := move_fault(position, move):
            raise Illegal(Message("{move} has a value, and is not legal: {fault}", move=move, fault=fault))
    line = replay(position, map(str, variation))[1]
    return picture.svg(
        position,
        variation=line,
        values=fitted,
        reasons=reasons,
        caption=caption,
        voice=voice_for(lang, names),
    )
