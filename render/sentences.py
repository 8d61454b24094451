"""The commands' answers as a person reads them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from ..game.message import N_, Message, in_context
from ..game.moves import Move
from ..game.position import Position
from ..game.question import Question
from ..solver.answer import Solution, Value, Verdict, value_rank
from . import phrases, reach_words
from .language import ENGLISH, Voice
from .signs import state_of_play
from .values import value_words

if TYPE_CHECKING:
    from ..solver.analysis.completion import Completions
    from ..solver.proofs.check.checker import ProofCheck

REACHED: dict[Verdict, str] = {
    "yes": N_("The position is legal, and a game arrives at it."),
    "no": N_("The position is legal, but no game arrives at it."),
    "unknown": N_("The position is legal; it is unknown whether a game arrives at it."),
}


def legal_moves(position: Position, count: int, voice: Voice = ENGLISH) -> str:
    """How many moves there are, or else how the game ended."""
    if not count:
        return state_of_play(position, voice)
    return voice.sentence(
        voice.say("{seat:seat} has {count:# legal move|# legal moves}", seat=position.turn, count=count)
    )


def sequences(count: int, depth: int, voice: Voice = ENGLISH) -> str:
    """A perft."""
    return voice.say(
        "There {count:is # sequence|are # sequences} of {depth:# ply|# plies}.", count=count, depth=depth
    )


def legality(faults: Sequence[Message], has_record: bool, voice: Voice = ENGLISH) -> str:
    """Whether a position is legal. A lone fault is named."""
    if len(faults) > 1:
        return voice.say("The position is not legal: it has {count} faults.", count=len(faults))
    if faults:
        return voice.say("No: {fault}.", fault=faults[0])
    if has_record:
        return voice.say("The position and its record are legal.")
    return voice.say("The position is legal.")


def completions(found: "Completions", limit: int, voice: Voice = ENGLISH) -> str:
    """How many ways there are to fill a board."""
    if found.verdict == "unknown":
        return voice.say(
            "The number of completions is unknown; proved: {proved}.", proved=completions_so_far(found)
        )
    if found.verdict == "no":
        return voice.say("The board has no completion.")
    if found.count == limit:
        return voice.say("The board has at least {count:# completion|# completions}.", count=found.count)
    return voice.say("The board has exactly {count:# completion|# completions}.", count=found.count)


def completions_so_far(found: "Completions") -> Message:
    """What an unfinished count has to show."""
    if not found.count:
        return Message("nothing yet")
    return Message("at least {count:# completion|# completions}", count=found.count)


def proof(found: "ProofCheck", voice: Voice = ENGLISH) -> list[str]:
    """Whether a proof holds, and then a line for each of its claims if it has several."""
    if found.verdict == "no":
        return [voice.say("The proof does not hold: {faults}.", faults=voice.statements(found.messages))]
    if found.position is None:
        return [voice.say("The time ran out before the proof was checked.")]
    claims = []
    for claim in found.claims:
        if isinstance(claim.question, Question):
            claims.append(phrases.statement(found.position, claim.question, claim.verdict, voice))
        else:
            claims.append(reach_words.statement(found.position, claim.question, claim.verdict, voice))
    if len(claims) == 1:
        return [voice.say("The proof holds: {claim}.", claim=claims[0])]
    return [voice.say("The proof holds."), *bulleted(claims)]


def value(position: Position, solution: Solution, voice: Voice = ENGLISH) -> str:
    """The value under optimal play."""
    if position.is_over:
        return state_of_play(position, voice)
    return voice.sentence(voice.tell(_value(position, solution, voice)))


def _value(position: Position, solution: Solution, voice: Voice) -> Message:
    found = solution.value
    if found is None:
        return Message(
            "the value is unknown; proved: {proved}",
            proved=phrases.proved("forced win", solution.ruled_out, voice),
        )
    words = value_words(position.rules, found)
    if found.winner:
        return Message("{value}, against the best defence", value=words)
    if solution.kingmaker:
        return Message(
            "{value}, but {seat:seat} is a kingmaker: each move gives one away",
            value=words,
            seat=position.turn,
        )
    return words


def move_values(position: Position, values: Mapping[Move, Value | None], voice: Voice = ENGLISH) -> list[str]:
    """The moves by their value, the mover's best first."""

    def label(value: Value | None) -> str:
        words = voice.say("{value} after:", value=value_words(position.rules, value, position.turn))
        is_named = value and value.winner and voice.name(value.winner)
        return words if is_named else words[0].upper() + words[1:]

    moves = defaultdict(list)
    for move, after in values.items():
        moves[after].append(voice.word(move))
    ranked = sorted(moves, key=lambda after: value_rank(position.turn, after))
    return [line for after in ranked for line in phrases.wrapped(label(after), moves[after])]


def outcomes(winners: Collection[int | None], voice: Voice = ENGLISH) -> str:
    """The outcomes of self-interested play."""
    names = [voice.seat(seat) if seat else voice.say(in_context("subject", "nobody")) for seat in winners]
    return voice.say("Under self-interested play, {winners:or 17} wins.", winners=names)


def bulleted(items: Iterable[str]) -> list[str]:
    """A line for each item."""
    return [f"  - {item}" for item in items]
