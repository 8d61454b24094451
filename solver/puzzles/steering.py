"""Games that are steered to a goal, for rule sets in which unplanned games seldom pass a sound puzzle.

A steered game only suggests positions. Whether one of them is a puzzle is for an engine to say.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from ...game.geometry import cells_of
from ...game.moves import RAID_SIZE, Move, placement, raid
from ...game.position import RAID_STREAK, Position
from ...game.question import Goal, Question
from ..budget import Budget
from ..grazing.beam import Beam
from ..table.chance import placements, random_move
from ..table.prospects import union, unused_suits
from .candidates import Game, play_out, rewritten

#: How many moves a steered seat compares.
SAMPLED_MOVES = 8
BEAM_WIDTH = 4
#: How many seats a hunt leaves for the end of a helped game.
SEATS_LEFT = (4, 5)
#: How many changes are tried in the last rounds of a helped game.
LAST_REWRITES = 600


def steered_games(
    start: Position, goal: Goal, within: int, player: int | None, rng: Random, budget: Budget
) -> Iterator[Game]:
    """The stages and variants of one game that heads for the goal, for `player` or else for any seat."""
    seats = [player] if player else start.rules.seats
    if goal == "eliminated":
        yield from play_out(start, partial(_hunting_move, hunted=seats, rng=rng), budget).backwards()
    elif start.rules.win == "empty-hand":
        game = _helped_game(start, seat := rng.choice(seats), rng, budget)
        yield from game.backwards()
        yield from _safer_endings(game, seat, within, rng, budget)
    else:
        line = rng.choice(start.rules.lines)
        seat, gate = rng.choice(seats), rng.choice(list(cells_of(line)))
        siege = partial(_siege_move, seat=seat, line=line, gate=gate, rng=rng)
        yield from play_out(start, siege, budget).backwards()


def _helped_game(start: Position, seat: int, rng: Random, budget: Budget) -> Game:
    """Rivals are hunted out, since many leave no room safe. Then all who are left help the seat to win."""
    rules = start.rules
    prey = [other for other in rules.seats if other != seat]
    game = play_out(start, partial(_hunting_move, hunted=prey, rng=rng), budget, rng.choice(SEATS_LEFT))
    for _ in range(rng.randrange(rules.players * (1 + rules.pieces // 4)) if not game.moves else 0):
        if not game.position.is_over:
            game.add(random_move(game.position, rng))
    if not game.position.is_over:
        helped = Question("win", seat, frozenset(rules.seats))
        for move in Beam(helped, BEAM_WIDTH, budget).search(game.position) or ():
            game.add(move)
    return game


def _safer_endings(game: Game, seat: int, pieces: int, rng: Random, budget: Budget) -> Iterator[Game]:
    """The game up to where the seat holds so many pieces, changed so that it needs less and less help."""

    def is_due(position: Position) -> bool:
        return position.turn == seat and position.hand(seat) == pieces and not position.is_over

    best = next((stage for stage in game.backwards() if is_due(stage.position)), None)
    if best is None:
        return
    least = _shortfall(best.position)
    for _ in range(LAST_REWRITES):
        changed = rewritten(best, rng, budget, reach=(1, 1, 2))
        if is_due(changed.position) and (missing := _shortfall(changed.position)) <= least:
            best, least = changed, missing
            yield best


def _shortfall(position: Position) -> int:
    """Roughly how many things keep the seat to move from emptying its hand by force.

    It needs room for every piece, for all but the first where no rival can go, and no rival that may raid.
    """
    seat = position.turn
    rivals = [other for other in position.rules.seats if other != seat and position.in_play(other)]
    contested = union([union(position.open_cells(rival)) for rival in rivals])

    def unplaced(shut: int) -> int:
        room = ((cells & ~shut).bit_count() for cells in position.open_cells(seat))
        return sum(max(0, position.hand(seat, suit) - cells) for suit, cells in enumerate(room))

    raiders = sum(position.streak[rival - 1] == RAID_STREAK for rival in rivals)
    return 2 * unplaced(0) + max(0, unplaced(contested) - 1) + raiders


def _siege_move(position: Position, seat: int, line: int, gate: int, rng: Random) -> Move:
    """The seat builds a line but for its gate. A rival takes that cell and then runs out of room.

    The seat must wait for the cell to be cleared, and late in a game few moves keep it open. That gives
    one key even where no suit limit binds, so that any placement on the line has a twin in another suit.
    """
    mover = position.turn
    wanted = line & ~(1 << gate) if mover == seat else 1 << gate
    suits = unused_suits(position, line & position.cells(seat)) if mover == seat else position.rules.kinds
    by_suit = placements(position)
    if steps := [(cell, k) for k in suits if by_suit for cell in cells_of(by_suit[k] & wanted)]:
        return placement(position.rules, *rng.choice(steps))

    def harm(move: Move) -> tuple[bool, int]:
        after = position.after(move)
        if mover != seat:
            return any(line >> cell & 1 for cell in move.cells), _room(after, mover)
        shut = after.rules.geometry.full(after.cells(seat), after.rules.number_limit) >> gate & 1
        return bool(shut) or not any(after.hand(seat, suit) for suit in suits), 0

    return _least(position, harm, rng)


def _hunting_move(position: Position, hunted: Sequence[int], rng: Random) -> Move:
    """Every seat takes room and pieces from that one of the hunted which has the fewest on the board."""
    prey = max(
        (seat for seat in hunted if seat not in position.gone), key=position.hand, default=position.turn
    )
    if next(position.generate_moves()).kind == "raid":
        targets = list(cells_of(position.raid_targets()))
        rng.shuffle(targets)
        targets.sort(key=lambda cell: not position.cells(prey) >> cell & 1)
        return raid(position.rules, targets[:RAID_SIZE])

    def relief(move: Move) -> tuple[int, int]:
        after = position.after(move)
        return after.cells(prey).bit_count(), _room(after, prey)

    return _least(position, relief, rng)


def _least(position: Position, measure: Callable[[Move], tuple[int, int]], rng: Random) -> Move:
    return min(dict.fromkeys(random_move(position, rng) for _ in range(SAMPLED_MOVES)), key=measure)


def _room(position: Position, seat: int) -> int:
    return union(position.open_cells(seat)).bit_count()
