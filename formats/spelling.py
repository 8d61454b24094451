"""Signs that keyboards, word processors and terminals put in place of plain ones."""

import re
import unicodedata
from functools import lru_cache

from ..game.message import N_

#: Signs that Unicode's own normal form leaves as they are.
_LOOK_ALIKES = {
    "": "\u200b\u200e\u200f\u2060\ufeff",
    ".": "。·・∙⋅",
    ",": "、",
    "0": "〇",
    "-": "‐‒–—―−",
    '"': "“”",
    "'": "‘’",
    "|": "│┃║╎╏┆┇┊┋¦",
    "[": "【",
    "]": "】",
}
_PLAIN = {ord(sign): meant for meant, signs in _LOOK_ALIKES.items() for sign in signs}
#: What a spreadsheet makes of a grid that it takes for one number.
ROUNDED_NUMBER = re.compile(r"[1-9](?:[.,][0-9]+)?[eE]\+(?:1[5-9]|[2-9][0-9]|[1-6][0-9]{2})")
ROUNDED = N_(
    "{text} is a number whose last digits a spreadsheet has lost; enter the grid in a cell formatted as text"
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def plain(text: str) -> str:
    """The text in ASCII digits, letters and punctuation, without terminal colours."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    return text if text.isascii() else "".join(map(_plain_sign, text))


@lru_cache(maxsize=4096)
def _plain_sign(sign: str) -> str:
    is_no_digit = unicodedata.category(sign) == "No"  # such as ² and ½, which must not pass for pieces
    return sign if is_no_digit else unicodedata.normalize("NFKC", sign).translate(_PLAIN)


def quoted(value: object) -> str:
    """A piece of the input as a message shows it: short, and safe to print."""
    text = repr(value[:40] if isinstance(value, str) else value)
    return text if len(text) <= 40 else text[:37] + "..."
