"""Games that are steered to a goal, for rule sets in which random games seldom pass a sound puzzle.

A steered game only suggests positions. Whether one of them is a puzzle is for an engine to say.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from ...game.geometry import cell_set, cells_of, union
from ...game.moves import Move, placement, raid
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Goal, Question
from ...game.random_play import random_move
from ..budget import Budget
from ..engines.empty_hand.beam import Beam
from ..players.open_lines import unused_suits
from .candidates import Game, must_raid, placements, play_out, rewritten

#: How many moves a steered seat compares.
SAMPLED_MOVES = 8
BEAM_WIDTH = 4
#: How many rounds the rivals have to fence themselves out, beyond those for the line.
FENCING_ROUNDS = 3
#: How many seats a hunt leaves for the end of a helped game.
SEATS_LEFT = (4, 5)
#: How many seats a hunt with take-backs puts out.
EARLY_HUNTS = (1, 1, 2, 4)
#: How many changes are tried in the last rounds of a helped game.
LAST_REWRITES = 600


def steered_games(
    start: Position, goal: Goal, within: int, player: int | None, rng: Random, budget: Budget
) -> Iterator[Game]:
    """The stages and variants of one game that heads for the goal, for `player` or else for any seat."""
    seats = [player] if player else start.rules.seats
    is_lineless = start.rules.has(Property.LINE_WINS) and not start.rules.lines
    if goal == "eliminated":
        yield from _hunt(start, seats, rng, budget).backwards()
    elif not start.rules.has(Property.ONLY_PLACING_WINS) and (is_lineless or rng.randrange(2)):
        spared = rng.choice(seats)
        rivals = [seat for seat in start.rules.seats if seat != spared]
        yield from play_out(start, partial(_hunting_move, hunted=rivals, rng=rng), budget).backwards()
    elif start.rules.has(Property.EMPTY_HAND_WINS):
        game = _helped_game(start, seat := rng.choice(seats), rng, budget)
        yield from game.backwards()
        yield from _safer_endings(game, seat, within, rng, budget)
    else:
        yield from _line_game(start, rng.choice(seats), within, rng, budget).backwards()


def raided_games(start: Position, rng: Random, budget: Budget) -> Iterator[Game]:
    """The stages of one game in which seat after seat is kept stuck until it raids."""
    return play_out(start, partial(_raid_seeking_move, rng=rng), budget).backwards()


def _hunt(start: Position, hunted: Sequence[int], rng: Random, budget: Budget) -> Game:
    """A game in which seat after seat is hunted. With take-backs that is long, so it is cut short."""
    most_gone = rng.choice(EARLY_HUNTS) if start.rules.has(Property.STUCK_RETREATS) else len(hunted)

    def is_done(position: Position) -> bool:
        return len(position.gone.intersection(hunted)) >= min(most_gone, len(hunted))

    return play_out(start, partial(_hunting_move, hunted=hunted, rng=rng), budget, until=is_done)


class _Plan(NamedTuple):
    """A seat builds a line, but for the cells of its `gap`, which it keeps open to itself."""

    seat: int
    line: int
    gap: int


def _line_game(start: Position, seat: int, within: int, rng: Random, budget: Budget) -> Game:
    """A siege, which needs few rivals, or else a game in which they fence themselves out of the gap."""
    rules, line = start.rules, rng.choice(start.rules.lines)
    cells = rng.sample(list(cells_of(line)), line.bit_count())
    if rng.randrange(rules.players) < 2:
        plan = _Plan(seat, line, 1 << cells[0])
        return play_out(start, partial(_siege_move, plan=plan, rng=rng), budget)
    plan = _Plan(seat, line, cell_set(cells[:within]))
    fence = partial(_fencing_move, plan=plan, fenced=cell_set(cells[1:within]), rng=rng)
    rounds = line.bit_count() + FENCING_ROUNDS
    return play_out(start, fence, budget, until=lambda position: position.cells(seat).bit_count() > rounds)


def _building_move(position: Position, plan: _Plan, rng: Random) -> Move:
    """The planning seat's move: on its line, or else one that leaves it the gap and the suits for it."""
    rules, (seat, line, gap) = position.rules, plan
    suits = unused_suits(position, line & position.cells(seat))

    def harm(move: Move) -> tuple[int, int]:
        after = position.after(move)
        shut = rules.geometry.full(after.cells(seat), rules.number_limit) | after.cells(seat)
        return (shut & gap).bit_count(), sum(not after.hand(seat, suit) for suit in suits)

    return _placement_on(position, line & ~gap, suits, rng) or _least(position, harm, rng)


