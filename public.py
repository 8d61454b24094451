"""The public API: what `from huandoku import ...` gives, and docs/api.md promises."""

from . import envs
from .api.booklet import Booklet, booklet
from .api.comparisons import compare
from .api.conditions import model, reach, reach_question
from .api.evidence import (
    check_proof,
    explain,
    explain_value,
    export,
    write_drat,
    write_proof,
    write_strategy,
    write_value_proof,
)
from .api.find import find
from .api.legality import Legality, check, reachable
from .api.moves import closed_cells, legal_moves, perft
from .api.pictures import svg
from .api.positions import parse, parse_setup, play, question, read, read_setups
from .api.puzzles import Puzzle, Report, compose, compose_varied, explain_puzzle, puzzle_keys, repair, verify
from .api.questions import ask, complete, eliminate, outcomes, solve, winnable
from .api.review import analyse, missed_wins, review
from .api.rules import notice, rules_text
from .api.seats import computer_move
from .api.simulations import simulate
from .formats.setup import Setup
from .formats.writer import position_keys, position_text
from .game.errors import BadRules, HuandokuError, Illegal, Refused, Unreadable
from .game.litany import litany
from .game.moves import Move
from .game.position import Piece, Position
from .game.presets import preset
from .game.question import Question
from .game.rules import Rules
from .solver.answer import Answer, Solution
from .solver.budget import Budget, Undecided
from .solver.players.bots import BotError
from .solver.players.comparison import Comparison
from .solver.players.counts import Statistics
from .solver.review.ranking import Analysis
from .solver.review.report import Review

__all__ = [  # noqa: RUF022
    "Rules", "Position", "Piece", "Move", "Question", "Setup", "Budget",
    "Answer", "Solution", "Legality", "Analysis", "Review", "Report", "Puzzle", "Booklet",
    "Comparison", "Statistics",
    "HuandokuError", "Unreadable", "BadRules", "Illegal", "Refused", "BotError", "Undecided",
    "preset", "parse", "read", "parse_setup", "read_setups", "play", "position_text", "position_keys", "svg",
    "legal_moves", "perft", "check", "notice", "reachable", "complete", "find",
    "winnable", "eliminate", "question", "ask", "solve", "outcomes", "analyse", "review", "missed_wins",
    "reach", "reach_question", "model",
    "closed_cells", "explain", "explain_value", "write_proof", "write_value_proof", "check_proof",
    "write_drat", "write_strategy", "export",
    "verify", "explain_puzzle", "repair", "compose", "compose_varied", "puzzle_keys", "booklet",
    "simulate", "compare", "computer_move", "envs", "litany", "rules_text",
]  # fmt: skip
