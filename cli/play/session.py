"""A game at the terminal: computer seats move, and people type moves and commands."""

import io
import json
import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from ...api.files import save
from ...api.limits import Budget
from ...api.review import ANALYSIS_SECONDS, analyse, game_seconds, review
from ...api.seats import Game, prompt_move
from ...formats.entry import MAX_BYTES
from ...formats.record import parse_typed
from ...formats.writer import keys_text, position_keys, rules_keys
from ...game.errors import HuandokuError, Illegal, Refused, Unreadable
from ...game.faults import move_fault
from ...game.message import N_, Message, in_context
from ...game.moves import FORCED, Move
from ...game.position import Position
from ...render.brief import rules_in_brief
from ...render.language import ENGLISH, Voice
from ...render.review_words import headline, review_lines
from ...render.terminal import print_board
from ..console import notify, write
from ..progress import status
from . import advice

LONGEST_LINE = 4096


class Session:
    """One sitting. `strengths` has a strength for every seat, which the `humans` do not use."""

    def __init__(
        self,
        game: Game,
        humans: frozenset[int],
        strengths: tuple[str, ...],
        seed: int,
        max_plies: int,
        voice: Voice = ENGLISH,
    ) -> None:
        self.game, self.humans, self.strengths = game, humans, strengths
        self.seed, self.max_plies = seed, max_plies
        self.voice = voice
        self._saved: set[str] = set()

    def run(self) -> None:
        """Play until the game ends without people, or they quit, or the input ends."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        write(*rules_in_brief(self.game.position.rules, self.voice))
        self._advance()
        while self.humans and (line := self._read()) is not None:
            word, rest = _split(line)
            if word in ("quit", "exit", "q"):
                return
            try:
                self._obey(word, rest)
            except HuandokuError as error:
                write(self.voice.say("Try again: {fault}.", fault=error.message))

    @property
    def _awaits_person(self) -> bool:
        return not self.game.is_over and self._has_choice(self.game.position)

    def _has_choice(self, position: Position) -> bool:
        """Whether a person decides here. Their pass, out and clear are played for them."""
        return position.turn in self.humans and next(position.generate_moves()) not in FORCED

    def _rng(self) -> Random:
        # A generator for each ply, so that neither a hint nor an undo changes what the computer does.
        return Random(f"{self.seed}:{len(self.game.moves)}")

    def _advance(self) -> None:
        """Play on until a person has a choice, and show where that is."""
        for _ in range(self.max_plies):
            if self.game.is_over or self._awaits_person:
                break
            position = self.game.position
            self._play(prompt_move(position, self.strengths[position.turn - 1], self._rng(), notify))
        self._show()
        write(self._situation())
        if self.humans and not self._awaits_person:
            write(
                self.voice.say("Type review to see where the game turned. You can also undo, save or quit.")
            )

    def _play(self, move: Move) -> None:
        before = self.game.position
        self.game.play(move)
        voice = self.voice
        played = voice.sentence(voice.say("{seat:seat} plays {move}", seat=before.turn, move=move))
        told = voice.paragraph(played, *advice.consequences(before, self.game.position, voice))
        write(voice.say(in_context("a move", "{number}. {told}"), number=len(self.game.moves), told=told))

    def _show(self, marked: Iterable[int] = ()) -> None:
        write("")
        last_move = self.game.moves[-1] if self.game.moves else None
        print_board(
            self.game.position,
            last_move=last_move,
            marked=marked,
            show_legal=self._awaits_person,
            voice=self.voice,
        )

    def _situation(self) -> str:
        position = self.game.position
        if position.winner:
            return self.voice.say("Game over: {seat:seat} wins.", seat=position.winner)
        if position.is_over:
            return self.voice.say("Game over: nobody wins.")
        if self.game.is_repeated:
            return self.voice.say("Game over: the position has occurred for the third time, so nobody wins.")
        if self._awaits_person:
            return advice.task(position, self.voice)
        return self.voice.say("The game is stopped unfinished, at --max-plies {most}.", most=self.max_plies)

    def _read(self) -> str | None:
        """The next line, cut if it is absurdly long; None at the end of the input."""
        typed = sys.stdin.isatty()
        if typed:
            who = self.voice.seat(self.game.position.turn) if self._awaits_person else ""
            print(f"{who}> ", end="", flush=True)
        line = rest = sys.stdin.readline(LONGEST_LINE)
        while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE)
        if not typed and line.strip():
            write(f"> {line.strip():.80}")
        elif typed and not line:
            write("")
        return line or None

    def _obey(self, word: str, rest: str) -> None:
        match word:
            case "":
                pass
            case "help" | "?":
                write(*rules_in_brief(self.game.position.rules, self.voice), *advice.commands(self.voice))
                write(self._situation())
            case "board":
                self._show()
            case "review":
                self._review()
            case "undo":
                self._undo()
            case "save" | "save!":
                self._save(rest, overwrite=word == "save!")
            case _ if not self._awaits_person:
                raise Illegal(Message("the game has ended; you can review, undo, save or quit"))
            case "hint":
                budget = Budget(ANALYSIS_SECONDS, on_notice=notify)
                write(*advice.hint(analyse(self.game.position, seed=self.seed, budget=budget), self.voice))
            case "moves":
                write(*advice.legal_moves(self.game.position, self.voice))
            case "why":
                self._why(rest)
            case _:
                self._move(f"{word} {rest}")

    def _move(self, text: str) -> None:
        move = parse_typed(self.game.position.rules, text)
        if fault := move_fault(self.game.position, move):
            raise Illegal(
                Message("{move} is not legal: {fault}", move=f"{self.voice.word(move):.60}", fault=fault)
            )
        self._play(move)
        self._advance()

    def _why(self, text: str) -> None:
        position = self.game.position
        if not text:
            raise Unreadable("why needs a cell, as in why r1c2")
        try:  # a cell alone, which is a whole move where there are no suits
            move, suits = parse_typed(replace(position.rules, suits=()), text), list(position.rules.kinds)
        except Unreadable:
            move = parse_typed(position.rules, text)
            suits = [move.suit]
        if move.kind != "place":
            raise Unreadable("{text!r:.40} is not a cell, such as r1c2", text=text)
        lines, marked = advice.why(position, move.cells[0], suits, self.voice)
        if marked:
            self._show(marked)
        write(*lines)

    def _review(self) -> None:
        game = self.game
        budget = Budget(game_seconds(len(game.moves)), on_notice=notify)
        with status(lambda: self.voice.say("Reviewing")):
            found = review(game.start, game.moves, playouts=0, budget=budget)
        result = self._situation() if game.is_repeated else headline(found, self.voice)
        write(result, *review_lines(found, self.voice))

    def _undo(self) -> None:
        earlier = self.game.earlier
        ply = next((ply for ply in reversed(range(len(earlier))) if self._has_choice(earlier[ply])), None)
        if ply is None:
            raise Refused("there is no move of yours to undo")
        write(
            self.voice.say(
                "Undid move {number}, {move}, and all after it.", number=ply + 1, move=self.game.moves[ply]
            )
        )
        while len(self.game.moves) > ply:
            self.game.undo()
        self._advance()

    def _save(self, name: str, *, overwrite: bool) -> None:
        """Write the first position and the record. Only `overwrite` replaces a file of another sitting."""
        names = ("game.txt" if n == 1 else f"game-{n}.txt" for n in count(1))
        path = os.path.expanduser(name.strip("\"'")) or next(n for n in names if not os.path.lexists(n))
        if not path.isprintable():
            raise Refused("{path!r:.40} is not the name of a file", path=path)
        exists = os.path.lexists(path)
        if exists and not overwrite and os.path.realpath(path) not in self._saved:
            raise Refused("{path} exists; save! {path} replaces it", path=path)
        keys = _game_keys(self.game) | ({"names": list(self.voice.names)} if self.voice.names else {})
        save(path, (json.dumps(keys) if path.endswith((".json", ".jsonl")) else keys_text(keys)) + "\n")
        self._saved.add(os.path.realpath(path))
        write(self.voice.say(N_("Saved over {path}.") if exists else N_("Saved to {path}."), path=path))


def _split(line: str) -> tuple[str, str]:
    """A line's first word, in English if it is a command, and the rest. Chinese needs no space there."""
    line = line.removeprefix("\ufeff").strip()
    for chinese, command in advice.CHINESE_COMMANDS.items():
        if line.startswith(chinese):
            return command, line.removeprefix(chinese).strip()
    word, _, rest = " ".join(line.split(maxsplit=1)).partition(" ")
    return word.lower(), rest


def _game_keys(game: Game) -> dict[str, Any]:
    """The first position and the record; the last position alone if the record is too long to read back."""
    start, record = game.start, [move.text for move in game.moves]
    if not record or len(json.dumps(record)) > MAX_BYTES // 2:
        return position_keys(game.position)
    keys = rules_keys(start.rules) if start == Position.start(start.rules) else position_keys(start)
    return keys | {"moves": record}