def _siege_move(position: Position, plan: _Plan, rng: Random) -> Move:
    """A rival takes the gap, and then runs out of room.

    The seat must wait for the cell to be cleared, and late in a game few moves keep it open. That gives
    one key even where no suit limit binds, so that any placement on the line has a twin in another suit.
    """
    if (mover := position.turn) == plan.seat:
        return _building_move(position, plan, rng)

    def harm(move: Move) -> tuple[int, int]:
        return bool(cell_set(move.cells) & plan.line), position.after(move).placeable(mover).bit_count()

    return _placement_on(position, plan.gap, position.rules.kinds, rng) or _least(position, harm, rng)


def _fencing_move(position: Position, plan: _Plan, fenced: int, rng: Random) -> Move:
    """The rivals keep off the line, and close the `fenced` cells to themselves. The one left is the key's."""
    if (mover := position.turn) == plan.seat:
        return _building_move(position, plan, rng)

    def harm(move: Move) -> tuple[int, int]:
        after = position.after(move)
        lost, unfenced = plan.line & ~after.placeable(plan.seat), after.placeable(mover) & fenced
        return lost.bit_count(), unfenced.bit_count()

    return _least(position, harm, rng)


def _helped_game(start: Position, seat: int, rng: Random, budget: Budget) -> Game:
    """Rivals are hunted out, since many leave no room safe. Then all who are left help the seat to win."""
    rules = start.rules
    prey = [other for other in rules.seats if other != seat]
    hunt, to_go = partial(_hunting_move, hunted=prey, rng=rng), rules.players - rng.choice(SEATS_LEFT)
    game = play_out(start, hunt, budget, until=lambda position: len(position.gone) >= to_go)
    # The beam always plays alike, so a game that needed no hunt opens by chance.
    opening = 0 if game.moves else rng.randrange(rules.players * (1 + rules.pieces // 4))
    for _ in range(opening):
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
    contested = union(map(position.placeable, rivals))

    def unplaced(shut: int) -> int:
        room = ((cells & ~shut).bit_count() for cells in position.open_cells(seat))
        return sum(max(0, position.hand(seat, suit) - cells) for suit, cells in enumerate(room))

    raiders = sum(position.streak[rival - 1] == position.rules.raid_after for rival in rivals)
    return 2 * unplaced(0) + max(0, unplaced(contested) - 1) + raiders


def _hunting_move(position: Position, hunted: Sequence[int], rng: Random) -> Move:
    """Every seat takes room and pieces from that one of the hunted which has the fewest on the board."""
    prey = max(
        (seat for seat in hunted if seat not in position.gone), key=position.hand, default=position.turn
    )
    if must_raid(position):
        targets = list(cells_of(position.raid_targets()))
        rng.shuffle(targets)
        targets.sort(key=lambda cell: not position.cells(prey) >> cell & 1)
        return raid(position.rules, targets[: position.rules.raid_size])

    def relief(move: Move) -> tuple[int, int]:
        after = position.after(move)
        return after.cells(prey).bit_count(), after.placeable(prey).bit_count()

    return _least(position, relief, rng)


def _raid_seeking_move(position: Position, rng: Random) -> Move:
    """Every seat takes room from the one nearest to a raid, of those with pieces to take back till then."""

    def nearness(seat: int) -> tuple[bool, int, int]:
        streak, pieces = position.streak[seat - 1], position.cells(seat).bit_count()
        return streak + pieces > position.rules.raid_after, streak, pieces

    able, _, _ = nearness(target := max(position.rules.seats, key=nearness))
    if not able or must_raid(position):
        return random_move(position, rng)
    return _least(position, lambda move: (0, position.after(move).placeable(target).bit_count()), rng)


def _least(position: Position, measure: Callable[[Move], tuple[int, int]], rng: Random) -> Move:
    return min(dict.fromkeys(random_move(position, rng) for _ in range(SAMPLED_MOVES)), key=measure)


def _placement_on(position: Position, cells: int, suits: Container[int], rng: Random) -> Move | None:
    choices = [(cell, suit) for cell, suit in placements(position) if cells >> cell & 1 and suit in suits]
    return placement(position.rules, *rng.choice(choices)) if choices else None
