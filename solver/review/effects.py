"""What a move does, read off the boards before and after it. Nothing here searches or estimates."""

from collections.abc import Iterable, Iterator

from ...game.geometry import cells_of, union
from ...game.message import Message, Reason
from ...game.moves import Move
from ...game.position import Position
from ...game.reasons import effects as kinds
from ..facts.dead_lines import spared_lines
from ..facts.wording import line_name
from ..players.open_lines import begun_lines, open_lines
from .blocking import blockers, winning_cells

#: So many lines are named; more are only counted.
MOST_NAMED = 3
#: A box is tight for a seat with at most so many cells open.
TIGHT_BOX = 2


def effects(before: Position, move: Move) -> tuple[Reason, ...]:
    """What a legal move does, the most pressing first."""
    after = before.after(move)
    if after.winner:
        return (Reason(kinds.WINS, cells_of(after.ending.line), seat=after.winner),)
    if after.is_over:
        return (Reason(kinds.NOBODY_WINS),)
    found = [*_standing(before, after), *_threats(before, after)]
    if move.kind == "place" and before.rules.win == "line":
        found += [*_own_lines(before, after), *_broken_lines(before, after), *_room(before, after)]
    elif move.kind == "place":
        found += [*_room(before, after), *_tight_suits(before, after), *_tight_boxes(before, after, move)]
    elif move.kind in ("back", "raid", "clear"):
        found += [*_sent_back(before, after), *_openings(before, after)]
    return tuple(found)


def _standing(before: Position, after: Position) -> Iterator[Reason]:
    changes = {
        kinds.PUTS_OUT: after.gone - before.gone,
        kinds.DOOMS: after.doomed - before.doomed,
        kinds.REVIVES: after.revived - before.revived,
    }
    return (Reason(kind, seats=seats) for kind, seats in changes.items() if seats)


def _threats(before: Position, after: Position) -> Iterator[Reason]:
    """Each threat that is blocked, made or left standing, in the order of the turns to come."""
    names, players = before.rules.geometry.names, before.rules.players
    for seat in sorted(before.rules.seats, key=lambda seat: (seat - after.turn) % players):
        had, has = winning_cells(before, seat), winning_cells(after, seat)
        if has:
            kind = kinds.THREATENS if has & ~had else kinds.STILL_THREATENS
            threat = Message(kind, seat=seat, places=names(has))
            if seats := blockers(after, seat):
                yield Reason(kinds.CAN_BLOCK, cells_of(has), threat=threat, seats=seats)
            else:
                yield Reason(kinds.NO_ONE_CAN_BLOCK, cells_of(has), threat=threat)
        elif had and seat != before.turn:
            yield Reason(kinds.BLOCKS, cells_of(had), seat=seat, places=names(had))


def _own_lines(before: Position, after: Position) -> Iterator[Reason]:
    seat = before.turn
    had, kept = spared_lines(before, seat), spared_lines(after, seat)
    if had and not kept:
        yield Reason(kinds.CLOSES_LAST_LINES, _marked(had), seat=seat, count=len(had))
    if not kept:
        return
    left = Message(
        kinds.ALL_LEFT if kept == had else kinds.LINES_LEFT, seat=seat, kept=len(kept), had=len(had)
    )
    if len(kept) <= MOST_NAMED:
        left = Message(kinds.LINES_NAMED, left=left, lines=_names(before, kept))
    count = len(open_lines(after, seat))
    if count == len(kept):
        yield Reason(kinds.ALL_OPEN, _marked(kept), left=left, kept=count)
    elif count:
        yield Reason(kinds.SOME_OPEN, _marked(kept), left=left, count=count)
    else:
        yield Reason(kinds.NONE_OPEN, _marked(kept), left=left)
    closed = [line for line in had if line not in kept]
    if 0 < len(closed) <= MOST_NAMED:
        yield Reason(kinds.CLOSES_LINES, _marked(closed), seat=seat, lines=_names(before, closed))


def _broken_lines(before: Position, after: Position) -> Iterator[Reason]:
    """The lines that a rival had begun, unless a blocked threat has told of it."""
    for seat in before.rivals(before.turn):
        is_blocked = winning_cells(before, seat) and not winning_cells(after, seat)
        if is_blocked or not (begun := begun_lines(before, seat)):
            continue
        still_open = open_lines(after, seat)
        if broken := [line for line in begun if line not in still_open]:
            yield Reason(kinds.BREAKS_LINES, _marked(broken), seat=seat, lines=_names(before, broken))


