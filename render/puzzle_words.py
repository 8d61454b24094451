"""What there is to say about a puzzle."""

from collections.abc import Iterable, Iterator

from ..game.message import N_, Message, in_context
from ..game.moves import Move
from ..game.position import Position
from ..game.question import Question
from ..solver.answer import Reason
from ..solver.puzzles.tries import Failure
from ..solver.puzzles.verify import Report
from . import phrases
from .language import ENGLISH, Voice

#: Moves are named up to this many, and past it counted.
MOST_NAMED = 6
#: The subject of a clause about a move that was just named.
THIS_MOVE = Message(in_context("a move", "it"))
_THE_GOAL = Message(in_context("what is threatened", "the goal"))

TERMS = {
    "easy": in_context("grade", "easy"),
    "medium": in_context("grade", "medium"),
    "hard": in_context("grade", "hard"),
    "double-threat": in_context("theme", "double threat"),
    "waiting-move": in_context("theme", "waiting move"),
    "opened-line": in_context("theme", "opened line"),
    "revival": in_context("theme", "revival"),
    "raid": in_context("theme", "raid"),
}

_VERDICTS = {
    "sound": N_("sound: {key} is the only key by which {task}"),
    "unsolvable": N_("unsolvable: there is no key by which {task}"),
    "short": N_("short: {task}, and it can be done with a turn to spare"),
    "cooked": N_("cooked: there are {keys} by which {task}"),
    "wrong-key": N_("wrong key: it is {key}, not {stated}, by which {task}"),
    "unknown": N_("unknown: it was not decided, with {keys} found so far"),
}
_FAILURES = {
    "refuted": N_("{move} threatens {threat:or 6}, and fails to {stops:and}"),
    "guarded": N_(
        "{move} threatens nothing by force: the defence has more seats than it needs to stop {threat:or 6}"
    ),
    "idle": N_("{move} threatens nothing: it fails even if the defence does not answer"),
    "lost": N_("{move} leaves no way to the goal in time"),
}
_REPLIES = {
    "guarded": N_(
        "{move} threatens {threat:or 6}, and {seat:seat} stops that with {reply}, one of several defences"
    ),
    "idle": N_("{move} threatens nothing, and after {seat:seat}'s {reply} the goal is out of reach"),
    "lost": N_("{move} leaves no way to the goal in time, after {seat:seat}'s forced {reply}"),
}


def term(name: str, voice: Voice = ENGLISH) -> str:
    """A grade or a theme."""
    return voice.say(TERMS[name])


def either(moves: Iterable[Move], voice: Voice = ENGLISH) -> str:
    """r1c1, r2c2 or r3c3."""
    return voice.listed(moves, MOST_NAMED, "or")


def verdict(
    position: Position, question: Question, stated: Move | None, report: Report, voice: Voice = ENGLISH
) -> str:
    """A report in one sentence."""
    if report.keys:
        keys = Message("{keys:# key|# keys} ({keys:and 6})", keys=report.keys)
    else:
        keys = Message("0 keys")
    task = phrases.stipulation(position, question, voice)
    return voice.sentence(
        voice.say(_VERDICTS[report.verdict], task=task, key=report.key, keys=keys, stated=stated)
    )


def point(found: Message, voice: Voice = ENGLISH) -> str:
    """Why a key works, as a sentence."""
    return voice.sentence(voice.tell(found))


def why_it_fails(found: Failure, subject: Message | None = None) -> Message:
    """What is wrong with a move, as a clause. `subject` stands in for the move's name."""
    kind = _FAILURES[found.kind]
    if found.kind == "refuted" and found.threat is None:
        kind = N_("{move} fails to {stops:and}, and to no other reply")
    stops = [Message("{seat:seat}'s {move}", seat=seat, move=move) for seat, move in found.stops]
    threat = found.threat or [_THE_GOAL]
    return Message(kind, move=subject or found.move, threat=threat, stops=stops)


def rebuttal(position: Position, question: Question, found: Failure) -> Message:
    """The same for a reader who has just made the move: it names any reply that the defence makes."""
    move, after = found.move, position.after(found.move)
    if found.reply and found.kind != "refuted":
        *_, (at, reply) = after.plies(found.reply)
        threat = found.threat or [_THE_GOAL]
        return Message(_REPLIES[found.kind], move=move, threat=threat, seat=at.turn, reply=reply)
    hunted = question.player
    if (
        found.kind == "lost"
        and question.goal == "eliminated"
        and after.in_play(hunted)
        and after.placeable(hunted)
    ):
        return Message(
            "{move} leaves {places:and 6} open to {seat:seat}, and no way to the goal in time",
            move=move,
            places=position.rules.geometry.names(after.placeable(hunted)),
            seat=hunted,
        )
    return why_it_fails(found)


def try_words(found: Failure, voice: Voice) -> str:
    """A move with a question mark, and a sentence on why it fails."""
    why = voice.sentence(voice.tell(why_it_fails(found, THIS_MOVE)))
    return voice.say("{move}? {why}", move=found.move, why=why)


def failure_reasons(failures: Iterable[Failure]) -> Iterator[Reason]:
    """Moves that fail alike share a reason. The largest group comes last."""
    groups: dict[str, list[Failure]] = {}
    for found in failures:
        groups.setdefault(why_it_fails(found, THIS_MOVE).text, []).append(found)
    for group in sorted(groups.values(), key=len):
        moves, subject = [found.move for found in group], None
        cells = [cell for move in moves for cell in move.cells]
        if len(moves) > MOST_NAMED:
            subject, cells = Message("each of {count:,} first moves", count=len(moves)), []
        elif len(moves) > 1:
            subject = Message(in_context("moves", "each of {moves:and}"), moves=moves)
        why = why_it_fails(group[0], subject)
        yield Reason(why.kind, cells, **why.arguments)
