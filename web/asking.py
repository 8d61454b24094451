"""The jobs that answer a person: a question, a condition, the value, a puzzle, and a computer seat's move."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ..api import evidence, puzzles, questions
from ..api.seats import computer_move
from ..game.errors import Unreadable
from ..game.geometry import cells_of
from ..game.moves import Move
from ..render import phrases, puzzle_words, reach_words, sentences, solution_words
from ..render.language import Voice
from ..render.outcome import outcome
from ..solver.budget import Budget, Undecided
from .lines import GameLine, asked_about, plies, unrepeated_line_of
from .messages import Json, Send, both, field, told

MOST_REASONS = 60
MOST_LINES, MOST_NOTES = 12, 4


def ask(body: Json, budget: Budget, send: Send) -> None:
    """Yes with its variation, no and then its reasons, or unknown."""
    line = unrepeated_line_of(body)
    setup = asked_about(line, body)
    position, question = line.position, setup.question(setup.goal or "win", "everyone")
    found = questions.ask(position, question, fewest=body.get("fewest") is True, budget=budget)
    answer: Json = {
        "verdict": found.verdict,
        "words": both(lambda voice: phrases.answer(position, question, found, voice), line.names),
        "lines": [_variation(line, found.variation)] if found.variation else [],
    }
    send(answer)
    if found.verdict == "no":
        with suppress(Undecided):
            send(answer | _reasons(line, evidence.explain(position, question, found, budget=budget)))


def reach(body: Json, budget: Budget, send: Send) -> None:
    """The same for a condition. A mistake in one comes back with the name of its field."""
    line, fewest = unrepeated_line_of(body), body.get("fewest") is True
    try:
        position, question = line.position, asked_about(line, body).reach()
    except Unreadable as error:
        if error.keys not in (("where",), ("always",)):
            raise
        send({"mistake": {"key": error.keys[0], "words": told(error.message)}})
        return
    found = questions.ask(position, question, fewest=fewest, budget=budget)
    words = both(partial(reach_words.answer, position, question, found, fewest=fewest), line.names)
    answer: Json = {"verdict": found.verdict, "words": words, "lines": []}
    if found.variation:
        values = evidence.term_values(position, question, found.variation)
        cells = sorted({cell for term in values for cell in term.cells})
        at_end = both(lambda voice: voice.sentence(voice.format_field(values, "semicolons")))
        answer["lines"] = [{"plies": plies(position, found.variation), "words": at_end, "cells": cells}]
    send(answer)
    if found.verdict == "no":
        send(answer | _reasons(line, evidence.explain(position, question, found, budget=budget)))


def _reasons(line: GameLine, reasons: Sequence[evidence.Reason]) -> Json:
    listed = [{"words": told(reason, line.names), "cells": reason.cells} for reason in reasons[:MOST_REASONS]]
    return {"reasons": listed}


def solve(body: Json, budget: Budget, send: Send) -> None:
    """The value under optimal play, and the best line."""
    line = unrepeated_line_of(body)
    found = questions.solve(line.position, budget=budget)
    moves = found.variation or ((found.best,) if found.best else ())
    send(
        {
            "verdict": "yes" if found.value else "unknown",
            "words": both(partial(sentences.value, line.position, found), line.names),
            "lines": [_variation(line, moves)] if moves else [],
        }
    )


def verify(body: Json, budget: Budget, send: Send) -> None:
    """Whether a puzzle is sound, with its keys and its solution."""
    line = unrepeated_line_of(body)
    setup = asked_about(line, body)
    position, (question, key) = line.position, setup.puzzle()
    report = puzzles.verify(position, question, key, budget=budget)

    lines = (
        [report.shorter]
        if report.shorter
        else solution_words.distinct_lines(position, question, report.lines)
    )
    send(
        {
            "verdict": {"sound": "yes", "unknown": "unknown"}.get(report.verdict, "no"),
            "words": both(partial(puzzle_words.verdict, position, question, key, report), line.names),
            "notes": both(partial(_notes, report), line.names),
            "lines": [_variation(line, tuple(moves)) for moves in lines[:MOST_LINES]],
        }
    )


def _notes(report: puzzles.Report, voice: Voice) -> list[str]:
    """A puzzle's point, grade, themes, duals and tries, a sentence each."""
    notes = [puzzle_words.point(report.point, voice)] if report.point else []
    if report.difficulty:
        notes.append(voice.say("Difficulty: {grade}.", grade=puzzle_words.term(report.difficulty, voice)))
    if themes := [puzzle_words.term(theme, voice) for theme in report.themes or ()]:
        notes.append(voice.say("Themes: {themes:and}.", themes=themes))
    for dual in report.duals[:MOST_NOTES]:
        after = " ".join(map(voice.word, dual.after))
        notes.append(voice.say("A dual: after {after}, {moves:or 6}.", after=after, moves=dual.moves))
    return notes + [puzzle_words.try_words(found, voice) for found in report.tries[:MOST_NOTES]]


def move(body: Json, budget: Budget, send: Send) -> None:
    """What a computer seat plays."""
    strength, seed = field(body, "strength", str), field(body, "seed", int)
    position = unrepeated_line_of(body).position
    send({"move": computer_move(position, strength, seed=seed, budget=budget).text})


def _variation(line: GameLine, moves: tuple[Move, ...]) -> Json:
    shown = outcome(line.position, moves)

    def words(voice: Voice) -> str | None:
        found = outcome(line.position, moves, voice)
        return voice.sentence(found.words) if found else None

    return {
        "plies": plies(line.position, moves),
        "words": both(words, line.names) if shown else None,
        "cells": list(cells_of(shown.cells if shown else 0)),
    }
