"""The question of `reach` and its answer, in words."""

from ..game.message import N_, Message
from ..game.position import Position
from ..game.reach import Reach
from ..solver.answer import Answer
from .language import ENGLISH, Voice

_CAN = N_('the condition "{where}" can be reached')
_CAN_WITHIN = N_('the condition "{where}" can be reached within {plies:# ply|# plies}')
_CAN_IN = N_('the condition "{where}" can be reached in {plies:# ply|# plies}')
_CAN_IN_FEWEST = N_('the condition "{where}" can be reached in {plies:# ply|# plies} and no fewer')
_CANNOT = N_('the condition "{where}" cannot be reached')
_CANNOT_WITHIN = N_('the condition "{where}" cannot be reached within {plies:# ply|# plies}')


def statement(position: Position, question: Reach, verdict: str, voice: Voice = ENGLISH) -> str:
    """The question with its verdict, as a clause."""
    unbounded, bounded = (_CANNOT, _CANNOT_WITHIN) if verdict == "no" else (_CAN, _CAN_WITHIN)
    kind = unbounded if question.within is None else bounded
    return voice.tell(_claim(kind, question.within, position, question, is_no=verdict == "no"))


def proved(ruled_out: int | None, voice: Voice = ENGLISH) -> str:
    """What an answer has to show when it is unknown, or its fewest plies are."""
    if not ruled_out:
        return voice.say("nothing yet")
    return voice.say("not within {plies:# ply|# plies}", plies=ruled_out)


def answer(
    position: Position, question: Reach, found: Answer, voice: Voice = ENGLISH, *, fewest: bool = False
) -> str:
    """An answer in one sentence. With `fewest`, a yes that is not proved shortest gives its lower bound."""
    claim, so_far = statement(position, question, found.verdict, voice), proved(found.ruled_out, voice)
    if found.verdict == "unknown":
        claim = voice.say("it is unknown whether {claim}; proved: {proved}", claim=claim, proved=so_far)
    elif found.verdict == "no" and position.is_over and question.allows(position):
        claim = voice.say("{claim}: the game is over", claim=Message(_CANNOT, where=question.where.text))
    elif found.verdict == "yes" and not found.variation:
        claim = voice.say('the condition "{where}" holds already', where=question.where.text)
    elif found.fewest is not None:
        claim = voice.tell(_claim(_CAN_IN_FEWEST, found.fewest, position, question))
    elif found.verdict == "yes":
        if question.is_cooperative(position):
            claim = voice.tell(_claim(_CAN_IN, len(found.variation), position, question))
        if fewest:
            claim = voice.say("{claim}; the fewest is unknown; proved: {proved}", claim=claim, proved=so_far)
    return voice.sentence(claim)


def _claim(kind: str, plies: int | None, position: Position, question: Reach, is_no: bool = False) -> Message:
    claim = Message(kind, where=question.where.text, plies=plies)
    if question.always:
        claim = Message('{claim}, with "{always}" true throughout', claim=claim, always=question.always.text)
    if question.is_cooperative(position):
        sided = N_("{claim}, even if everyone helps") if is_no else N_("{claim}, if everyone helps")
    elif question.is_unaided(position):
        sided = N_("{claim}, if every seat resists") if is_no else N_("{claim}, whatever anyone does")
    else:
        sided = N_("{claim}, if {side:seats} {side:plays|play} for it and the others resist")
    return Message(sided, claim=claim, side=question.side - position.gone)
