"""A line of play as the page sends it: the keys of its start, and its moves."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache

from ..formats.entry import Entry
from ..formats.record import play
from ..formats.setup import Setup, build_setup
from ..game.errors import Illegal, Refused, Unreadable
from ..game.message import Message
from ..game.moves import Move, parse_move
from ..game.position import Position
from ..solver.budget import Budget
from ..solver.players.arena_layout import REPETITIONS
from .messages import Json, field

MOST_MOVES = 10_000
REPLAY_SECONDS = 20
QUESTION_KEYS = ("goal", "player", "side", "within", "key", "where", "always", "depth")
REPEATED = Message("the position stands for the third time, so the game is over and nobody wins")


@dataclass(frozen=True)
class GameLine:
    """Legal moves from a start, and every position on the way."""

    start: Setup
    moves: tuple[Move, ...]
    positions: tuple[Position, ...]

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def names(self) -> tuple[str, ...]:
        return self.start.names or ()

    @property
    def is_repeated(self) -> bool:
        """Whether the last position stands for the third time, which ends a game at the table."""
        return self.positions.count(self.position) >= REPETITIONS

    @property
    def due(self) -> Move | None:
        """One legal move at the end, which is of the same kind as all the others."""
        return None if self.is_repeated else next(self.position.generate_moves(), None)


def line_of(body: Json) -> GameLine:
    """The line of a request. Raises HuandokuError and Undecided."""
    texts = field(body, "moves", list)
    check_length(len(texts))
    latest, budget = _latest(json.dumps(field(body, "keys", dict))), Budget(REPLAY_SECONDS)
    known = latest[0]
    pairs = enumerate(zip(texts, known.moves, strict=False))
    shared = next(
        (ply for ply, (text, move) in pairs if text != move.text), min(len(texts), len(known.moves))
    )
    moves, positions = list(known.moves[:shared]), list(known.positions[: shared + 1])
    for text in texts[shared:]:
        budget.check()
        moves.append(parse_move(positions[0].rules, str(text)))
        positions.append(play(positions[-1], moves[-1]))
    line = GameLine(known.start, tuple(moves), tuple(positions))
    if len(texts) > shared:
        latest[0] = line
    return line


def unrepeated_line_of(body: Json) -> GameLine:
    """The line of a request that looks ahead. Raises Illegal too, if a repetition has ended the game."""
    line = line_of(body)
    if line.is_repeated:
        raise Illegal(REPEATED)
    return line


@lru_cache(maxsize=8)
def _latest(keys: str) -> list[GameLine]:
    """A slot for the latest line from a start, so that a step in a long game does not replay it all."""
    start = diagram_of(json.loads(keys))
    return [GameLine(start, (), (start.position,))]


def diagram_of(keys: Json, *, givens_only: bool = False) -> Setup:
    """The setup that some keys describe. Raises HuandokuError."""

    def refuse_record() -> None:
        raise Unreadable("the keys of a start hold no moves")

    setup = build_setup(Entry(keys=keys), givens_only=givens_only, check_time=refuse_record)
    if setup.record:
        refuse_record()
    return setup


def asked_about(line: GameLine, body: Json) -> Setup:
    """The line's last position with the keys of the request's question. Raises HuandokuError."""
    # A game that an earlier release kept in the browser has its depth only among the keys of its start.
    given = {"depth": line.start.depth} | field(body, "question", dict)
    keys = {key: given[key] for key in QUESTION_KEYS if given.get(key) is not None}
    asked = diagram_of(line.position.rules.settings() | keys)
    carried = {key: getattr(line.start, key) for key in ("id", "note", "names", "least", "most")}
    return replace(asked, position=line.position, **carried)


def check_length(moves: int) -> None:
    """Raise Refused if a line is too long for the board."""
    if moves > MOST_MOVES:
        raise Refused(
            "the board takes games of up to {most:,} moves, not {count:,}", most=MOST_MOVES, count=moves
        )


def plies(position: Position, moves: tuple[Move, ...]) -> list[Json]:
    """Each move with its seat, as the page lists them."""
    return [{"seat": at.turn, "move": move.text} for at, move in position.plies(moves)]