def _room(before: Position, after: Position) -> Iterator[Reason]:
    seat = before.turn
    stuck = [
        rival
        for rival in before.rivals(seat)
        if after.in_play(rival) and after.is_stuck(rival) and not before.is_stuck(rival)
    ]
    if stuck:
        yield Reason(kinds.LEAVES_STUCK, seats=stuck)
    if not after.hand(seat):
        yield Reason(kinds.LAST_PIECE, seat=seat)
    elif cells := after.placeable(seat):
        yield Reason(kinds.ROOM, seat=seat, count=cells.bit_count(), hand=after.hand(seat))
    else:
        yield Reason(kinds.NO_ROOM, seat=seat)


def _tight_suits(before: Position, after: Position) -> Iterator[Reason]:
    """The suits that lose a box, and have no more boxes left than pieces in hand."""
    seat, rules = before.turn, before.rules
    if after.is_stuck(seat):
        return
    for suit, (name, had, has) in enumerate(
        zip(rules.suits, before.open_cells(seat), after.open_cells(seat), strict=False)
    ):
        hand = after.hand(seat, suit)
        were, count = (sum(bool(box.cells & cells) for box in rules.geometry.boxes) for cells in (had, has))
        if not hand or count == were or count > hand:
            continue
        if count:
            yield Reason(kinds.SUIT_TIGHT, cells_of(has), seat=seat, suit=name, hand=hand, count=count)
        else:
            yield Reason(kinds.SUIT_SHUT, seat=seat, suit=name, hand=hand)


def _tight_boxes(before: Position, after: Position, move: Move) -> Iterator[Reason]:
    """The boxes, other than the move's own, in which it leaves the mover few cells or none."""
    seat = before.turn
    had, has = before.placeable(seat), after.placeable(seat)
    if not has:
        return
    boxes = before.rules.geometry.boxes
    narrowed = [box for box in boxes if box.cells & had & ~has and not box.cells >> move.cells[0] & 1]
    if shut := [box for box in narrowed if not box.cells & has]:
        yield Reason(kinds.BOXES_SHUT, _marked(box.cells & had for box in shut), seat=seat, boxes=shut)
    if tight := [box for box in narrowed if 0 < (box.cells & has).bit_count() <= TIGHT_BOX]:
        cells = _marked(box.cells & has for box in tight)
        yield Reason(kinds.BOXES_TIGHT, cells, seat=seat, boxes=tight, most=TIGHT_BOX)


def _sent_back(before: Position, after: Position) -> Iterator[Reason]:
    for seat in before.rivals(before.turn):
        if lost := before.cells(seat) & ~after.cells(seat):
            yield Reason(
                kinds.SENDS_BACK, cells_of(lost), seat=seat, count=lost.bit_count(), hand=after.hand(seat)
            )


def _openings(before: Position, after: Position) -> Iterator[Reason]:
    """What pieces that leave the board open to the mover, which was stuck, and to rivals that were."""
    seat, rules = before.turn, before.rules
    if after.in_play(seat):
        cells = after.placeable(seat)
        places = rules.geometry.names(cells)
        suits = [name for name, spots in zip(rules.suits, after.open_cells(seat), strict=False) if spots]
        if not cells:
            yield Reason(kinds.OPENS_NOTHING, seat=seat)
        elif suits:
            yield Reason(kinds.OPENS_SUITS, cells_of(cells), seat=seat, places=places, suits=suits)
        else:
            yield Reason(kinds.OPENS, cells_of(cells), seat=seat, places=places)
    freed = [
        rival
        for rival in before.rivals(seat)
        if after.in_play(rival) and before.is_stuck(rival) and not after.is_stuck(rival)
    ]
    if freed:
        yield Reason(kinds.FREES, _marked(map(after.placeable, freed)), seats=freed)
    if after.streak[seat - 1] == rules.raid_after and after.occupied & ~after.cells(seat):
        yield Reason(kinds.RAIDS_NEXT, seat=seat)


def _names(position: Position, lines: Iterable[int]) -> list[str]:
    return [line_name(position.rules, line) for line in lines]


def _marked(sets: Iterable[int]) -> Iterator[int]:
    return cells_of(union(sets))
