"""A review in words: the result, and the turning points."""

from collections.abc import Iterator, Mapping
from functools import reduce
from typing import NamedTuple

from ..game.geometry import cells_of
from ..game.message import N_, Message, in_context
from ..game.moves import Move
from ..game.position import Position
from ..game.words import runs
from ..solver.review.report import LastHope, Ply, Review
from . import phrases
from .language import ENGLISH, Voice, printable
from .table import table

#: Each mark as a chess annotator would sign it. The signs differ without their colours.
SIGNS = {"missed-win": "?", "blunder": "??", "kingmaker": "K", "last-chance": "?!"}
MOST_PLIES = 10
MOST_REASONS, LONGEST_REASON = 3, 160
#: The headings of a collection's summary, by the keys of its counts.
_COLUMNS = {
    "games": in_context("standings", "games"),
    "wins": in_context("standings", "wins"),
    "moves": in_context("standings", "moves"),
    "unknown": in_context("standings", "unknown"),
    "missed-win": in_context("standings", "missed-win"),
    "last-chance": in_context("standings", "last-chance"),
    "blunder": phrases.MARKS["blunder"],
    "kingmaker": phrases.MARKS["kingmaker"],
}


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
    """A move that was marked or that ended a seat's hopes. Number 0 is the first position."""

    number: int
    title: str
    sentences: list[str]
    lines: list[SideLine]


def headline(review: Review, voice: Voice = ENGLISH) -> str:
    """The result in one sentence."""
    if review.end.winner:
        clause = _win(review, review.end.winner)
    elif review.end.is_over:
        clause = Message("nobody won: the game ended after {count:# move|# moves}", count=len(review.plies))
    else:
        clause = _outlook(review)
    return voice.sentence(voice.tell(clause))


def _win(review: Review, winner: int) -> Message:
    """Who won, and from which move on by force: only a bound, if the position before is not decided."""
    since = count = len(review.plies)
    won = Message("{seat:seat} won at move {number}", seat=winner, number=count)
    while since and review.prospects(since - 1).forcing_seat == winner:
        since -= 1
    if not 0 < since < count:
        return won
    if review.prospects(since - 1).forcing[winner - 1] is None:
        return Message("{won}, with a forced win by move {number} at the latest", won=won, number=since)
    return Message("{won}, with a forced win from move {number} on", won=won, number=since)


def _outlook(review: Review) -> Message:
    """That the game goes on, and who can win it."""
    last = review.prospects(len(review.plies))
    state = Message("after {count:# move|# moves} the game is not over", count=len(review.plies))
    if seat := last.forcing_seat:
        return Message("{state}, and {seat:seat} can force a win", state=state, seat=seat)
    if None in last.alive:
        return state
    if seats := last.seats():
        return Message("{state}, and {seats:seats} can still win", state=state, seats=seats)
    return Message("{state}, and nobody can still win", state=state)


def turning_points(review: Review, voice: Voice = ENGLISH) -> list[TurningPoint]:
    """Only the moves that mattered, in order."""
    numbers = {hope.number for hope in review.last_hopes} | {p.number for p in review.plies if p.proved_marks}
    return [_point(review, number, voice) for number in sorted(numbers)]


def doubts(review: Review, voice: Voice = ENGLISH) -> list[str]:
    """Which plies were not decided."""
    plies = review.plies
    undecided = {
        N_("who is alive"): [ply.number for ply in plies if None in ply.prospects.alive],
        N_("who is forcing"): [ply.number for ply in plies if None in ply.prospects.forcing],
        N_("the marks"): [ply.number for ply in plies if ply.marks is None],
        N_("a better move"): [ply.number for ply in plies if ply.marks and ply.better is None],
    }
    kind = N_("Unknown: {what}, at {count:move|moves} {numbers:and}.")
    return [
        voice.say(kind, what=Message(what), count=len(numbers), numbers=list(runs(numbers)))
        for what, numbers in undecided.items()
        if numbers
    ]


def review_lines(review: Review, voice: Voice = ENGLISH) -> Iterator[str]:
    """What follows the headline on a terminal."""
    points = turning_points(review, voice)
    for point in points:
        yield from ("", point.title)
        for sentence in point.sentences:
            yield from (f"  {line}" for line in phrases.flowed(sentence.split(" "), phrases.WIDTH - 2))
        for line in point.lines:
            yield from (
                f"  {text}"
                for text in phrases.wrapped(voice.labelled(line.label, "").rstrip(), line.words(voice))
            )
    if not points and review.verdict == "done":
        yield voice.say("No move was a mistake, and no seat lost its chance.")
    if unknown := doubts(review, voice):
        yield from ("", *unknown)


def _point(review: Review, number: int, voice: Voice) -> TurningPoint:
    hopes = [hope for hope in review.last_hopes if hope.number == number]
    if not number:
        return TurningPoint(0, voice.say("At the start"), list(_hopes(review, hopes, voice)), [])
    ply = review.plies[number - 1]
    title = voice.say("Move {number}, {seat:seat}, {move}", number=number, seat=ply.seat, move=ply.move)
    if ply.proved_marks:
        title = voice.labelled(title, voice.clauses(phrases.mark(mark, voice) for mark in ply.proved_marks))
    sentences = [voice.sentence(voice.tell(clause)) for clause in _marks(ply)]
    lines = []
    if ply.refutation:
        lines.append(SideLine(voice.say("Then"), review.position(number), ply.refutation))
    if ply.line:
        label = N_("Instead") if "missed-win" in ply.proved_marks else N_("Instead, with help")
        lines.append(SideLine(voice.say(label), ply.position, ply.line))
    return TurningPoint(number, title, [*sentences, *_hopes(review, hopes, voice)], lines)


def _marks(ply: Ply) -> Iterator[Message]:
    marks = ply.proved_marks
    if "missed-win" in marks:
        yield Message("{seat:seat} had a forced win, and let it go", seat=ply.seat)
    if "blunder" in marks or "kingmaker" in marks:
        if rival := ply.prospects.forcing_seat:
            yield Message("this hands {seat:seat} a forced win", seat=rival)
        else:
            yield Message("this hands another seat a forced win")
    if "kingmaker" in marks:
        yield Message("no move was safe: each gave some seat a forced win")
    if not ply.better:
        return
    move = ply.better[0]
    if "missed-win" in marks:
        yield Message("better was {move}, which keeps the win", move=move)
    elif ply.line or "last-chance" in marks:
        yield Message(
            "better was {move}, which is safe and keeps {seat:seat} alive", move=move, seat=ply.seat
        )
    else:
        yield Message("better was {move}, after which nobody can force a win", move=move)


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
    told: list[Message] = [first, *short[: MOST_REASONS - 1]]
    if len(hope.reasons) > max(len(told), 2):
        command = f"winnable --ply {hope.number} --player {hope.seat} --why"
        told.append(Message("`{command}` has all the facts", command=command))
    return told


def standings_lines(standings: Mapping[str | int, Mapping[str, int]], voice: Voice = ENGLISH) -> list[str]:
    """The summary of a collection, a name a row."""
    columns = list(next(iter(standings.values())))
    headings = [voice.say(in_context("standings", "name")), *(voice.say(_COLUMNS[key]) for key in columns)]
    rows = [
        [
            voice.seat(name) if isinstance(name, int) else printable(name),
            *(f"{counts[key]:,}" for key in columns),
        ]
        for name, counts in standings.items()
    ]
    return table([headings, *rows], "<" + ">" * len(columns))
