"""The one wording of a value: who can force a win, and how soon."""

from ..game.message import Message
from ..game.properties import Property
from ..game.rules import Rules
from ..solver.answer import Value


def value_words(rules: Rules, value: Value | None, mover: int | None = None) -> Message:
    """A value as a clause. `mover` is the seat whose move leads to it, if it is the value of a move."""
    if value is None:
        return Message("value unknown")
    seat, turns = value.winner, value.turns
    if seat is None:
        return Message("nobody can force a win")
    if turns is None:
        return Message("{seat:seat} forces a win", seat=seat)
    if turns == 0 and rules.has(Property.ONLY_PLACING_WINS):
        return Message("{seat:seat} wins at once", seat=seat)
    if turns == 0:  # the last seat left may win some moves later, without one of its own
        return Message("{seat:seat} wins with no further turn", seat=seat)
    if seat == mover:
        return Message("{seat:seat} wins in {turns:# more turn|# more turns}", seat=seat, turns=turns)
    return Message("{seat:seat} wins in {turns:# turn|# turns}", seat=seat, turns=turns)
