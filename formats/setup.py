"""From an entry's keys to a legal position and what is asked about it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from sys import maxsize
from typing import TYPE_CHECKING, Any, NamedTuple

from ..game.chinese import Key
from ..game.errors import HuandokuError, Illegal, Unreadable, located
from ..game.faults import check_diagram
from ..game.message import N_, Message
from ..game.moves import Move, parse_move
from ..game.position import Piece, Position
from ..game.question import Goal, Question
from ..game.rules import Rules
from ..game.shapes import looks_like_rows
from .entry import Entry
from .grid import Board, Misfit, rules_of
from .idle_keys import idle_notices
from .keys import CONDITION_KEYS, STATUSES, read_keys
from .record import plies
from .spelling import quoted
from .turn import implied_turn, seats_left

if TYPE_CHECKING:
    from ..game.conditions.tree import Condition, Measure
    from ..game.reach import Reach

#: A puzzle's side where it names none.
PUZZLE_SIDES = {"win": "self", "eliminated": "others"}
#: The keys that a Setup holds as they were read.
_CARRIED = (
    "player",
    "side",
    "within",
    "depth",
    "goal",
    "key",
    "id",
    "note",
    "names",
    "side_lines",
    "computers",
)


@dataclass(frozen=True)
class Setup:
    """A position with the keys that came with it. Those left out are None."""

    position: Position
    #: The diagram, or the empty board, from which `record` leads to `position`.
    start: Position
    record: tuple[Move, ...] = ()
    player: int | None = None
    #: Seats, or one of the words in `keys.SIDES`.
    side: str | tuple[int, ...] | None = None
    within: int | None = None
    depth: int | None = None
    goal: Goal | None = None
    key: str | None = None
    id: Any = None
    note: Any = None
    #: One for each seat.
    names: tuple[str, ...] | None = None
    #: Of a record that was read leniently: why it ends before its last move.
    fault: HuandokuError | None = None
    #: Notices of what was guessed in reading it, and of settings that have no effect.
    messages: tuple[Message, ...] = field(default=(), compare=False)
    #: As written. Only the analysis board interprets these two.
    side_lines: Any = None
    computers: Any = None
    #: The conditions of `reach` and `find`, and what `find` makes small or large. Each has its `text`.
    where: "Condition | None" = None
    always: "Condition | None" = None
    least: "Measure | None" = None
    most: "Measure | None" = None

    @property
    def conditions(self) -> dict[str, str]:
        """The texts of those four keys, where they are given."""
        return {key: given.text for key in CONDITION_KEYS if (given := getattr(self, key))}

    @property
    def notices(self) -> tuple[str, ...]:
        """Its messages as English sentences."""
        return tuple(message.text for message in self.messages)

    def question(self, goal: Goal, default_side: str) -> Question:
        """The question about `player`, who is by default the seat to move."""
        player = self.player or self.position.turn
        seats = frozenset(self.position.rules.seats)
        named = {"everyone": seats, "self": {player}, "others": seats - {player}, "nobody": ()}
        side = default_side if self.side is None else self.side
        return Question(goal, player, frozenset(named[side] if isinstance(side, str) else side), self.within)

    def reach(self) -> "Reach":
        """The question of `reach`. A side such as `self` speaks of `player`. Raises Unreadable."""
        from ..game.reach import Reach

        if self.where is None:
            raise Unreadable('reach needs a condition, as in --where "won(1) and gone() == 0"')
        return Reach(self.where, self.question("win", "everyone").side, self.depth, self.always)

    def puzzle(self) -> tuple[Question, Move | None]:
        """The puzzle's question and its stated key. Raises Unreadable. `verify` refuses what is no puzzle."""
        position, goal = self.position, self.goal or "win"
        if goal == "eliminated" and self.player is None:
            raise Unreadable("a puzzle whose goal is an elimination must name its player").about("goal")
        question = self.question(goal, PUZZLE_SIDES[goal])
        try:
            return question, parse_move(position.rules, self.key) if self.key else None
        except Unreadable as error:
            raise Unreadable(located(Key("key"), error.message)).about("key") from None


