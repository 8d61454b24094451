"""The moves that mattered in a game, in words: the decisive one first."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from ..game.geometry import cells_of
from ..game.message import N_, Message
from ..game.moves import Move
from ..game.position import Position
from ..solver.facts.wording import line_name
from ..solver.review.report import LastHope, Ply, Review
from ..solver.review.story import decisive_move, decisive_move_for, moves_that_mattered
from . import phrases
from .fates import fate
from .language import ENGLISH, Voice

MOST_PLIES = 10
MOST_REASONS, LONGEST_REASON = 3, 160


class SideLine(NamedTuple):
    """Some moves from a position, under a label."""

    label: str
    position: Position
    moves: tuple[Move, ...]

    def words(self, voice: Voice = ENGLISH) -> list[str]:
        """The moves. Of a long line, only those of the seat that wins it."""
        plies = list(phrases.plies(self.position, self.moves, voice))
        if len(plies) <= MOST_PLIES:
            return plies
        winner = reduce(Position.after, self.moves, self.position).winner
        movers = (at.turn for at, _ in self.position.plies(self.moves))
        own = [ply for ply, mover in zip(plies, movers, strict=True) if mover == winner]
        if len(own) > MOST_PLIES:
            own[MOST_PLIES - 2 : -1] = ["…"]
        return [*own, voice.say("({count:,} moves with the others')", count=len(plies))]


class TurningPoint(NamedTuple):
    """A move that was marked, or that changed a seat's fate. Number 0 is the first position."""

    number: int
    title: str
    sentences: list[str]
    lines: list[SideLine]
    #: Every reason why a seat can no longer win, where the sentences give only some.
    facts: list[str]
    is_decisive: bool
    #: The better move that the sentences name.
    advice: Move | None = None


def turning_points(review: Review, voice: Voice = ENGLISH, seat: int | None = None) -> list[TurningPoint]:
    """The decisive move, and then the others in order. With a seat, those of its own story."""
    decisive = decisive_move_for(review, seat) if seat else decisive_move(review)
    numbers = sorted(moves_that_mattered(review, seat) - {decisive})
    first = [_point(review, decisive, seat, voice, is_decisive=True)] if decisive else []
    return [*first, *(_point(review, number, seat, voice, is_decisive=False) for number in numbers)]


def _point(review: Review, number: int, seat: int | None, voice: Voice, *, is_decisive: bool) -> TurningPoint:
    hopes = [hope for hope in review.last_hopes if hope.number == number and seat in (None, hope.seat)]
    sentences, facts = list(_hopes(review, hopes, voice)), list(_facts(review, hopes, voice))
    if not number:
        return TurningPoint(0, voice.say("At the start"), sentences, [], facts, False)
    ply = review.plies[number - 1]
    # In one seat's story, a rival's own lost chance is beside the point.
    is_marked = bool(ply.proved_marks) and (seat in (None, ply.seat) or ply.proved_marks != ("last-chance",))
    labels = [phrases.mark(mark, voice) for mark in ply.proved_marks] if is_marked else []
    ended = [hope.seat for hope in hopes if hope.number == hope.earliest]
    if ended and not review.position(number).winner:
        labels.append(voice.say("ends the chances of {seats:seats}", seats=ended))
    if over := [hope.seat for hope in hopes if hope.seat not in ended]:
        labels.append(voice.say("{seats:seats} cannot win by now", seats=over))
    title = voice.say("Move {number}, {seat:seat}, {move}", number=number, seat=ply.seat, move=ply.move)
    if labels:
        title = voice.labelled(title, voice.clauses(labels))
    sentences = [*_said(_marks(review, ply), voice), *sentences]
    if is_decisive and not seat and all(alive is False for alive in ply.prospects.alive):
        sentences.append(voice.say("From here on, nobody can win."))
    if seat and (befallen := fate(ply.position, ply.move, review.position(number), seat)):
        sentences += _said([befallen], voice)
    if not is_marked:
        return TurningPoint(number, title, sentences, [], facts, is_decisive)
    sentences += _said(_advice(ply), voice)
    lines = list(_lines(review, ply, voice))
    return TurningPoint(number, title, sentences, lines, facts, is_decisive, ply.advice)


def _said(clauses: Iterable[Message], voice: Voice) -> list[str]:
    return [voice.sentence(voice.tell(clause)) for clause in clauses]


def _lines(review: Review, ply: Ply, voice: Voice) -> Iterator[SideLine]:
    """Each label names the move that its line follows from."""
    if ply.refutation:
        label = voice.say("After {move}, as played", move=ply.move)
        yield SideLine(label, review.position(ply.number), ply.refutation)
    if ply.has_short_line:
        is_forced = "missed-win" in ply.proved_marks
        kind = N_("With {move} instead") if is_forced else N_("With {move} instead, if the others help")
        yield SideLine(voice.say(kind, move=ply.line[0]), ply.position, ply.line)


