"""A question for any side as a quantified formula."""

from ..game.moves import Move, placement, raid, take_back
from .aimed import AimedUnrolling
from .model import FALSE
from .ply import Ply


def quantify(unrolling: AimedUnrolling, turns: int, slots: int) -> dict[int, list[int]]:
    """State the goal on an unrolling that has no ply yet, and give the universal variables by slot.

    Variables are quantified in the order of their numbers, and all others are existential.
    A seat that is not on the side does not set its move's variables, or it could defeat the formula
    by breaking a rule. It sets bits that wish for a move, which must be made if it is legal.
    Any other wish leaves the choice among its legal moves to the side.
    """
    model, rules, wishes = unrolling.model, unrolling.position.rules, {}
    width = (rules.geometry.size * len(rules.kinds) - 1).bit_length()
    if turns >= unrolling.first_chance:
        for slot in range(slots):
            unrolling.state(slot)
            if unrolling.seat_at(slot) not in unrolling.question.side | unrolling.position.gone:
                # The bits come before the ply, so there is room for any; those left unused stay existential.
                words = [[model.literal() for _ in range(width)] for _ in range(rules.raid_size)]
                wishes[slot] = _grant_wishes(unrolling.ply(slot), words)
    model.clause([unrolling.reached(turns)])
    return wishes


def _grant_wishes(ply: Ply, words: list[list[int]]) -> list[int]:
    """The first word names a placement or a take-back. Each word names one cell of a raid."""
    rules, liftable = ply.rules, list(ply.lifts[0].cells) if ply.lifts else []
    suits = [suit for suit in rules.kinds if ply.suits[suit] != FALSE]
    used = _grant(ply, words[0], [placement(rules, cell, k) for cell in ply.placed.cells for k in suits])
    used += _grant(ply, words[0], [take_back(rules, cell) for cell in liftable])
    if ply.raids != FALSE:
        for word in words:
            used += _grant(ply, word, [raid(rules, [cell]) for cell in liftable])
    return sorted(set(used))


def _grant(ply: Ply, word: list[int], moves: list[Move]) -> list[int]:
    """If the word spells the number of one of the moves, that one is made if legal. Gives the bits used."""
    bits = word[: max(len(moves) - 1, 0).bit_length()]
    for number, move in enumerate(moves):
        other_wish = [-bit if number >> place & 1 else bit for place, bit in enumerate(bits)]
        ply.model.clause([*other_wish, ply.making_if_legal(move)])
    return bits