class Mendable(HuandokuError):
    """A diagram that cannot be played from, with all that was read, so that it can be mended."""

    #: The diagram as it stands, with the keys that came with it.
    setup: Setup
    #: The moves that were to follow it, as written.
    moves: tuple[str, ...]
    #: The seat to move, if it was given.
    turn: int | None
    #: By their cells, the pieces that the diagram lacks because they are not of its game.
    misfits: dict[int, Misfit]


class IllegalDiagram(Illegal, Mendable):
    """It breaks the rules."""


class MisfitPiece(Unreadable, Mendable):
    """It has a piece whose seat or suit the rule set does not have."""


class UnsettledTurn(Unreadable, Mendable):
    """It does not say whose turn it is, and its pieces do not tell."""


def build_setup(
    entry: Entry,
    *,
    defaults: Mapping[str, Any] | None = None,
    overrides: Mapping[str, Any] | None = None,
    moves: str | Iterable[str] = "",
    givens_only: bool = False,
    check_time: Callable[[], None] | None = None,
    ply: int | None = None,
    lenient: bool = False,
    seeks_idle: bool = True,
) -> Setup:
    """Read an entry's keys over `defaults` and under `overrides`, and play its moves and then `moves`.

    With `givens_only` a diagram is just pieces on cells: it has no turn or statuses, and may be illegal.
    With `ply` only that many moves are played, forced ones counted. With `lenient` a bad move ends them.
    Without `seeks_idle` there are no notices of settings that have no effect, which are slow to find.
    Raises Unreadable or BadRules, or Illegal with every fault of the diagram or the first bad move.
    """
    if entry.error:
        raise Unreadable(entry.error)
    try:
        in_file, in_options = read_keys(defaults or {}) | read_keys(entry.keys), read_keys(overrides or {})
        if in_options.get("least") or in_options.get("most"):  # either takes the place of the file's aim
            in_file |= {"least": None, "most": None}
        keys = {key: value for key, value in (in_file | in_options).items() if value is not None}
        later = (
            read_keys({"moves": moves if isinstance(moves, str) else list(moves)})["moves"] if moves else ()
        )
        texts = keys.get("moves", ()) + later
        rules, pieces, misfits, named, guess = _read_board(keys, entry.frame)
        notices = entry.notices + (idle_notices(rules, named, in_file, in_options) if seeks_idle else ())
        if looks_like_rows(rules.shapes):
            notices += (
                Message(
                    "Each row is read as a shape of its own; for one shape write {shape:.40}.",
                    shape="/".join(rules.shapes),
                ),
            )
        if guess:
            notices += (Message("{clause}.", clause=located(entry.name or Message("The board"), guess)),)
        given: dict[str, Any] = {key: keys.get(key) for key in _CARRIED} | _conditions(rules, keys)
        is_bare = givens_only and not texts
        if not is_bare:
            _check_seats(keys, rules)
        try:
            _check_fit(misfits)
            start = Position.diagram(rules, pieces) if is_bare else _legal_diagram(keys, rules, pieces)
        except Mendable as mendable:
            diagram = _diagram({} if is_bare else keys, rules, pieces)
            mendable.setup = Setup(diagram, diagram, messages=notices, **given)
            mendable.moves, mendable.turn, mendable.misfits = texts, keys.get("turn"), misfits
            raise
        position, record, fault = start, list[Move](), None
        try:
            for move, after in islice(plies(start, texts, check_time), ply and min(max(ply, 0), maxsize)):
                record.append(move)
                position = after
        except HuandokuError as error:
            if not lenient:
                raise
            fault = error
        if ply is not None and ply != len(record) and not fault:
            raise Unreadable(
                "there is no ply {text}: the record has {moves:# move|# moves}",
                text=quoted(ply),
                moves=len(record),
            )
    except HuandokuError as error:
        error.place = entry.place_at_fault(error)
        if error.place:
            error.add_note(f"in {error.place}")  # for whoever reads a traceback
        raise
    return Setup(position, start, tuple(record), fault=fault, messages=notices, **given)


