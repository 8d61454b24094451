"""Reading a condition. Python's parser makes a tree of the text, and nothing of it is ever run."""

import ast
import re
import unicodedata
import warnings
from itertools import pairwise
from typing import Any, cast

from ..errors import Unreadable
from ..geometry import cells_of
from ..message import Message
from ..moves import SUIT_NAMES, parse_cell
from ..rules import Rules
from ..words import likely_slip
from .tree import (
    CELL_TERMS,
    TERMS,
    AllOf,
    AnyOf,
    Condition,
    Expression,
    Measure,
    NotNegative,
    Sum,
    Term,
    TermName,
    Truth,
    negation,
    weighted,
)

MOST_CHARACTERS, MOST_NESTING, LARGEST_NUMBER = 2_000, 20, 1_000_000
FILTERS = ("suit", "row", "column", "box", "cell")
#: How much of the text is shown on either side of a mistake.
SHOWN = 30


def parse_condition(rules: Rules, text: str) -> Condition:
    """Raises Unreadable, with the place of the mistake."""
    reader = _Reader(rules, text)
    return Condition(reader.text, _truth(reader.read()))


def parse_measure(rules: Rules, text: str) -> Measure:
    """A sum of terms. Raises Unreadable, with the place of the mistake."""
    reader = _Reader(rules, text)
    return Measure(reader.text, weighted((1, reader.read())))


def check_form(text: str) -> None:
    """Raise Unreadable for the mistakes that are so under any rules."""
    _Reader(None, text).read()


def _truth(node: Expression) -> Truth:
    """A number is true if it is not 0. No term is ever negative."""
    if isinstance(node, Term):
        return NotNegative(weighted((1, node), constant=-1))
    return _compared(ast.NotEq, node, Sum()) if isinstance(node, Sum) else node


def _compared(operator: type[ast.cmpop], left: Expression, right: Expression) -> Truth:
    at_least, at_most = (
        NotNegative(weighted((1, left), (-1, right))),
        NotNegative(weighted((1, right), (-1, left))),
    )
    equal = AllOf((at_least, at_most))
    truths: dict[type[ast.cmpop], Truth] = {
        ast.GtE: at_least,
        ast.LtE: at_most,
        ast.Lt: negation(at_least),
        ast.Gt: negation(at_most),
        ast.Eq: equal,
        ast.NotEq: negation(equal),
    }
    return truths[operator]


