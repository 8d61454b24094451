"""Facts that hold because of who is on which side: a win at hand, a forced reply, a defence by rote.

Like the static facts, they rest on the plain rules alone, and the proof checker works them out again.
"""

from collections.abc import Iterator
from functools import lru_cache

from ...game.geometry import cells_of
from ...game.moves import Move, placement
from ...game.position import Position
from ...game.question import Question
from ...game.rules import Rules
from .lines import live_lines, most_placements
from .outlook import FOREVER, last_placing_turn, peers_of, turns_before, turns_left


def wins_at_once(position: Position, question: Question, succeeds: bool) -> bool:
    """Whether the seat to move can win the game, and that would end the question in this way."""
    seat = position.turn
    reaches_goal = seat == question.player if question.goal == "win" else question.player in position.doomed
    return reaches_goal == succeeds and any(winning_cells(position, seat))


def winning_cells(position: Position, seat: int) -> tuple[int, ...]:
    """For each suit, the cells where the seat would win by placing it. It may be empty if there are none."""
    rules, own = position.rules, position.cells(seat)
    if not position.in_play(seat):
        return ()
    if rules.win == "empty-hand":
        return position.open_cells(seat) if position.hand(seat) == 1 else ()
    if not (lines := [line for line in _one_short(rules, own) if line & ~position.occupied]):
        return ()
    wins = [0] * len(rules.kinds)
    for line in lines:
        used = [(line & own & same).bit_count() if rules.suits else 0 for same in position.suit_cells]
        for suit in rules.kinds if max(used) <= 1 else ():
            wins[suit] |= 0 if used[suit] else line & ~own
    return tuple(cells & free for cells, free in zip(wins, position.open_cells(seat), strict=True))


@lru_cache(maxsize=4096)
def _one_short(rules: Rules, own: int) -> tuple[int, ...]:
    return tuple(line for line in rules.lines if (line & ~own).bit_count() == 1)


def tries(position: Position, question: Question) -> Iterator[Move]:
    """The legal moves but for those placements after which the mover's party has plainly lost.

    A proof answers just these, so what is left out here is a part of the proof format.
    """
    rules, seat = position.rules, position.turn
    by_suit = position.open_cells(seat)
    if question.goal != "win" or seat in position.doomed or not any(by_suit):
        return position.generate_moves()
    useful = -1
    if rules.win == "line" and seat == question.player and seat in question.side:
        turns = turns_left(question)
        useful = _useful_cells(position, seat, list(live_lines(position, seat, turns)), turns)
    return (
        placement(rules, cell, suit)
        for suit, (cells, replies) in enumerate(zip(by_suit, _replies(position, question), strict=True))
        for cell in cells_of(cells & useful & replies)
    )


def _useful_cells(position: Position, seat: int, lines: list[int], turns: int) -> int:
    """The cells on which the seat can place and still have one of these lines."""
    rules, own = position.rules, position.cells(seat)
    placements, useful = most_placements(position, seat, turns), 0
    for line in lines:
        useful |= line
        if (line & ~own).bit_count() < placements:
            useful |= ~rules.geometry.full(own | line, rules.number_limit)
    return useful & ~rules.geometry.full(own, rules.number_limit)


def _replies(position: Position, question: Question) -> list[int]:
    """For each suit, the cells that may stop the next seat from winning for the other party.

    The mover has to win first, or else take or close by suit every cell on which that seat would win.
    """
    rules, mover = position.rules, position.turn
    following = ((mover + i) % rules.players + 1 for i in range(rules.players))
    rival = next(seat for seat in following if seat not in position.gone)
    replies = [-1] * len(rules.kinds)
    if (mover in question.side) == (rival in question.side) or (rival in question.side) != (
        rival == question.player
    ):
        return replies
    shared = bool(rules.suits) and rules.suit_scope == "board"
    for winning_suit, cells in enumerate(winning_cells(position, rival)):
        for cell in cells_of(cells):
            for suit in rules.kinds:
                closing = peers_of(rules.geometry)[cell] if shared and suit == winning_suit else 0
                replies[suit] &= 1 << cell | closing
    for suit, cells in enumerate(winning_cells(position, mover)):
        replies[suit] |= cells
    return replies


def is_held_off(position: Position, question: Question) -> bool:
    """Whether the other seats can keep the player from every line by rote."""
    rules = position.rules
    if question.goal != "win" or rules.win != "line" or rules.suits:
        return False
    return (_is_outweighed if rules.stuck == "end" else _blockers_hold_out)(position, question)


def _is_outweighed(position: Position, question: Question) -> bool:
    """The Erdős–Selfridge test, where any seat may take any empty cell.

    A live line weighs 1 when it is whole, and half as much for each piece that it lacks. An opponent
    who takes the heaviest cell takes away as much weight as the player's next piece can add.
    """
    rules, player = position.rules, question.player
    opponents = set(rules.seats) - question.side - {player}
    units = rules.geometry.units_at[0]
    if not opponents or any(rules.number_limit[k] < min(c.bit_count(), rules.pieces) for k, _, c in units):
        return False
    lines = live_lines(position, player, turns_left(question))
    weight = sum(1 << (line & position.cells(player)).bit_count() for line in lines)
    return weight * (1 if position.turn in opponents else 2) < 1 << rules.line


def _blockers_hold_out(position: Position, question: Question) -> bool:
    """Every live line is blocked, and no other seat need be cleared until it is too late to matter.

    Each of them is against the player, and reserves cells for its placements until then: cells that do
    not close one another, and that the player cannot take without breaking its last line.
    """
    rules, player = position.rules, question.player
    others = [seat for seat in rules.seats if seat != player and seat not in position.gone]
    if any(seat in question.side or seat in position.doomed for seat in others):
        return False
    foreign, turns, lines = position.occupied & ~position.cells(player), turns_left(question), []
    for line in live_lines(position, player, turns):
        if not line & foreign:
            return False
        lines.append(line)
    if (last := last_placing_turn(position, player, turns)) >= FOREVER:
        return False
    # By this turn the player must have begun to fill cells that have come free.
    in_time = last + 1 - min(((line & foreign).bit_count() for line in lines), default=last)
    taken, peers = _useful_cells(position, player, lines, turns), peers_of(rules.geometry)
    for seat in others:
        # Being stuck on the last of these turns does no harm, unless that dooms a seat before the turn.
        needed = turns_before(position, seat, player, in_time) - (not rules.dooms_when_blocked)
        free = position.open_cells(seat)[0] & ~taken
        for _ in range(min(needed, position.hand(seat))):
            if not free:
                return False
            _, cell = min(((free & peers[cell]).bit_count(), cell) for cell in cells_of(free))
            taken |= 1 << cell
            free &= ~taken & ~peers[cell]
    return True
