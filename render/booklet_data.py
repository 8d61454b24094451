"""What booklet.js reads: every move that a reader can make, as changes to the picture and words to show."""

from collections.abc import Sequence
from typing import Any

from ..game.geometry import cells_of
from ..game.position import Piece, Position
from ..game.rules import Rules
from ..solver.puzzles.play_tree import Branch, Turn
from ..solver.puzzles.puzzle import Puzzle
from . import drawing
from .language import Voice
from .puzzle_words import point, rebuttal
from .signs import piece_label, standing, state_of_play


def piece_id(rules: Rules, piece: Piece, voice: Voice) -> str:
    """The id of a piece's pattern."""
    return f"piece-{piece_label(rules, piece, voice)}"


class Script:
    """A booklet's data. Its strings repeat, so each stands once, in `words`, and is named by its index."""

    def __init__(self) -> None:
        self._words: dict[str, int] = {"": 0}
        self._puzzles: list[dict[str, Any]] = []

    def data(self) -> dict[str, Any]:
        """All of it."""
        layout = {"cell": drawing.CELL, "gutter": drawing.GUTTER}
        return layout | {"words": list(self._words), "puzzles": self._puzzles}

    def add(self, puzzle: Puzzle, turns: Sequence[Turn], voice: Voice) -> None:
        """Add a puzzle."""
        position, rules = puzzle.position, puzzle.position.rules
        start = self._changes(None, position, voice)
        played = [self._turn(turn, puzzle, voice) for turn in turns]
        blocked = list(cells_of(rules.geometry.all_cells & ~rules.playable))
        board = {"rows": rules.rows, "columns": rules.columns, "blocked": blocked}
        self._puzzles.append(board | {"start": start, "turns": played})

    def _word(self, text: str) -> int:
        return self._words.setdefault(text, len(self._words))

    def _changes(self, before: Position | None, after: Position, voice: Voice) -> list[list[Any]]:
        """What looks different: cells, as [cell, pattern or 0, crossed], and seats, as [seat, standing]."""

        def crossed(position: Position) -> int:
            return sum(map(position.cells, position.doomed))

        rules, struck = after.rules, crossed(after)
        changed = (before.occupied ^ after.occupied | crossed(before) ^ struck) if before else after.occupied
        patterns = {cell: after.piece_at(cell) for cell in cells_of(changed)}
        cells = [
            [cell, self._word(piece_id(rules, piece, voice)) if piece else 0, struck >> cell & 1]
            for cell, piece in patterns.items()
        ]
        standings = {seat: standing(after, seat, voice) for seat in rules.seats}
        seats = [
            [seat, self._word(now)]
            for seat, now in standings.items()
            if not before or now != standing(before, seat, voice)
        ]
        return [cells, seats]

    def _turn(self, turn: Turn, puzzle: Puzzle, voice: Voice) -> dict[str, Any]:
        player = puzzle.question.player
        left = voice.say("{seat:seat} has {turns:# turn|# turns} left", seat=player, turns=turn.within)
        return {
            "seat": turn.position.turn,
            "prompt": self._word(voice.paragraph(state_of_play(turn.position, voice), voice.sentence(left))),
            "best": turn.best,
            "branches": [self._branch(turn, branch, puzzle, voice) for branch in turn.branches],
        }

    def _branch(self, turn: Turn, branch: Branch, puzzle: Puzzle, voice: Voice) -> dict[str, Any]:
        """A step is [mover, move, changed cells, changed seats]."""
        position, move, steps = turn.position, branch.move, []
        for ply in (move, *(branch.failure.reply if branch.failure else branch.reply)):
            before, position = position, position.after(ply)
            steps.append([before.turn, self._word(voice.word(ply)), *self._changes(before, position, voice)])
        if branch.failure:
            why = rebuttal(turn.position, puzzle.question, branch.failure)
            state, says = "wrong", voice.say("No: {why}.", why=why)
        elif branch.solves:
            state, says = "solved", voice.say("Solved!")
            if puzzle.point:
                says = voice.paragraph(says, point(puzzle.point, voice))
        elif branch.following is None:
            state, best = "aside", turn.branches[turn.best].move
            says = voice.say(
                "{move} works too, but this page goes on only after {best}.", move=move, best=best
            )
        else:
            state, says = "right", voice.say("Right.")
        optional = {"next": branch.following, "line": list(cells_of(position.ending.line))}
        return {
            "cells": move.cells,
            "steps": steps,
            "state": state,
            "says": self._word(says),
        } | {name: value for name, value in optional.items() if value}