class _Reader:
    def __init__(self, rules: Rules | None, text: str) -> None:
        if not isinstance(text, str):
            raise Unreadable("a condition is a text such as won(1), not {given!r:.40}", given=text)
        self.rules, self.text = rules, " ".join(unicodedata.normalize("NFKC", text).split())
        self._comparisons = 0

    def read(self) -> Expression:
        if not self.text:
            raise Unreadable("the condition is empty; the terms are {terms:commas}", terms=TERMS)
        if len(self.text) > MOST_CHARACTERS:
            raise Unreadable(
                "a condition has at most {most:,} characters, and this has {count:,}",
                most=MOST_CHARACTERS,
                count=len(self.text),
            )
        if stray := re.search(r"[^\w\s()+\-<>=!,'\"]", self.text):
            raise self._fault_at(stray.start(), Message("{sign!r} is no part of a condition", sign=stray[0]))
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.text, mode="eval")
        except SyntaxError as error:
            raise self._syntax_fault(error) from None
        except (RecursionError, MemoryError):
            raise self._fault_at(0, _TOO_DEEP) from None
        return self._node(tree.body, 0)

    def _syntax_fault(self, error: SyntaxError) -> Unreadable:
        place = min(max((error.offset or len(self.text) + 1) - 1, 0), len(self.text))
        if self.text.count("(") != self.text.count(")"):
            return self._fault_at(place, Message("the brackets do not pair up"))
        if re.search(r"\) ?=(?!=)", self.text):
            return self._fault_at(place, Message("write == to compare two numbers"))
        return self._fault_at(place, Message("this cannot be read; write as in won(7) and gone() == 0"))

    def _node(self, node: ast.expr, depth: int) -> Expression:
        if depth > MOST_NESTING:
            raise self._fault(node, _TOO_DEEP)
        match node:
            case ast.Constant():
                return Sum(constant=self._number(node))
            case ast.Call(func=ast.Name()) | ast.Name():
                return self._term(node)
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                return self._sum(node, depth)
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                return negation(self._operand(inner, depth + 1))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=inner):
                return weighted((-1 if isinstance(sign, ast.USub) else 1, self._node(inner, depth + 1)))
            case ast.BoolOp(op=joint, values=values):
                truths = tuple(self._operand(value, depth + 1) for value in values)
                return AllOf(truths) if isinstance(joint, ast.And) else AnyOf(truths)
            case ast.Compare(ops=signs) if all(isinstance(sign, _COMPARISONS) for sign in signs):
                return self._comparison(node, depth)
        raise self._fault(
            node, Message("a condition has only terms, whole numbers, +, -, comparisons, and, or and not")
        )

    def _operand(self, node: ast.expr, depth: int) -> Truth:
        """Under and, or and not, a sum is compared with 0, and counts as a comparison."""
        match node:
            case ast.BinOp() | ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                node = ast.copy_location(ast.Compare(node, [ast.NotEq()], [ast.Constant(0)]), node)
        return _truth(self._node(node, depth))

    def _sum(self, node: ast.expr, depth: int) -> Sum:
        """A long sum leans to the left in Python's tree, and is no deeper for that."""
        signed = []
        while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
            signed.append((-1 if isinstance(node.op, ast.Sub) else 1, node.right))
            node = node.left
        return weighted(
            *((sign, self._node(each, depth + 1)) for sign, each in [(1, node), *reversed(signed)])
        )

    def _comparison(self, node: ast.Compare, depth: int) -> Truth:
        # An equality names each side twice, so comparisons within comparisons would double at each level.
        self._comparisons += 1
        if self._comparisons > _MOST_NESTED_COMPARISONS:
            raise self._fault(
                node, Message("comparisons may be nested {most} deep at most", most=_MOST_NESTED_COMPARISONS)
            )
        sides = [self._node(side, depth + 1) for side in (node.left, *node.comparators)]
        self._comparisons -= 1
        truths = [_compared(type(sign), *pair) for sign, pair in zip(node.ops, pairwise(sides), strict=True)]
        return truths[0] if len(truths) == 1 else AllOf(tuple(truths))

    def _term(self, node: ast.Call | ast.Name) -> Term:
        written = ast.unparse(node.func) if isinstance(node, ast.Call) else node.id
        if (name := written.lower()) not in TERMS:
            if meant := likely_slip(name, TERMS):
                fault = Message(
                    "{name!r:.40} is no term; did you mean {meant!r}? The terms are {terms:commas}",
                    name=written,
                    meant=meant,
                    terms=TERMS,
                )
            else:
                fault = Message(
                    "{name!r:.40} is no term; the terms are {terms:commas}", name=written, terms=TERMS
                )
            raise self._fault(node, fault)
        if isinstance(node, ast.Name):
            raise self._fault(
                node,
                Message(
                    "{name} needs its brackets, as in {example}",
                    name=name,
                    example="over()" if name == "over" else f"{name}(1)",
                ),
            )
        given = self._arguments(name, node)
        if "seat" not in given and name in ("open", "threats", "turn"):
            raise self._fault(node, Message("{name} needs a seat, as in {name}(1)", name=name))
        if (rules := self.rules) is None:
            return Term(cast(TermName, name))
        seat = self._counted("seat", given.pop("seat"), rules.players) if "seat" in given else None
        suit = self._suit(rules, given.pop("suit")) if "suit" in given else None
        cells = None
        for key, value in given.items():
            cells = self._cells(rules, key, value) & (rules.geometry.all_cells if cells is None else cells)
        return Term(cast(TermName, name), seat, suit, cells)

    def _arguments(self, name: str, node: ast.Call) -> dict[str, ast.expr]:
        allowed = ("seat", *FILTERS) if name in CELL_TERMS else () if name == "over" else ("seat",)
        named: list[tuple[str, ast.expr, ast.AST]] = [("seat", value, value) for value in node.args]
        named += [(str(keyword.arg).lower(), keyword.value, keyword) for keyword in node.keywords]
        given: dict[str, ast.expr] = {}
        for key, value, place in named:
            if not allowed:
                raise self._fault(place, Message("{name} takes nothing between its brackets", name=name))
            if key not in allowed:
                raise self._fault(
                    place,
                    Message(
                        "{name} takes {allowed:or}, not {key!r:.40}", name=name, allowed=allowed, key=key
                    ),
                )
            if key in given:
                raise self._fault(place, Message("{name} takes one {key}", name=name, key=key))
            given[key] = value
        return given

    def _number(self, node: ast.expr) -> int:
        if not isinstance(node, ast.Constant) or type(node.value) is not int or node.value > LARGEST_NUMBER:
            raise self._fault(
                node, Message("this must be a whole number, {most:,} at most", most=LARGEST_NUMBER)
            )
        return node.value

    def _counted(self, key: str, node: ast.expr, most: int) -> int:
        number = node.value if isinstance(node, ast.Constant) else None
        if type(number) is not int or not 1 <= number <= most:
            raise self._fault(node, Message("{key} must be a number from 1 to {most}", key=key, most=most))
        return number

    def _suit(self, rules: Rules, node: ast.expr) -> int:
        suit = SUIT_NAMES.get(word := self._word(node), word)
        if not rules.suits:
            raise self._fault(node, Message("this game has no suits"))
        if suit not in rules.suits:
            raise self._fault(node, Message("the suits of this game are {suits:suits}", suits=rules.suits))
        return rules.suits.index(suit)

    def _cells(self, rules: Rules, key: str, node: ast.expr) -> int:
        if key == "cell":
            try:
                return 1 << parse_cell(rules, self._word(node))
            except Unreadable as error:
                raise self._fault(node, error.message) from None
        kind = ("row", "column", "box").index(key)
        units = [unit.cells for unit in rules.geometry.units if unit.kind == kind]
        units.sort(key=lambda cells: next(cells_of(cells)))
        return units[self._counted(key, node, len(units)) - 1]

    def _word(self, node: ast.expr) -> str:
        """A suit or a cell, which may be in quotation marks."""
        return str(ast.get_source_segment(self.text, node)).strip("'\"").lower()

    def _fault(self, node: Any, fault: Message) -> Unreadable:
        return self._fault_at(len(self.text.encode()[: node.col_offset].decode()), fault)

    def _fault_at(self, index: int, fault: Message) -> Unreadable:
        before, after = self.text[:index], self.text[index:]
        before = f"...{before[-SHOWN:]}" if len(before) > SHOWN else before
        after = f"{after[:SHOWN]}..." if len(after) > SHOWN else after
        shown = f"{before}>>>{after}".encode("utf-8", "replace").decode()
        return Unreadable(
            "at character {place} of {shown!r}: {fault}", place=index + 1, shown=shown, fault=fault
        )


_COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_MOST_NESTED_COMPARISONS = 3
_TOO_DEEP = Message("a condition may be nested {most} deep at most", most=MOST_NESTING)
