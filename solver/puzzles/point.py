"""Why a key works, in one sentence that is read off the boards of its lines. Nothing here searches."""

from collections.abc import Callable, Iterator
from itertools import islice

from ...game.geometry import cell_set, union
from ...game.message import Message
from ...game.moves import CLEAR, OUT, Move
from ...game.position import Position
from ...game.question import Question
from ...game.reasons import points as kinds
from ...game.threats import threats
from ..facts.wording import line_name
from .aims import aimed_moves, is_aimed
from .node import Variation
from .takers import defenders_before, no_taker, takers, why_not_stopped

#: The last so many events are told: of the main line, and of one that goes wrong.
MOST_EVENTS, MOST_MISHAPS = 5, 3
#: So many other first moves are played out in search of a line that goes wrong.
MOST_PLAYED_OUT = 8
#: A key is compared with the other first moves if there are at most so many.
MOST_COMPARED = 500

_ESCAPES = (kinds.PLAYS, kinds.HAS_TO_PLAY, kinds.REVIVED, kinds.CLEAR_OPENS, kinds.OPENS)
_WAYS_OUT = {"out": kinds.OUT_FOR_GOOD, "clear": kinds.CLEARED, "back": kinds.TAKES_BACK_LAST}


def point_of(position: Position, question: Question, line: Variation) -> Message:
    """The point of an open puzzle with this main line: what the key does, and why that is enough."""
    main = _Line(position, question, line)
    if len(line) == 1:
        clauses = [main.at_once()]
    else:
        clauses = list(main.of_a_win() if question.goal == "win" else main.of_an_elimination())
    return Message(kinds.POINT, clauses=clauses)


