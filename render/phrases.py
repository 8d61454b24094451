"""The phrases that answers share."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from ..game.message import N_, Message, in_context
from ..game.moves import Move
from ..game.position import Position
from ..game.question import Question
from ..solver.answer import Answer
from .language import ENGLISH, Voice

WIDTH = 80

MARKS = {
    "missed-win": in_context("mark", "missed win"),
    "blunder": in_context("mark", "blunder"),
    "kingmaker": in_context("mark", "kingmaker"),
    "last-chance": in_context("mark", "last chance"),
}

#: What is claimed, by the goal and by whether the answer is no: without a bound, and with one.
_CLAIMS = {
    ("win", False): (N_("{seat:seat} can win"), N_("{seat:seat} can win within {turns:# turn|# turns}")),
    ("win", True): (N_("{seat:seat} cannot win"), N_("{seat:seat} cannot win within {turns:# turn|# turns}")),
    ("eliminated", False): (
        N_("{seat:seat} can be put out"),
        N_("{seat:seat} can be put out within {turns:# turn|# turns}"),
    ),
    ("eliminated", True): (
        N_("{seat:seat} cannot be put out"),
        N_("{seat:seat} cannot be put out within {turns:# turn|# turns}"),
    ),
}
_RULED_OUT = {
    "win": N_("no win within {turns:# turn|# turns}"),
    "forced win": N_("no forced win within {turns:# turn|# turns}"),
    "elimination": N_("no elimination within {turns:# turn|# turns}"),
}


def flowed(words: Iterable[object], width: int = WIDTH, gap: str = " ", indent: str = "") -> list[str]:
    """Words, which may hold spaces, in lines of at most this width."""
    lines: list[str] = []
    for word in map(str, words):
        if not lines:
            lines.append(word)
        elif cell_len(lines[-1] + gap + word) <= width:
            lines[-1] += gap + word
        else:
            lines.append(indent + word)
    return lines


def wrapped(label: str, words: Iterable[object], voice: Voice = ENGLISH) -> list[str]:
    """A label and a list of words or moves, in lines that fit a terminal."""
    return flowed([label, *map(voice.word, words)], indent="  ")


def plies(position: Position, variation: Iterable[Move], voice: Voice = ENGLISH) -> Iterator[str]:
    """Moves played from a position, each after the number of its seat."""
    return (f"[{at.turn}] {voice.word(move)}" for at, move in position.plies(variation))


def variation_lines(position: Position, variation: Sequence[Move], voice: Voice = ENGLISH) -> list[str]:
    """A variation under its label, or no lines if it is empty."""
    return wrapped(voice.say("Moves:"), plies(position, variation, voice)) if variation else []


def mark(name: str, voice: Voice = ENGLISH) -> str:
    """One of a review's marks."""
    return voice.say(MARKS[name])


def with_side(claim: Message, position: Position, question: Question, *, is_no: bool = False) -> Message:
    """A claim, with who acts for the goal."""
    playing = frozenset(position.rules.seats) - position.gone
    side, own = question.side & playing, frozenset({question.player})
    if not side and is_no:
        kind = N_("{claim}, if every seat resists")
    elif not side:
        kind = N_("{claim}, whatever anyone does")
    elif playing == own:
        kind = N_("{claim}, playing alone")
    elif side == own and is_no:
        kind = N_("{claim}, against the others' best defence")
    elif side == own:
        kind = N_("{claim}, whatever the others do")
    elif side == playing - own:
        kind = N_("{claim}, if the others act together")
    elif side != playing:
        kind = N_("{claim}, if {side:seats} {side:plays for it|act together}")
    elif question.goal == "win" and is_no:
        kind = N_("{claim}, even if the others help")
    elif question.goal == "win":
        kind = N_("{claim}, if the others help")
    elif is_no:
        kind = N_("{claim}, even if everyone helps")
    else:
        kind = N_("{claim}, if everyone helps")
    return Message(kind, claim=claim, side=side)


def statement(position: Position, question: Question, verdict: str, voice: Voice = ENGLISH) -> str:
    """A question with its verdict, as a clause: seat 2 cannot win within 3 turns, even if the others help."""
    is_no = verdict == "no"
    unbounded, bounded = _CLAIMS[question.goal, is_no]
    claim = Message(
        unbounded if question.within is None else bounded, seat=question.player, turns=question.within
    )
    return voice.tell(with_side(claim, position, question, is_no=is_no))


def stipulation(position: Position, question: Question, voice: Voice = ENGLISH) -> str:
    """What a puzzle asks: seat 1 wins within 2 turns, whatever the others do."""
    if question.goal == "win":
        kind = N_("{seat:seat} wins within {turns:# turn|# turns}")
    else:
        kind = N_("{seat:seat} is put out within {turns:# turn|# turns}")
    claim = Message(kind, seat=question.player, turns=question.within or 0)
    return voice.tell(with_side(claim, position, question))


def proved(what: str, ruled_out: int | None, voice: Voice = ENGLISH) -> str:
    """What an unknown answer has to show about a "win", a "forced win" or an "elimination"."""
    return voice.say(_RULED_OUT[what], turns=ruled_out) if ruled_out else voice.say("nothing yet")


def answer(position: Position, question: Question, found: Answer, voice: Voice = ENGLISH) -> str:
    """An answer in one sentence."""
    return voice.sentence(_answer(position, question, found, voice))


def _answer(position: Position, question: Question, found: Answer, voice: Voice) -> str:
    claim, seat = statement(position, question, found.verdict, voice), question.player
    is_win, is_cooperative = question.goal == "win", question.is_cooperative(position)
    if found.verdict == "unknown":
        so_far = proved("win" if is_win else "elimination", found.ruled_out, voice)
        return voice.say("it is unknown whether {claim}; proved: {proved}", claim=claim, proved=so_far)
    if found.verdict == "no":
        cannot = Message(_CLAIMS[question.goal, True][0], seat=seat)
        if position.is_over:
            return voice.say("{claim}: the game is over", claim=cannot)
        return voice.say("{claim}: it is gone", claim=cannot) if seat in position.gone else claim
    if not found.variation:
        kind = N_("{seat:seat} has won already") if is_win else N_("{seat:seat} is out already")
        return voice.say(kind, seat=seat)
    if found.fewest is None and not is_cooperative:
        return claim
    turns = question.turns_taken(position, found.variation) if found.fewest is None else found.fewest
    timed = Message(_how_soon(question, turns or 0, is_cooperative), seat=seat, turns=turns)
    return voice.tell(with_side(timed, position, question))


def _how_soon(question: Question, turns: int | None, is_cooperative: bool) -> str:
    """The template for a yes that takes so many turns."""
    if question.goal != "win":
        later = N_("{seat:seat} can be put out, in {turns:# turn|# turns}")
        sooner = N_("{seat:seat} can be put out, before its next turn")
    elif is_cooperative:
        later = N_("{seat:seat} can still win, in {turns:# turn|# turns}")
        sooner = N_("{seat:seat} can still win, before its next turn")
    else:
        later = N_("{seat:seat} can win, in {turns:# turn|# turns}")
        sooner = N_("{seat:seat} can win, before its next turn")
    return later if turns else sooner
