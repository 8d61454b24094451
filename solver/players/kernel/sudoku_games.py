"""Random games under rules like those of `simple` and `suits`, with the whole state of play in registers.

It draws the same numbers as `random_move`, and so plays the very same games as the general loop, which the
tests hold it to. It leaves out what a random seat never reads: the hashes, the streaks and `finish`.
"""

from ...bitboard.board import closed_around, closed_by, follow_lines
from ...bitboard.layout import ELIMINATE, NEVER, ONCE, Frame, Game, Seat
from ...native.cells import cells_if, count, first_seat, times
from ...native.compiler import compiled, inlined
from ...native.structs import Cells
from ..arena_layout import Arena
from .random_moves import MULTIPLIER, below, select


@compiled
def is_like_sudoku(game: Game) -> bool:
    """Whether `play_sudoku` plays these rules."""
    has_plain_turns = game.stuck == ELIMINATE and not game.when_blocked and not game.last_seat_wins
    has_plain_suits = game.suit_shared or not game.suit_binds
    return bool(game.closes_peers and game.wins_by_line and has_plain_turns and has_plain_suits)


@inlined
def open_by_suit(arena: Arena, frame: Frame, mover: Seat, cells: Cells) -> int:
    """Like `find_placements`, for the cells that the mover's number leaves it."""
    game, total = arena.game, 0
    for suit in range(game.kinds):
        is_held = count(mover.own & frame.suit_cells[suit]) < game.pieces_per_suit
        allowed = cells_if(is_held, cells & ~frame.suit_shut[suit])
        arena.open[suit], arena.open_before[suit] = allowed, total
        total += count(allowed)
    return total


@compiled
def reopen_suits(game: Game, frame: Frame) -> None:
    for suit in range(game.kinds):
        frame.suit_shut[suit] = closed_by(game, frame.suit_cells[suit], game.suit_limit)


@compiled
def play_sudoku(arena: Arena, frame: Frame, most: int) -> int:
    """Play an unfinished game to its end, or for so many plies. Returns the plies."""
    game, rng, turn, plies = arena.game, arena.rng, frame.turn, 0
    free, present, holding = game.playable & ~frame.occupied, game.all_seats & ~frame.gone, frame.holding
    doomed, revived, spent = frame.doomed, frame.revived, frame.spent
    squares, kinds, to_win = game.squares, game.kinds, game.shortest_line - 1
    must_reopen = False
    while plies < most and holding & present & ~doomed:
        mover, seat = frame.seats[turn], 1 << turn
        plies += 1
        cells = cells_if(holding & ~doomed & seat != 0, free & ~mover.shut)
        if must_reopen and cells:  # several seats are often cleared before anyone needs to know
            reopen_suits(game, frame)
            must_reopen = False
        total = open_by_suit(arena, frame, mover, cells) if game.has_suits and cells else count(cells)
        if total:
            rng = times(rng, MULTIPLIER)
            index, suit = below(rng, total), 0
            if game.has_suits:
                for later in range(1, kinds):
                    suit += index >= arena.open_before[later]
                cells, index = arena.open[suit], index - arena.open_before[suit]
            cell = select(cells, index)
            square = squares[cell]
            free &= ~square.itself
            own, hand = mover.own | square.itself, mover.hand - 1
            mover.own, mover.hand, mover.shut = own, hand, mover.shut | square.peers
            holding &= ~((hand == 0) << turn)
            frame.suit_cells[suit] |= square.itself
            if game.suit_shared:
                frame.suit_shut[suit] |= closed_around(game, frame.suit_cells[suit], cell, game.suit_limit)
            if count(own & square.partners) >= to_win and follow_lines(game, frame, turn, cell):
                frame.winner = turn
                break
        elif doomed & seat:
            free |= mover.own
            for suit in range(kinds):
                frame.suit_cells[suit] &= ~mover.own
            must_reopen = bool(game.suit_shared)
            present, doomed, spent = present & ~seat, doomed & ~seat, spent & ~seat
        elif holding & ~revived & seat:
            saved = 0 if game.revival == NEVER else doomed & ~spent
            doomed, revived = doomed & ~saved | seat, revived | saved
            spent |= saved if game.revival == ONCE else 0
            while saved:
                arena.counts[first_seat(saved)].revivals += 1
                saved &= saved - 1
        revived &= ~seat
        later = present & -2 << turn
        turn = first_seat(later if later else present | 1 << game.players)
    if must_reopen:
        reopen_suits(game, frame)
    arena.rng, frame.turn, frame.occupied = rng, turn, game.playable & ~free
    frame.gone, frame.holding = game.all_seats & ~present, holding
    frame.doomed, frame.revived, frame.spent = doomed, revived, spent
    return plies
