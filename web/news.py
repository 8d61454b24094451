"""What has happened since a person's last turn: the cells that changed, and what befell the people."""

from collections.abc import Iterator, Sequence

from ..game.message import N_, Message
from ..render.fates import fate
from ..render.language import Voice
from .lines import GameLine
from .messages import Json, both


def news(line: GameLine, people: Sequence[int]) -> Json:
    """The news at the end of a line, for a table at which people play these seats."""
    seat, count = _reader(line, people), len(line.moves)
    since = _last_turn(line, seat) if seat else count
    then, now = line.positions[since].pieces(), line.position.pieces()
    events = [
        (number, clauses)
        for number in range(max(min(since + 1, count), 1), count + 1)
        for person in people
        if (clauses := list(_fate(line, number, person)))
    ]
    return {
        "seat": seat,
        "filled": [cell for cell, piece in now.items() if then.get(cell) != piece],
        "emptied": [cell for cell in then if cell not in now],
        "events": [{"number": number, "words": _said(line, clauses)} for number, clauses in events],
        "isUrgent": any(number == count for number, _ in events),
        "stuck": _said(line, _plight(line, people)),
    }


def _reader(line: GameLine, people: Sequence[int]) -> int | None:
    """The person to move, or else the one who moved last. A seat that has left follows no further."""
    if line.position.turn in people and not line.position.is_over:
        return line.position.turn
    present = [seat for seat in people if seat not in line.positions[-2:][0].gone]
    movers = (position.turn for position in reversed(line.positions[:-1]))
    return next((seat for seat in movers if seat in present), present[0] if present else None)


def _last_turn(line: GameLine, seat: int) -> int:
    """The number of the seat's last move, or 0. One that names no cell plays by itself, and is no turn."""
    for number in range(len(line.moves), 0, -1):
        if line.positions[number - 1].turn == seat and line.moves[number - 1].cells:
            return number
    return 0


def _fate(line: GameLine, number: int, seat: int) -> Iterator[Message]:
    """What a move did to a seat, why it was stuck, and what is still in store for it."""
    before, move, after = line.positions[number - 1], line.moves[number - 1], line.positions[number]
    if not (befallen := fate(before, move, after, seat)):
        return
    yield befallen
    is_doomed = seat in after.doomed - before.doomed
    if is_doomed or (move.kind == "out" and seat == before.turn):
        yield from _closer(line, number, seat)
    if not is_doomed or not line.due or any(seat not in later.doomed for later in line.positions[number:]):
        return
    if after.can_be_revived(seat):
        yield Message("its pieces are cleared on its next turn, unless another seat drops out first")
    else:
        yield Message("its pieces are cleared on its next turn")


def _plight(line: GameLine, people: Sequence[int]) -> list[Message]:
    """Why the person to move must take back or raid."""
    seat, due = line.position.turn, line.due
    if seat not in people or not due or due.kind not in ("back", "raid"):
        return []
    cause = list(_closer(line, len(line.moves), seat))
    return [Message("{seat:seat} has no open cell", seat=seat), *cause] if cause else []


def _closer(line: GameLine, stuck_at: int, seat: int) -> Iterator[Message]:
    """The move since which a seat has had no open cell, unless it had none from the start."""
    for number in range(stuck_at, 0, -1):
        before, move = line.positions[number - 1], line.moves[number - 1]
        if not before.placeable(seat):
            continue
        if before.turn == seat:
            kind = N_("it has been stuck since its own {move} (move {number})")
        else:
            kind = N_("it has been stuck since {rival:seat}'s {move} (move {number})")
        yield Message(kind, rival=before.turn, move=move, number=number)
        return


def _said(line: GameLine, clauses: Sequence[Message]) -> list[str] | None:
    def paragraph(voice: Voice) -> str:
        return voice.paragraph(*(voice.sentence(voice.tell(clause)) for clause in clauses))

    return both(paragraph, line.names) if clauses else None
