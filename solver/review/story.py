"""Which move decided a game, and which moves mattered to one seat."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .report import Review


def forced_since(review: "Review", seat: int) -> int:
    """The move from which on a seat is proved to be forcing, to the record's end; 0 for the start."""
    since = len(review.plies)
    while since and review.prospects(since - 1).forcing_seat == seat:
        since -= 1
    return since


def decisive_move(review: "Review") -> int | None:
    """The move that gave the winner its forced win for good, or else the last that threw a win away.

    In a game with neither, it is the one that ended the last seat's chances. None if there is no such move,
    or if it is not known which it is.
    """
    last = review.prospects(len(review.plies))
    if seat := last.forcing_seat:
        since = forced_since(review, seat)
        return since if since and review.prospects(since - 1).forcing[seat - 1] is False else None
    if missed := [ply.number for ply in review.plies if "missed-win" in ply.proved_marks]:
        return missed[-1]
    if last.seats(False) != list(review.end.rules.seats):
        return None
    number = max(hope.number for hope in review.last_hopes)
    is_known = number and review.prospects(number - 1).seats()
    return number if is_known else None


def decisive_move_for(review: "Review", seat: int) -> int | None:
    """The same for one seat: its last missed win, or else whatever first settled its game."""
    if review.prospects(len(review.plies)).forcing_seat == seat:
        return decisive_move(review)
    own = [ply for ply in review.plies if ply.seat == seat]
    if missed := [ply.number for ply in own if "missed-win" in ply.proved_marks]:
        return missed[-1]
    hopes = [hope for hope in review.last_hopes if hope.seat == seat]
    decisive = decisive_move(review) if review.prospects(len(review.plies)).forcing_seat else None
    if decisive and all(decisive <= hope.earliest for hope in hopes):
        return decisive
    return next((hope.number for hope in hopes if 0 < hope.number == hope.earliest), None)


def moves_that_mattered(review: "Review", seat: int | None) -> set[int]:
    """The marked moves and those that ended a seat's chances; 0 is the start.

    For one seat, only its own, those that handed it a win, and those that changed its standing.
    """
    hopes = {hope.number for hope in review.last_hopes if seat in (None, hope.seat)}
    if seat is None:
        return hopes | {ply.number for ply in review.plies if ply.proved_marks}
    marked = (ply for ply in review.plies if ply.proved_marks)
    numbers = hopes | {ply.number for ply in marked if seat in (ply.seat, ply.prospects.forcing_seat)}
    for ply in review.plies:
        before, after = ply.position, review.position(ply.number)
        is_raided = ply.move.kind == "raid" and before.cells(seat) != after.cells(seat)
        if is_raided or after.status(seat) not in ("active", before.status(seat)):
            numbers.add(ply.number)
    return numbers