def _marks(review: Review, ply: Ply) -> Iterator[Message]:
    """A win can be proved to be handed over while it is unknown which mark that earns."""
    marks, rival = ply.proved_marks, ply.prospects.forcing_seat
    if "missed-win" in marks:
        yield Message("{seat:seat} had a forced win, and let it go", seat=ply.seat)
    if rival and review.prospects(ply.number - 1).forcing[rival - 1] is False:
        yield Message("this hands {seat:seat} a forced win", seat=rival)
    elif "blunder" in marks or "kingmaker" in marks:
        yield Message("this hands another seat a forced win")
    if "kingmaker" in marks:
        yield Message("no move was safe: each gave some seat a forced win")


def _advice(ply: Ply) -> Iterator[Message]:
    marks, move = ply.proved_marks, ply.advice
    if not move:
        if ply.better and ply.line:
            yield Message(
                "no better move was found whose merit is more than a long game with the others' help"
            )
    elif "missed-win" in marks:
        yield Message("better was {move}, which keeps the win", move=move)
    elif marks != ("last-chance",):
        yield Message("better was {move}, after which nobody can force a win", move=move)
    elif lines := [line_name(ply.position.rules, line) for line in ply.kept_lines()]:
        kind = N_("better was {move}, which is safe and keeps {lines:line|lines} {lines:and 3} open")
        yield Message(kind, move=move, lines=lines)
    else:
        kind = N_("better was {move}, which is safe and keeps {seat:seat} alive")
        yield Message(kind, move=move, seat=ply.seat)


def _hopes(review: Review, hopes: list[LastHope], voice: Voice) -> Iterator[str]:
    """Why these seats can no longer win. Where the game has ended, that is the reason for all."""
    exact = [hope.seat for hope in hopes if hope.number == hope.earliest]
    if exact and (position := review.position(hopes[0].number)).is_over:
        if position.winner:
            kind = N_("{seats:seats} can no longer win: {winner:seat} has won")
        else:
            kind = N_("{seats:seats} can no longer win: the game is over")
        yield voice.sentence(voice.say(kind, seats=exact, winner=position.winner))
        hopes = [hope for hope in hopes if hope.seat not in exact]
    for hope in hopes:
        yield from _hope(review, hope, voice)


def _hope(review: Review, hope: LastHope, voice: Voice) -> Iterator[str]:
    if hope.number != hope.earliest:
        kind = N_("{seat:seat} can no longer win; which of moves {span} ended its chances is unknown")
        yield voice.sentence(voice.say(kind, seat=hope.seat, span=f"{hope.earliest}-{hope.number}"))
        return
    yield voice.sentence(voice.say("{seat:seat} can no longer win, even with help", seat=hope.seat))
    name = review.start.rules.geometry.name
    line, closed = (list(map(name, cells_of(cells))) for cells in last_line(review, hope))
    if closed:
        kind = N_("Until then it could have made {line}; the move closes {cells:and} to it.")
        yield voice.say(kind, line=" ".join(line), cells=closed)
        return
    if line:
        yield voice.say("Until then it could have made {line}.", line=" ".join(line))
    if hope.reasons:
        yield voice.say("Why: {reasons}.", reasons=voice.statements(_telling(review, hope)))


def last_line(review: Review, hope: LastHope) -> tuple[int, int]:
    """The cells of a line that the seat could make just before the move, and those that the move closed."""
    if not hope.witness:
        return 0, 0
    before, after = review.position(hope.number - 1), review.position(hope.number)
    end = reduce(Position.after, hope.witness, before)
    line = end.ending.line
    were_open, are_open = before.placeable(hope.seat), after.placeable(hope.seat)
    return line, line & were_open & ~are_open & ~after.cells(hope.seat)


def _telling(review: Review, hope: LastHope) -> list[Message]:
    """The first reason, which sums the rest up, and short ones that name a cell of the move."""
    cells = set(review.plies[hope.number - 1].move.cells) if hope.number else set()
    first, *rest = hope.reasons
    if len(rest) >= MOST_REASONS:
        rest = [reason for reason in rest if cells & set(reason.cells)]
    short = [reason for reason in rest if len(reason.text) <= LONGEST_REASON]
    return [first, *short[: MOST_REASONS - 1]]


def _facts(review: Review, hopes: list[LastHope], voice: Voice) -> Iterator[str]:
    for hope in hopes:
        if len(hope.reasons) > 1 and not review.position(hope.number).is_over:
            yield from (voice.sentence(voice.tell(reason)) for reason in hope.reasons)
