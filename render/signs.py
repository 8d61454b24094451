"""The colours and words that the terminal, the picture and the page share."""

from collections.abc import Iterator

from ..game.message import Message, in_context
from ..game.position import Piece, Position
from ..game.rules import Rules
from .language import ENGLISH, Voice

INK = "#1f2430"
#: A blocked cell, on a board in text.
BLOCKED = "x"

#: One colour a seat, each light enough for INK. Colour is never the only sign: a piece shows its number.
SEAT_COLOURS = (
    "#ff8a75", "#6cb8ff", "#ffd45e", "#6fd69a", "#c9a0ff", "#ffa94d", "#5fe0e0", "#ff9fd0",
    "#bfd95a", "#c9a784", "#9fa8ff", "#b9c4cf", "#3fbfad", "#e879f9", "#fff3b0", "#ffd0c4",
)  # fmt: skip

STATUSES = {
    "doomed": in_context("status", "doomed"),
    "revived": in_context("status", "revived"),
    "gone": in_context("status", "gone"),
}


def seat_colour(seat: int) -> str:
    """The seat's colour, as #rrggbb."""
    return SEAT_COLOURS[seat - 1]


def suit_sign(rules: Rules, suit: int, voice: Voice = ENGLISH) -> str:
    """The suit's letter or Chinese character, or nothing in a game without suits."""
    return voice.suit_sign(rules.suits[suit]) if rules.suits else ""


def piece_label(rules: Rules, piece: Piece, voice: Voice = ENGLISH) -> str:
    """A piece as a board shows it: 3, 3r or 3石."""
    return f"{piece.seat}{suit_sign(rules, piece.suit, voice)}"


def state_of_play(position: Position, voice: Voice = ENGLISH) -> str:
    """Whose turn it is, or how the game ended."""
    if position.ending.how == "last-seat":
        clause = voice.say("{seat:seat} has won, as the last seat left", seat=position.winner)
    elif position.winner:
        clause = voice.say("{seat:seat} has won", seat=position.winner)
    elif position.is_over:
        clause = voice.say("the game is over, and nobody has won")
    else:
        clause = voice.say("{seat:seat} to move", seat=position.turn)
    return voice.sentence(clause)


def standing(position: Position, seat: int, voice: Voice = ENGLISH) -> str:
    """A seat's status and hand, in a few words, after its name if it has one."""
    name, words = voice.name(seat), voice.clauses(_standing(position, seat, voice))
    return voice.labelled(name, words) if name else words


def _standing(position: Position, seat: int, voice: Voice) -> Iterator[Message]:
    rules, status = position.rules, position.status(seat)
    if seat == position.winner:
        yield Message(in_context("status", "winner"))
        return
    if status != "active":
        yield Message(STATUSES[status])
    if not position.in_play(seat):
        return
    if rules.pieces >= rules.geometry.size and rules.lines:
        yield Message("{count} placed", count=position.cells(seat).bit_count())
    elif rules.suits:
        colon = voice.say(in_context("between a suit and its count", ":"))
        hand = (f"{suit_sign(rules, suit, voice)}{colon}{position.hand(seat, suit)}" for suit in rules.kinds)
        yield Message("holds {suits}", suits=" ".join(hand))
    else:
        yield Message("holds {count}", count=position.hand(seat))
    if streak := position.streak[seat - 1]:
        yield Message("streak {count}", count=streak)
    if seat in position.spent and status == "active":
        yield Message(in_context("status", "spent"))