def asked_setup(rules: Rules, **keys: Any) -> Setup:
    """The empty board with the keys of a question, checked. A side may be any iterable of seats."""
    if isinstance(side := keys.get("side"), Iterable) and not isinstance(side, str):
        keys["side"] = list(side)
    return build_setup(Entry(keys=rules.settings() | keys))


class _Reading(NamedTuple):
    rules: Rules
    pieces: dict[int, Piece]
    misfits: dict[int, Misfit]
    #: The keys, with those that the grid implies.
    keys: dict[str, Any]
    #: What was guessed about the game, if it may be wrong.
    guess: Message | None = None


def _read_board(keys: dict[str, Any], frame: tuple[int, int]) -> _Reading:
    if "board" not in keys:
        return _Reading(rules_of(keys), {}, {}, keys)
    try:
        board = Board(keys)
        named = board.implied_keys(keys, frame) | keys
        rules = rules_of(named)
        return _Reading(rules, *board.pieces(rules), named, board.guess(keys, rules))
    except HuandokuError as error:
        raise error.about("board") from None


def _conditions(rules: Rules, keys: dict[str, Any]) -> dict[str, Any]:
    if keys.keys().isdisjoint(CONDITION_KEYS):
        return {}
    from .condition_keys import read_conditions

    return read_conditions(rules, keys)


def _check_fit(misfits: dict[int, Misfit]) -> None:
    if misfits:
        first = misfits[min(misfits)].error
        raise MisfitPiece(first.message).about("board", item=first.item)


def _check_seats(keys: dict[str, Any], rules: Rules) -> None:
    for key in ("turn", "player", "side", *STATUSES):
        value = keys.get(key, ())
        seats = value if isinstance(value, tuple) else (value,)
        for seat in seats:
            if isinstance(seat, int) and seat not in rules.seats:
                raise Unreadable(
                    "{key} names seat {text}, and the seats are 1 to {players}",
                    key=Key(key),
                    text=quoted(seat),
                    players=rules.players,
                ).about(key)
    needs = {
        "streak": N_("streak needs one number for each of the {players} seats, not {count}"),
        "names": N_("names needs one name for each of the {players} seats, not {count}"),
    }
    for key, kind in needs.items():
        if (count := len(keys.get(key, ()))) not in (0, rules.players):
            raise Unreadable(kind, players=rules.players, count=count).about(key)
    for streak in keys.get("streak", ()):
        if not 0 <= streak <= rules.raid_after:
            raise Unreadable(
                "a streak must be from 0 to {raid_after}, not {text}",
                raid_after=rules.raid_after,
                text=quoted(streak),
            ).about("streak")


def _diagram(keys: dict[str, Any], rules: Rules, pieces: dict[int, Piece]) -> Position:
    statuses = {key: frozenset(keys.get(key, ())) for key in STATUSES}
    statuses["spent"] -= statuses["gone"]
    position = Position.diagram(rules, pieces, 1, streak=keys.get("streak"), **statuses)
    return replace(position, turn=keys.get("turn") or seats_left(position)[0])


def _legal_diagram(keys: dict[str, Any], rules: Rules, pieces: dict[int, Piece]) -> Position:
    if keys.keys().isdisjoint(("board", "turn", "streak", *STATUSES)):
        return Position.start(rules)
    position = _diagram(keys, rules, pieces)
    try:
        check_diagram(position)
    except Illegal as illegal:
        raise IllegalDiagram(*illegal.messages).about(*illegal.keys, item=illegal.item) from None
    if "turn" in keys:
        return position
    if (turn := implied_turn(position)) is None:
        raise UnsettledTurn(
            N_("the piece counts do not settle whose turn it is; give turn, as in --set turn=1")
        )
    return replace(position, turn=turn)
