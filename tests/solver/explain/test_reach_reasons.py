"""Each reason for an answer of `reach` is a claim, which brute force judges."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from huandoku.game.conditions.parser import parse_condition, parse_measure
from huandoku.game.conditions.parts import clauses_of, conjunction, written_terms
from huandoku.game.conditions.values import is_true, value
from huandoku.game.geometry import cells_of
from huandoku.game.message import Message
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.reach import Reach
from huandoku.game.reasons import conditions as said
from huandoku.game.reasons import play
from huandoku.solver.analysis.reach import reach
from huandoku.solver.budget import Budget
from huandoku.solver.explain.reach import explain_reach
from support.conditions import fewest_plies, open_reaches
from support.games import random_game
from support.oracle import TooBig


class Judge:
    """Follows the reasons for a no, which may play moves. `seen` counts the kinds that it has judged."""

    def __init__(self, position, question, seen):
        self.position, self.question, self.seen = position, question, seen

    def can(self, **changes):
        return fewest_plies(self.position, replace(self.question, **changes)) is not None

    def parsed(self, *clauses):
        return parse_condition(self.position.rules, " and ".join(f"({clause})" for clause in clauses))

    def after(self, plies):
        position, question = self.position, self.question
        for seat, move in plies:
            assert position.turn == seat and position.is_legal(move) and question.settled(position) is None
            position, question = position.after(move), question.after_turn(seat)
        judge = Judge(position, question, self.seen)
        assert not judge.can()
        return judge

    def hear(self, reasons):
        judge, tried = self, []
        for reason in reasons:
            given = reason.arguments
            if reason.kind in (play.FIRST_FORCED, play.FIRST_DEFENDED):
                judge = self.after(plies_of(given["plies"]))
                self.seen[reason.kind] += 1
            elif reason.kind in (play.TRY, play.HELPED_TRY):
                moves = given["tries"].arguments.get("moves")
                moves = moves or [move for move in judge.position.legal_moves() if move not in tried]
                tried += moves
                defence = given["defence"].arguments
                for move in moves:
                    line = plies_of([*given["helpers"], *defence.get("plies", ())])
                    end = judge.after([(given["seat"], move), *line])
                    assert not defence["fact"] or end.holds(defence["fact"])
                self.seen[reason.kind] += 1
            elif reason.kind == play.THEN:
                assert judge.holds(given["fact"]), reason
            else:
                assert self.holds(reason), reason
        assert not tried or sorted(tried) == sorted(judge.position.legal_moves())

    def holds(self, reason):
        position, question, given = self.position, self.question, reason.arguments
        everyone = frozenset(position.rules.seats)
        is_false = "clause" in given and not is_true(self.parsed(given["clause"]).truth, position)
        self.seen[reason.kind] += 1
        match reason.kind:
            case said.VALUE_NOW:
                return value(parse_measure(position.rules, given["term"]).total, position) == given["value"]
            case said.ALWAYS_FAILS:
                return is_false and given["clause"] in question.always.text
            case said.OVER_WITHOUT:
                return is_false and position.is_over
            case said.NO_PLY_LEFT:
                return is_false and question.within == 0
            case said.NOT_ALONE:
                return not self.can(where=self.parsed(given["clause"]))
            case said.ONLY_APART:
                clauses = {each.arguments["clause"] for each in given["clauses"]}
                return not self.can(where=self.parsed(*clauses)) and all(
                    self.can(where=self.parsed(*clauses - {clause})) for clause in clauses
                )
            case said.ALWAYS_PREVENTS | said.DESPITE_ALWAYS:
                return self.can(always=None) == (reason.kind == said.ALWAYS_PREVENTS)
            case said.TOO_FEW_PLIES | said.NO_DEPTH_WOULD_DO:
                return self.can(within=None) == (reason.kind == said.TOO_FEW_PLIES)
            case said.HELP_WOULD_DO:
                return self.can(side=everyone) and self.can(side=everyone, within=given["plies"])
            case said.HELP_WOULD_NOT_DO:
                return not self.can(side=everyone)
        return reason.kind == said.RULED_OUT and not self.can()


def plies_of(messages: list[Message]):
    return [(each.arguments["seat"], each.arguments["move"]) for each in messages]


def reasons_for(position, question):
    return explain_reach(position, question, reach(position, question, "auto", Budget(0)), "auto", Budget(0))


def refuted_questions():
    """Random ones, and those that the seat to move, alone or with the next, cannot meet without help."""
    for position, question, fewest in open_reaches(19, 150, stuck="eliminate", revival="never"):
        if fewest is None:
            yield position, question
    rng = Random(19)
    for _ in range(30):
        rules = preset("simple", 4, players=rng.choice([2, 3]))
        positions = random_game(rng, rules, 7)[0]
        position, end = positions[3], positions[-1]
        cells = [rules.geometry.name(cell) for cell in cells_of(end.cells(position.turn) & position.empty)]
        where = parse_condition(rules, " and ".join(f"pieces({position.turn}, cell={c})" for c in cells))
        side = frozenset([position.turn, position.turn % 3 + 1][: rng.randint(1, rules.players - 1)])
        if fewest_plies(position, question := Reach(where, side, 4)) is None:
            yield position, question


@pytest.mark.slow
def test_the_reasons_for_a_no_are_true():
    seen, judged = Counter(), 0
    for position, question in refuted_questions():
        with suppress(TooBig):
            Judge(position, question, seen).hear(reasons_for(position, question))
            judged += 1
    assert judged > 50
    assert seen.keys() >= {
        said.NOT_ALONE, said.ONLY_APART, said.ALWAYS_PREVENTS, said.DESPITE_ALWAYS, said.TOO_FEW_PLIES,
        said.NO_DEPTH_WOULD_DO, said.HELP_WOULD_DO, said.HELP_WOULD_NOT_DO, play.TRY, play.HELPED_TRY,
        play.FIRST_DEFENDED,
    }  # fmt: skip


def test_what_stops_it_at_once_is_named_by_its_clause():
    rules = preset("simple", 4, players=2)
    start, everyone = Position.start(rules), frozenset(rules.seats)
    where = parse_condition(rules, "turn(1) and (won(1) or won(2))")
    always = parse_condition(rules, "not over() and pieces(2) > 0")
    end = start
    while not end.is_over:
        end = end.after(end.legal_moves()[0])
    for position, question, text in [
        (start, Reach(where, everyone, 5, always), '"pieces(2) > 0" must hold throughout, and does not'),
        (start, Reach(where, everyone, 0), 'no ply is left, and "won(1) or won(2)" does not hold'),
        (end, Reach(where, everyone), 'the game is over, and "turn(1)" does not hold'),
    ]:
        reasons = reasons_for(position, question)
        Judge(position, question, Counter()).hear(reasons)
        assert reasons[0].text == text


def test_clauses_and_terms_keep_their_spelling():
    rules = preset("suits")
    condition = parse_condition(rules, "(won(1) or pieces(suit=布)) and (not gone() and WON(seat=1) < 1)")
    clauses = clauses_of(rules, condition)
    assert [each.text for each in clauses] == ["won(1) or pieces(suit=布)", "not gone()", "WON(seat=1) < 1"]
    assert parse_condition(rules, conjunction(clauses).text).truth == conjunction(clauses).truth
    assert list(written_terms(rules, condition).values()) == ["won(1)", "pieces(suit=布)", "gone()"]
