"""A game's review, as a value."""

from dataclasses import dataclass
from typing import Any

from ...game.message import Message
from ...game.moves import Move
from ...game.position import Position
from ..answer import Reason
from ..players.open_lines import open_lines
from .marks import Mark
from .prospects import UNKNOWN, Prospects
from .story import decisive_move

#: A win with the others' help is within reach if it takes the mover at most so many turns.
HELPED_TURNS = 3


@dataclass(frozen=True)
class Ply:
    """One move of a record. Its number counts from 1, forced moves included."""

    number: int
    #: The position in which it was played.
    position: Position
    move: Move
    #: After the move.
    prospects: Prospects
    #: None if they were not decided. `proved_marks` then has those that are certain.
    marks: tuple[Mark, ...] | None
    #: For a marked move, moves that would have had no mark; None if that was not decided.
    better: tuple[Move, ...] | None
    proved_marks: tuple[Mark, ...] = ()
    #: From the better move to the mover's win: by best play after a missed win, and otherwise with help.
    line: tuple[Move, ...] = ()
    #: After a move that handed another seat a forced win: that win, by best play.
    refutation: tuple[Move, ...] = ()

    @property
    def seat(self) -> int:
        """The seat that moved."""
        return self.position.turn

    @property
    def has_short_line(self) -> bool:
        """Whether there is a `line`, and it is forced or else within reach."""
        turns = sum(at.turn == self.seat for at, _ in self.position.plies(self.line))
        return bool(self.line) and ("missed-win" in self.proved_marks or turns <= HELPED_TURNS)

    @property
    def advice(self) -> Move | None:
        """The better move, unless its only merit is a long game in which the others help."""
        if not self.better:
            return None
        is_telling = self.proved_marks != ("last-chance",) or self.has_short_line
        return self.better[0] if is_telling or self.kept_lines() else None

    def kept_lines(self) -> list[int]:
        """The mover's open lines after the better move, the most advanced first."""
        if not self.better:
            return []
        after = self.position.after(self.better[0])
        return sorted(open_lines(after, self.seat), key=lambda line: (line & after.empty).bit_count())

    @property
    def is_decided(self) -> bool:
        """Whether nothing about it is unknown."""
        return self.prospects.is_decided and self.marks is not None and self.better is not None

    def to_json(self) -> dict[str, Any]:
        """An item of `plies`."""
        keys = {"seat": self.seat, "move": self.move.text} | self.prospects.to_json()
        keys["marks"] = UNKNOWN if self.marks is None else list(self.marks)
        keys["better"] = UNKNOWN if self.better is None else [move.text for move in self.better]
        if self.marks is None:
            keys["proved_marks"] = list(self.proved_marks)
        lines = {"line": self.line, "refutation": self.refutation}
        return keys | {name: [move.text for move in line] for name, line in lines.items() if line}


@dataclass(frozen=True)
class LastHope:
    """The move after which a seat could no longer win."""

    seat: int
    #: The move's number; 0 if the seat could not win from the first position.
    number: int
    #: The first move that it may have been. It is less than `number` if the plies between are unknown.
    earliest: int
    reasons: tuple[Reason, ...] = ()
    #: A win with everyone's help that was still there just before the move.
    witness: tuple[Move, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """An item of `last_hopes`."""
        number = self.number if self.number == self.earliest else UNKNOWN
        span = {"seat": self.seat, "ply": number, "between": [self.earliest, self.number]}
        return span | {"reasons": [reason.text for reason in self.reasons]}


@dataclass(frozen=True)
class Review:
    """A game, move by move."""

    start: Position
    end: Position
    #: Before the first move.
    opening: Prospects
    plies: tuple[Ply, ...]
    #: In the order of the game.
    last_hopes: tuple[LastHope, ...]
    names: tuple[str, ...] = ()
    #: The illegal or unreadable move at which the record was cut.
    fault: Message | None = None

    @property
    def verdict(self) -> str:
        """ "done", or "unknown" if anything was not decided."""
        return "done" if all(ply.is_decided for ply in self.plies) else UNKNOWN

    def position(self, number: int) -> Position:
        """The position after so many moves."""
        return self.plies[number].position if number < len(self.plies) else self.end

    def prospects(self, number: int) -> Prospects:
        """Those after so many moves."""
        return self.plies[number - 1].prospects if number else self.opening

    def to_json(self) -> dict[str, Any]:
        """What `review --json` prints."""
        return {
            "verdict": self.verdict,
            "over": self.end.is_over,
            "winner": self.end.winner,
            "players": self.end.rules.players,
            **({"names": list(self.names)} if self.names else {}),
            "decisive": decisive_move(self),
            "plies": [ply.to_json() for ply in self.plies],
            "last_hopes": [hope.to_json() for hope in self.last_hopes],
        }

    def _repr_svg_(self) -> str:
        from ...render.review_graph import review_svg

        return review_svg(self)
