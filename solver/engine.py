"""What every engine offers."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import Self

from ..game.moves import Move
from ..game.position import Position
from ..game.question import Question
from .answer import Answer
from .budget import MOVE_BYTES, POSITION_BYTES, Budget, Undecided


class Engine(ABC):
    """Decides questions, each under the budget that it is given, and may keep what it learns for the next."""

    name: str

    @property
    def decided_by(self) -> str:
        """The name of what gave the latest bare verdict or count. An Answer carries its own."""
        return self.name

    @property
    def held_bytes(self) -> int:
        """The memory that it keeps between questions. Whoever works beside it has that much less."""
        return 0

    @abstractmethod
    def decide(self, position: Position, question: Question, budget: Budget) -> Answer:
        """Answer, with "unknown" if the budget runs out. Raises Refused if it is not this engine's kind."""

    def holds(self, position: Position, question: Question, budget: Budget) -> bool:
        """The bare verdict, for callers that ask many related questions. Raises Undecided."""
        verdict = self.ask(position, question, budget).verdict
        if verdict == "unknown":
            raise Undecided
        return verdict == "yes"

    def ask(self, position: Position, question: Question, budget: Budget) -> Answer:
        """Decide, and have the plain rules replay the variation of a yes."""
        answer = self.decide(position, question, budget)
        if answer.verdict == "yes" and question.turns_taken(position, answer.variation) is None:
            raise AssertionError(f"the {answer.engine} engine gave a variation that does not reach the goal")
        return answer

    def ask_for_few_turns(self, position: Position, question: Question, budget: Budget) -> Answer:
        """Like `ask`. An engine that can minimise the turns by itself does so here."""
        return self.ask(position, question, budget)

    def legal_moves(self, position: Position, budget: Budget) -> list[Move]:
        """The legal moves as this engine's own form of the rules has them, in the plain rules' order."""
        return listed_moves(position, budget)

    def count_sequences(self, position: Position, depth: int, budget: Budget) -> int:
        """The number of move sequences of exactly `depth` plies. Raises Undecided."""
        ways = Counter({position: 1})
        for plies_left in range(depth, 0, -1):
            following: Counter[Position] = Counter()
            last = 0
            for node, count in ways.items():
                budget.check(len(following) * POSITION_BYTES)
                moves = self.legal_moves(node, budget)
                last += count * len(moves)
                if plies_left > 1:
                    for move in moves:
                        following[node.after(move)] += count
            if not following:
                return last
            ways = following
        return 1

    def close(self) -> None:  # noqa: B027
        """Release what the engine holds. It can be asked again, and then starts afresh."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def listed_moves(position: Position, budget: Budget) -> list[Move]:
    """The legal moves by the plain rules. Raises Undecided only for a raid, which can have millions."""
    moves: list[Move] = []
    for move in position.generate_moves():
        moves.append(move)
        if len(moves) % 8192 == 0:
            budget.check(len(moves) * MOVE_BYTES)
    return moves
