"""Guesses at how well the victim stands. They only choose among plans, and no verdict rests on them."""

from ....bitboard.board import any_winning_cells, can_be_revived, in_play, open_to_suit, suits_on
from ....bitboard.layout import Frame
from ....native.cells import count, empty, lowest, members, only
from ....native.compiler import compiled
from ....native.structs import Cells
from ..hunt_layout import Hunt, Level

#: Scores count in these parts of a point. An open cell is worth about four points.
POINT = 16
LOST = 1 << 40


@compiled
def survey(hunt: Hunt, frame: Frame) -> Cells:
    """The victim's open cells. The hunt gets them by suit, and by how few hunters could take them."""
    game, cells = hunt.game, empty()
    for suit in range(game.kinds):
        hunt.by_suit[suit] = open_to_suit(game, frame, hunt.victim, suit)
        cells |= hunt.by_suit[suit]
    once = twice = thrice = empty()
    for seat in range(game.players):
        if seat != hunt.victim and in_play(frame, seat) and frame.seats[seat].hand:
            reach = ~frame.seats[seat].shut
            once, twice, thrice = once | reach, twice | once & reach, thrice | twice & reach
    hunt.scarce[0], hunt.scarce[1], hunt.scarce[2] = ~once, ~twice, ~thrice
    return cells


@compiled
def worth(hunt: Hunt, level: Level, cells: Cells) -> int:
    """The points that some of its open cells are worth to the victim."""
    points = 3 * count(cells) + 6 * count(cells & hunt.scarce[0]) + 2 * count(cells & hunt.scarce[1])
    for suit in range(hunt.game.kinds):
        points += count(cells & hunt.by_suit[suit])
    return points + count(cells & hunt.scarce[2]) + 2 * count(cells & level.sore)


@compiled
def prospect(hunt: Hunt, level: Level, cells: Cells, cell: int) -> int:
    """The points that the victim keeps if it places on one of its cells."""
    return 4 + worth(hunt, level, cells & ~hunt.game.squares[cell].peers) + 4 * level.grudges[cell]


@compiled
def steps_from_a_win(hunt: Hunt, frame: Frame, contested: Cells) -> int:
    """0 if a hunter has a winning cell outside `contested`, 1 if one more piece could give it one, or 2."""
    game, steps = hunt.game, 2
    for seat in range(game.players):
        if seat != hunt.victim and in_play(frame, seat) and any_winning_cells(game, frame, seat) & ~contested:
            return 0
    for seat in range(game.players):
        hunter = frame.seats[seat]
        if seat == hunt.victim or not hunter.hand:
            continue
        for cell in members(hunter.own):
            for i in range(game.squares[cell].first_line, game.squares[cell].last_line):
                missing = game.lines_through[i] & ~hunter.own
                if 0 < count(missing) <= 2 and not missing & (frame.occupied | hunter.shut):
                    fits = count(missing & game.squares[lowest(missing)].peers) == 1
                    if fits and suits_on(game, frame, game.lines_through[i] & hunter.own) >= 0:
                        return 1
    return steps


@compiled
def score(hunt: Hunt, level: Level, frame: Frame, placements: int) -> int:
    """Lower is better for the hunters, at a turn from which the victim may make so many placements yet.

    A victim that can be revived is out in time, with no turn to spare, only if a hunter then wins.
    """
    game, cells = hunt.game, survey(hunt, frame)
    points = 0
    if not hunt.spare and can_be_revived(game, frame, hunt.victim):
        points = 7 * steps_from_a_win(hunt, frame, cells if placements else empty())
    if placements <= 0:
        points += count(cells) + count(cells & hunt.scarce[0])
        for suit in range(game.kinds):
            points += 2 * count(hunt.by_suit[suit])
        return POINT * points
    total = 0.0
    for cell in members(cells):
        total += float(prospect(hunt, level, cells, cell)) ** 8
    points += 100 * count(any_winning_cells(game, frame, hunt.victim))
    root = 0  # the eighth root of the total: a soft maximum
    for bit in range(17, -1, -1):
        if ((root | 1 << bit) / POINT) ** 8 <= total:
            root |= 1 << bit
    return POINT * points + root


@compiled
def most_wanted(hunt: Hunt, level: Level, cells: Cells, among: Cells) -> int:
    """The cell of `among` whose loss lowers the score of the victim's `cells` most."""
    total, top = 0, 1
    for cell in members(cells):
        hunt.prospects[cell] = prospect(hunt, level, cells, cell)
        top = max(top, hunt.prospects[cell])
    for cell in members(cells):
        hunt.prospects[cell] = 1 + int(4096 * (hunt.prospects[cell] / top) ** 7)
        total += hunt.prospects[cell]
    best, most = -1, -1
    for cell in members(among):
        others = total
        for near in members(cells & hunt.game.squares[cell].peers):
            others -= hunt.prospects[near]
        gain = hunt.prospects[cell] * top + 8 * others * worth(hunt, level, only(cell))
        if gain > most:
            best, most = cell, gain
    return best


@compiled
def suit_gain(hunt: Hunt, frame: Frame, cells: Cells, cell: int, suit: int) -> int:
    """How far a piece goes toward closing some of the victim's cells to its suit."""
    game, gain = hunt.game, 0
    if not game.suit_shared:
        return gain
    for kind in range(3):
        unit = game.squares[cell].units[kind]
        lacks = max(1, game.suit_limit[kind] - count(unit & frame.suit_cells[suit]))
        gain += count(unit & cells & hunt.by_suit[suit] & ~frame.suit_shut[suit]) * 36 // (lacks * lacks)
    return gain
