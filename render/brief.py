"""Any rule set in a few sentences."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from ..game.message import N_, Message
from ..game.rules import Rules
from .language import ENGLISH, Voice

_LIMITS = N_("{most} in a row"), N_("{most} in a column"), N_("{most} in a box")
_SUIT_SCOPES = {
    "board": N_("Of one suit there may be at most {limits:and}, whoever owns them."),
    "player": N_("Of one suit there may be at most {limits:and}, counting only the seat's own."),
}
_DIRECTIONS = {
    "diagonal": Message("a diagonal"),
    "straight": Message("a row or a column"),
    "all": Message("a row, a column or a diagonal"),
}
_ELIMINATIONS = {
    "own-turn": Message("A seat that cannot place on its turn drops out."),
    "when-blocked": Message("A seat that is left without a placement drops out."),
}
_REVIVALS = {"once": Message("once a game"), "always": Message("any number of times")}
_LAST_SEATS = {
    "plays-on": Message("Outlasting the others does not win."),
    "wins": Message("A seat also wins as soon as all the others are out for good."),
}


class Rule(NamedTuple):
    """A sentence or two of the rules."""

    words: Message
    #: The point in it that the designer's text leaves open, as a key of `readings.READINGS`.
    reading: str | None = None


def rules_in_brief(rules: Rules, voice: Voice = ENGLISH) -> list[str]:
    """What a player must know: the table, placing, winning, and being stuck."""
    return [voice.tell(rule.words) for rule in (*placing(rules), winning(rules), *being_stuck(rules))]


def placing(rules: Rules) -> Iterator[Rule]:
    """The table, the pieces and the limits."""
    board, by_hand = f"{rules.rows}×{rules.columns}", rules.win == "empty-hand"
    if rules.players == 1:
        table = N_("One seat plays on a {board} board, and must place a piece if possible.")
    else:
        table = N_("{players} seats take turns on a {board} board, and must place a piece if possible.")
    yield Rule(Message(table, players=rules.players, board=board), "players" if by_hand else None)
    if rules.suits:
        hand = N_("A seat has {pieces:# piece|# pieces}: {each} each of {suits:suits}.")
    else:
        hand = N_("A seat has {pieces:# piece|# pieces}.")
    yield Rule(Message(hand, pieces=rules.pieces, each=rules.pieces_per_suit, suits=rules.suits))
    if rules.blocked:
        yield Rule(Message("No piece may ever stand on {cells:or}.", cells=rules.blocked))
    if limits := _binding(rules, rules.number_limit):
        yield Rule(Message("Of its own pieces a seat may have at most {limits:and}.", limits=limits))
    if rules.suits and (limits := _binding(rules, rules.suit_limit)):
        yield Rule(Message(_SUIT_SCOPES[rules.suit_scope], limits=limits), "suit_scope" if by_hand else None)


def _binding(rules: Rules, limit: tuple[int, int, int]) -> list[Message]:
    """The limits that are less than the cells of their units."""
    kinds = {kind for kind, _, cells in rules.geometry.units if cells.bit_count() > limit[kind]}
    return [Message(_LIMITS[kind], most=limit[kind]) for kind in sorted(kinds)]


def winning(rules: Rules) -> Rule:
    """How a seat wins by placing."""
    if rules.win == "empty-hand":
        return Rule(Message("The first seat to place all its pieces wins."))
    if rules.shapes and rules.suits:
        kind = N_(
            "The first seat whose pieces, all of different suits, make the shape {shapes:or 16} wins."
            " A shape may be moved, turned or mirrored, and its gaps may hold anything."
        )
    elif rules.shapes:
        kind = N_(
            "The first seat whose pieces make the shape {shapes:or 16} wins."
            " A shape may be moved, turned or mirrored, and its gaps may hold anything."
        )
    elif rules.suits:
        kind = N_(
            "The first seat with {line:# piece|# pieces} side by side along {way},"
            " all of different suits, wins."
        )
    else:
        kind = N_("The first seat with {line:# piece|# pieces} side by side along {way} wins.")
    return Rule(Message(kind, shapes=rules.shapes, line=rules.line, way=_DIRECTIONS[rules.directions]))


def being_stuck(rules: Rules) -> list[Rule]:
    """What becomes of a seat that cannot place, and of the last one left."""
    last = Rule(_LAST_SEATS[rules.last_seat], "last_seat")
    match rules.stuck:
        case "end":
            return [Rule(Message("If the seat to move cannot place, the game ends and nobody wins."))]
        case "retreat":
            return [*_retreat(rules), last]
        case "eliminate":
            return [*_elimination(rules), last]
        case _:
            assert_never(rules.stuck)


def _retreat(rules: Rules) -> Iterator[Rule]:
    back = Message(
        "A seat that cannot place takes one of its pieces back, and is gone if it has none left on the board."
    )
    raid = Message(
        "After {after:# take-back|# take-backs} in a row it raids instead:"
        " it chooses {size:# piece|# pieces} of the others to go back to their hands.",
        after=rules.raid_after,
        size=rules.raid_size,
    )
    yield Rule(back, "nothing to take back")
    yield Rule(raid, "raid")


def _elimination(rules: Rules) -> Iterator[Rule]:
    yield Rule(_ELIMINATIONS[rules.elimination], "elimination")
    yield Rule(Message("Its pieces stay until its next turn, and are then cleared."))
    if rules.revival != "never":
        revival = Message(
            "When a seat drops out on its turn, the others that wait to be cleared are revived, {often}."
            " A revived seat may pass its next turn if it cannot place.",
            often=_REVIVALS[rules.revival],
        )
        yield Rule(revival, "revival")
    if rules.win == "line":
        yield Rule(Message("A seat with an empty hand passes."), "empty hand")
