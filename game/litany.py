"""The designer's litany: a grid of questions made from a pair of opposites and some operators."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from .errors import Unreadable
from .message import Message

#: The designer's own pairs and operator sets. The first of each is the default.
PAIRS = ("有-无", "富-穷", "生-死", "战-和")
OPERATOR_SETS = (
    "可-是-所-能-非-或-人-其",
    "真-假-多-少-强-弱-内-外",
    "胜-负-兴-衰-助-阻-救-杀",
    "吃-困-奴-学-教-打-克-垄断",
    "欺负-欺骗-偷取-掠夺-需求-害怕-仇恨-反抗",
)

_PAIR, _OPERATORS = Message("the pair"), Message("the operator set")
_SEPARATORS = re.compile(r"[\s,，、;；\-－\u2010-\u2015]+")
#: Chinese writes a pair of opposites as one word.
_TWO_CHARACTERS = re.compile(r"[\u3400-\u9fff]{2}")


def litany(
    pair: str | Sequence[str] = PAIRS[0], operators: str | Sequence[str] = OPERATOR_SETS[0]
) -> list[str]:
    """Eight questions for each operator: `A于B`, the operator and `C？`, with A, B and C from the pair.

    Words in one string are separated by hyphens, commas or spaces.
    """
    opposites, verbs = _words(pair, _PAIR), _words(operators, _OPERATORS)
    if len(opposites) == 1 and _TWO_CHARACTERS.fullmatch(opposites[0]):
        opposites = _words(list(opposites[0]), _PAIR)
    if len(opposites) != 2:
        raise Unreadable(
            "the pair needs two words, such as {example}, and has {count}",
            example=PAIRS[0],
            count=len(opposites),
        )
    if not verbs:
        raise Unreadable(
            "the operator set needs at least one word, as in {example}", example=OPERATOR_SETS[0]
        )
    return [f"{a}于{b}{verb}{c}？" for verb in verbs for a, b, c in product(opposites, repeat=3)]


def _words(given: str | Sequence[str], what: Message) -> list[str]:
    if isinstance(given, str):
        given = _SEPARATORS.split(given)
    words = [word for word in given if word]
    for word, count in Counter(words).items():
        if count > 1:
            raise Unreadable("{what} names {word!r:.40} more than once", what=what, word=word)
    return words
