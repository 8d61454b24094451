"""The parts of a condition as they were written: its clauses and its terms."""

import ast
import warnings
from collections.abc import Iterator, Sequence

from ..rules import Rules
from .parser import parse_condition, parse_measure
from .tree import AllOf, AnyOf, Condition, Term, terms_of


def clauses_of(rules: Rules, condition: Condition) -> list[Condition]:
    """The different conditions that `and` joins at the top. Without an `and`, the condition itself."""
    texts = (_written(condition, node) for node in _joined(_tree(condition)))
    return [parse_condition(rules, text) for text in dict.fromkeys(texts)]


def conjunction(clauses: Sequence[Condition]) -> Condition:
    """The condition that all of these hold."""
    if len(clauses) == 1:
        return clauses[0]
    texts = [f"({each.text})" if isinstance(each.truth, AnyOf) else each.text for each in clauses]
    return Condition(" and ".join(texts), AllOf(tuple(clause.truth for clause in clauses)))


def written_terms(rules: Rules, *conditions: Condition | None) -> dict[Term, str]:
    """Each different term with its text, from left to right."""
    terms: dict[Term, str] = {}
    for condition in filter(None, conditions):
        calls = [node for node in ast.walk(_tree(condition)) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda node: node.col_offset):
            text = _written(condition, call)
            terms.setdefault(terms_of(parse_measure(rules, text).total)[0], text)
    return terms


def _tree(condition: Condition) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(condition.text, mode="eval").body


def _joined(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        for value in node.values:
            yield from _joined(value)
    else:
        yield node


def _written(condition: Condition, node: ast.expr) -> str:
    return condition.text.encode()[node.col_offset : node.end_col_offset].decode()
