"""Whose turn a diagram shows, where it does not say."""

from dataclasses import replace

from ..game.position import Position


def implied_turn(position: Position) -> int | None:
    """The seat to move, if the piece counts and statuses settle it or the game is over whoever it is."""
    seats = seats_left(position)
    if mover := position.ending.mover:
        return next((seat for seat in seats if seat > mover), seats[0])
    if len(seats) == 1:
        return seats[0]
    fitting = [turn for turn in seats if _fits(position, seats, turn)] if _counts_tell(position) else []
    if len(fitting) == 1:
        return fitting[0]
    return seats[0] if all(replace(position, turn=turn).is_over for turn in seats) else None


def seats_left(position: Position) -> list[int]:
    """The seats that may be to move: those that are not gone, or the first if all are."""
    return [seat for seat in position.rules.seats if seat not in position.gone] or [1]


def _counts_tell(position: Position) -> bool:
    """Take-backs and endless revivals leave no count of themselves, so any sign of one unsettles the turn."""
    upset = position.doomed or position.revived or position.gone or any(position.streak)
    return not (position.rules.can_repeat and upset)


def _fits(position: Position, seats: list[int], turn: int) -> bool:
    """Whether, in some round, the seats before `turn` can have moved once more than the rest."""
    spans = [[turns - (seat < turn) for turns in _turns_taken(position, seat)] for seat in seats]
    return max(fewest for fewest, _ in spans) <= min(most for _, most in spans)


def _turns_taken(position: Position, seat: int) -> tuple[float, float]:
    """The fewest and the most turns that a seat has had."""
    turns = position.cells(seat).bit_count()
    turns += seat in position.doomed and not position.rules.dooms_when_blocked
    turns += seat in position.spent
    if not position.hand(seat):
        return turns, float("inf")
    may_have_passed = seat in position.spent and seat not in position.revived
    return turns, turns + may_have_passed