class _Line:
    """A first move, and the play after it until the question is settled."""

    def __init__(self, start: Position, question: Question, line: Variation) -> None:
        self._start, self._question, self._player = start, question, question.player
        self._plies = [(before, move, before.after(move)) for before, move in start.plies(line)]
        _, self._key, self._after_key = self._plies[0]
        _, self._last_move, self._end = self._plies[-1]
        self._won = self._end.ending.line if question.goal == "win" else 0
        self._names = start.rules.geometry.names

    def at_once(self) -> Message:
        if self._won:
            return self._of_key(kinds.COMPLETES, line=line_name(self._start.rules, self._won))
        is_emptied = self._question.goal == "win" and self._end.ending.how == "empty-hand"
        return self._of_key(kinds.EMPTIES if is_emptied else kinds.MEETS_GOAL)

    def of_a_win(self) -> Iterator[Message]:
        after, question, player = self._after_key, self._question, self._player
        last_cell = cell_set(self._last_move.cells) if self._last_move.kind == "place" else 0
        cells = union(threats(after, player)) if after.in_play(player) else 0
        if cells:
            yield self._of_key(kinds.THREATENS, places=self._names(cells))
            yield from why_not_stopped(after, question, cells)
            if takers(after, question, cells) or not cells & last_cell:
                yield self._sequel()
            return
        yield self._preparation()
        is_guarded = last_cell & after.empty and not takers(after, question, last_cell)
        if is_guarded and defenders_before(after, question):
            yield no_taker(after, question, self._last_move.cells[0])
        yield self._sequel()

    def of_an_elimination(self) -> Iterator[Message]:
        start, after, hunted = self._start, self._after_key, self._player
        left = after.placeable(hunted)
        closed = start.placeable(hunted) & ~left
        if self._key.kind == "raid" and after.cells(hunted) != start.cells(hunted):
            yield self._of_key(kinds.RAIDS, count=after.cells(hunted).bit_count())
        elif closed and left:
            yield self._of_key(kinds.NARROWS, places=self._names(closed), left=self._names(left))
        elif closed:
            yield self._of_key(kinds.TAKES_LAST, places=self._names(closed))
        else:
            yield next(self._distinctions(), self._of_key(kinds.TAKES_NOTHING))
        yield self._sequel()
        if not is_aimed(start, self._question, self._key):
            yield from islice(self._contrasts(), 1)

    def _of_key(self, kind: str, **arguments: object) -> Message:
        return Message(kind, **{"move": self._key, "seat": self._player} | arguments)

    def _preparation(self) -> Message:
        """What a key does for a win, if it makes no threat."""
        after, player = self._after_key, self._player
        if self._won & after.cells(player) & ~self._start.cells(player):
            return self._of_key(kinds.BUILDS, line=line_name(after.rules, self._won))
        if distinction := next(self._distinctions(), None):
            return distinction
        if after.rules.win == "line":
            return self._of_key(kinds.NO_THREAT_YET)
        return self._of_key(
            kinds.LEAVES_ROOM, count=after.placeable(player).bit_count(), hand=after.hand(player)
        )

    def _distinctions(self) -> Iterator[Message]:
        """What sets a quiet key apart from every other first move, and matters in the main line."""
        start, player = self._start, self._player
        moves = list(islice(start.generate_moves(), MOST_COMPARED + 1))
        if not 1 < len(moves) <= MOST_COMPARED:
            return
        others = [start.after(move) for move in moves if move != self._key]

        def key_alone(leaves: Callable[..., object], *what: object) -> bool:
            return bool(leaves(self._after_key, *what)) and not any(leaves(it, *what) for it in others)

        if self._won and start.turn == player and key_alone(_can_hold, player, self._won):
            yield self._of_key(kinds.ALONE_SPARES, line=line_name(start.rules, self._won))
        aimed = list(aimed_moves(start, self._question, tuple(move for _, move, _ in self._plies)))
        for before, move, _ in self._plies[1:]:
            is_needed = move.kind == "place" and (move in aimed or before.turn == player)
            if is_needed and key_alone(_is_open, before.turn, move):
                yield self._of_key(kinds.ALONE_KEEPS, seat=before.turn, later=move)
        for seat in filter(self._after_key.in_play, start.rules.seats):
            if key_alone(Position.is_stuck, seat):
                yield self._of_key(kinds.ALONE_STRANDS, seat=seat)
            elif key_alone(Position.placeable, seat):
                yield self._of_key(kinds.ALONE_FREES, seat=seat)

    def _sequel(self) -> Message:
        last = len(self._plies) - 1
        events = [*self._story(last), self._finish(last)]
        kind = kinds.MAIN_LINE if len(events) <= MOST_EVENTS else kinds.MAIN_LINE_END
        return Message(kind, events=events[-MOST_EVENTS:])

    def _contrasts(self) -> Iterator[Message]:
        """How the hunted seat gets away after other first moves, if each seat keeps to its plan."""
        others = (move for move in self._start.generate_moves() if move != self._key)
        usual = {event.text for event in self._story(len(self._plies))}
        for other in islice(others, MOST_PLAYED_OUT):
            if line := self._failing_line(other):
                escapes = _Line(self._start, self._question, line)._escapes()
                if events := [event for event in escapes if event.text not in usual]:
                    yield Message(kinds.INSTEAD, other=other, line=line, events=events[-MOST_MISHAPS:])

    def _failing_line(self, move: Move) -> Variation:
        """Play after a first move, with moves of the main line where they are legal. Empty if it succeeds."""
        position, question, line = self._start, self._question, [move]
        while True:
            position, question = position.after(line[-1]), question.after_turn(position.turn)
            if (is_met := question.settled(position)) is not None:
                return () if is_met else tuple(line)
            planned = (it for before, it, _ in self._plies if before.turn == position.turn)
            line.append(next(filter(position.is_legal, planned), next(position.generate_moves())))

    def _escapes(self) -> Iterator[Message]:
        """What helps the hunted seat in a line that fails."""
        last = len(self._plies) - 1
        is_won = self._end.winner == self._plies[last][0].turn
        yield from (it for it in self._story(last if is_won else last + 1) if it.kind in _ESCAPES)
        if is_won:
            yield self._finish(last)

    def _story(self, plies: int) -> list[Message]:
        """The events after the first move, in the first so many plies."""
        return [event for ply in range(1, plies) for event in self._events(ply)]

    def _events(self, ply: int) -> Iterator[Message]:
        """What a move of the line does to the player, if anything."""
        (before, move, after), player = self._plies[ply], self._player
        seat, is_win = before.turn, self._question.goal == "win"
        had, has = before.placeable(player), after.placeable(player)
        if seat == player and move.cells:
            yield Message(
                kinds.PLAYS if before.has_choice else kinds.HAS_TO_PLAY, ply=ply, seat=seat, move=move
            )
        elif seat == player and move == OUT:
            yield Message(kinds.DROPS_OUT, ply=ply, seat=seat)
        elif player in before.doomed & after.revived:
            yield Message(kinds.REVIVED, ply=ply, seat=player)
        elif move == CLEAR and (opened := has & ~had & (self._won if is_win else has)):
            yield Message(kinds.CLEAR_OPENS, ply=ply, seat=seat, places=self._names(opened))
        elif not is_win and has & ~had:
            yield Message(kinds.OPENS, ply=ply, seat=seat, places=self._names(has & ~had))
        elif not is_win and had & ~has:
            yield Message(kinds.CLOSES, ply=ply, seat=seat, places=self._names(had & ~has))
        elif is_win and move.kind == "place" and union(threats(before, player)) & cell_set(move.cells):
            yield Message(kinds.PLAYS, ply=ply, seat=seat, move=move)

    def _finish(self, ply: int) -> Message:
        before, move, after = self._plies[ply]
        kind = kinds.ENDS_GAME if after.is_over else kinds.GOAL_COMES
        if before.turn == after.winner:
            kind = kinds.WINS_WITH
        elif before.turn == self._player and self._question.goal == "eliminated":
            kind = _WAYS_OUT.get(move.kind, kind)
        return Message(kind, ply=ply, seat=before.turn, move=move)


def _is_open(position: Position, seat: int, move: Move) -> bool:
    return bool(position.open_cells(seat)[move.suit] & cell_set(move.cells))


def _can_hold(position: Position, seat: int, line: int) -> bool:
    """Whether the seat's own pieces allow it a line: by its number limits, and by what it holds."""
    rules, own = position.rules, position.cells(seat)
    lacking = (line & ~own).bit_count()
    if rules.geometry.overfull(own | line, rules.number_limit) or lacking > position.hand(seat):
        return False
    usable = (
        suit
        for suit, same in enumerate(position.suit_cells)
        if position.hand(seat, suit) or same & own & line
    )
    return not rules.suits or len(list(usable)) >= line.bit_count()
