"""Checking a proof by the plain rules, on no solver's word."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, BinaryIO, Literal

from ....formats.entry import Entry
from ....formats.setup import build_setup
from ....game.conditions.parser import parse_condition
from ....game.errors import HuandokuError, Illegal, Unreadable
from ....game.faults import move_fault
from ....game.message import Message
from ....game.moves import parse_move
from ....game.position import Position
from ....game.question import Question
from ....game.reach import Reach
from ...answer import Verdict
from ...budget import Budget, Undecided
from .leaves import first_choice, refuted
from .proof_file import unsealed
from .steps import check_steps

#: The keys of every claim, and those that each kind of evidence adds.
CLAIM_KEYS = {"side", "verdict", "kind", "lines"}
KIND_KEYS = {"variation": set(), "strategy": {"bound", "first"}, "refutation": set()}
#: The keys of a question about a goal, and of one about a condition.
GOAL_KEYS, REACH_KEYS = {"goal", "player", "within"}, {"where", "always", "depth"}

#: Gives other keys and lines for a no whose evidence is outdated, or else None. It is not trusted.
Renewal = Callable[[Position, Question, list[Any], Budget], tuple[dict[str, Any], list[Any]] | None]


@dataclass(frozen=True)
class Claim:
    """The answer to one question, and the kind of evidence for it."""

    question: Question | Reach
    verdict: Literal["yes", "no"]
    kind: Literal["variation", "strategy", "refutation"]


@dataclass(frozen=True)
class ProofCheck:
    """Whether a proof holds: "yes" if it does, whichever answers it proves."""

    verdict: Verdict
    #: Why it does not hold.
    messages: tuple[Message, ...] = ()
    #: What a proof that holds is about, and what it proves: one claim, or several for a position's value.
    position: Position | None = None
    claims: tuple[Claim, ...] = ()

    @property
    def faults(self) -> tuple[str, ...]:
        """Its messages in English."""
        return tuple(message.text for message in self.messages)


def check_proof(stream: BinaryIO, budget: Budget, renew: Renewal | None = None) -> ProofCheck:
    """Check a file written by `write_proof`. Raises Unreadable if it is not a proof file at all."""
    try:
        keys, values = unsealed(stream, budget)
        try:
            position = _position(keys)
            claims = tuple(_checked_claim(position, claim, values, budget, renew) for claim in values)
        except Unreadable as error:
            raise Illegal(error.message) from None
        _require(bool(claims), Message("the proof claims nothing"))
    except Illegal as error:
        return ProofCheck("no", error.messages)
    except Undecided:
        return ProofCheck("unknown")
    return ProofCheck("yes", (), position, claims)


def _require(fact: bool, fault: Message) -> None:
    if not fact:
        raise Illegal(fault)


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _position(keys: Any) -> Position:
    _require(
        isinstance(keys, dict) and "board" in keys and "moves" not in keys,
        Message("the proof has no diagram"),
    )
    try:
        return build_setup(Entry(keys=keys)).position
    except HuandokuError as error:
        raise Illegal(Message("the proof's position: {cause}", cause=error.message)) from None


def _question(position: Position, keys: dict[str, Any]) -> Question:
    goal, player, side, within = map(keys.get, ("goal", "player", "side", "within"))
    if goal not in ("win", "eliminated") or not isinstance(side, list):
        raise Illegal(Message("a claim needs a goal and a side"))
    if not isinstance(player, int) or not all(
        _is_count(s) and s in position.rules.seats for s in [player, *side]
    ):
        raise Illegal(Message("a claim names a seat that is not at the table"))
    _require(within is None or _is_count(within), Message("a claim's within is not a number of turns"))
    return Question(goal, player, frozenset(side), within)


def _reach(position: Position, keys: dict[str, Any]) -> Reach:
    rules, side, depth = position.rules, keys.get("side"), keys.get("depth")
    if not isinstance(side, list) or not all(_is_count(seat) and seat in rules.seats for seat in side):
        raise Illegal(Message("a claim names a seat that is not at the table"))
    _require(depth is None or _is_count(depth), Message("a claim's depth is not a number of moves"))
    always = parse_condition(rules, keys["always"]) if "always" in keys else None
    return Reach(parse_condition(rules, keys["where"]), frozenset(side), depth, always)


def _checked_claim(
    position: Position, keys: Any, values: Iterator[Any], budget: Budget, renew: Renewal | None
) -> Claim:
    _require(
        isinstance(keys, dict) and keys.get("kind") in list(KIND_KEYS), Message("a claim has no known kind")
    )
    read, asked_keys = (_reach, REACH_KEYS) if "where" in keys else (_question, GOAL_KEYS)
    allowed = CLAIM_KEYS | asked_keys | KIND_KEYS[keys["kind"]]
    _require(keys.keys() <= allowed, Message("a claim has a key that does not belong"))
    _require(keys.get("verdict") in ("yes", "no"), Message("a claim's verdict is neither yes nor no"))
    claim = Claim(read(position, keys), keys["verdict"], keys["kind"])
    _require(
        _is_count(keys.get("lines")) and keys["lines"] < 2**32, Message("a claim does not count its lines")
    )
    lines = list(islice(values, keys["lines"]))
    _require(len(lines) == keys["lines"], Message("some of the evidence is missing"))
    if (
        renew
        and claim.verdict == "no"
        and isinstance(claim.question, Question)
        and (new := renew(position, claim.question, lines, budget))
    ):
        keys, lines = new
        claim = Claim(claim.question, claim.verdict, keys["kind"])
    if claim.kind == "variation":
        _check_variation(position, claim, lines, budget)
    elif claim.kind == "strategy":
        _check_strategy(position, claim, keys, lines, budget)
    else:
        _check_refutation(position, claim, lines, budget)
    return claim


def _check_variation(position: Position, claim: Claim, lines: list[Any], budget: Budget) -> None:
    _require(claim.verdict == "yes", Message("a variation cannot prove a no"))
    _require(all(isinstance(line, list) for line in lines), Message("a variation is not a list of moves"))
    end, question, variation = position, claim.question, []
    for ply, text in enumerate((text for line in lines for text in line), 1):
        budget.check()
        if not isinstance(text, str):
            raise Illegal(Message("move {ply:,} is not a move", ply=ply))
        move = parse_move(position.rules, text)
        if fault := move_fault(end, move):
            raise Illegal(Message("move {ply:,}, {move}: {fault}", ply=ply, move=move, fault=fault))
        if question.within == 0 and question.counts(end.turn):
            raise Illegal(Message("move {ply:,} is past the bound", ply=ply))
        if isinstance(question, Reach) and not question.allows(end):
            raise Illegal(Message("before move {ply:,}, always does not hold", ply=ply))
        end, question = end.after(move), question.after_turn(end.turn)
        variation.append(move)
    _require(question.holds(end), Message("the goal does not hold at the end of the variation"))
    choice = first_choice(position, question, variation, budget)
    _require(
        choice is None,
        Message("at move {choice} a seat that is not on the side could play otherwise", choice=choice),
    )


def _check_strategy(
    position: Position, claim: Claim, keys: dict[str, Any], steps: list[Any], budget: Budget
) -> None:
    bound, succeeds = keys.get("bound"), claim.verdict == "yes"
    _require(_is_count(keys.get("first")), Message("the strategy has no first step"))
    _require(bound is None or _is_count(bound), Message("the strategy's bound is not a number of turns"))
    # A yes also holds for any larger bound, and a no for any smaller one.
    fewer, more = (bound, claim.question.within) if succeeds else (claim.question.within, bound)
    _require(
        more is None or (fewer is not None and fewer <= more), Message("the strategy is for another bound")
    )
    check_steps((position, claim.question.bounded(bound)), keys["first"], steps, succeeds, budget)


def _check_refutation(position: Position, claim: Claim, lines: list[Any], budget: Budget) -> None:
    try:
        part = json.loads("".join(lines))
    except (TypeError, ValueError, RecursionError):
        part = None
    _require(isinstance(part, dict), Message("the refutation cannot be read"))
    from .refutation import check_refutation

    if fault := check_refutation(position, refuted(position, claim.question, claim.verdict), part, budget):
        raise Illegal(fault)
