"""A review in words: the result, what is unknown, and all of it for a terminal."""

from collections.abc import Iterator, Mapping

from ..game.message import N_, Message, in_context
from ..game.words import runs
from ..solver.review.report import Review
from ..solver.review.story import forced_since
from . import phrases
from .language import ENGLISH, Voice, printable
from .table import table
from .turning_points import TurningPoint, turning_points

#: Each mark as a chess annotator would sign it. The signs differ without their colours.
SIGNS = {"missed-win": "?", "blunder": "??", "kingmaker": "K", "last-chance": "?!"}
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


def headline(review: Review, voice: Voice = ENGLISH, seat: int | None = None) -> str:
    """The result in one sentence. For a seat that has not won, another tells how its own game went."""
    if review.end.winner:
        clause = _win(review, review.end.winner)
    elif review.end.is_over:
        clause = Message("nobody won: the game ended after {count:# move|# moves}", count=len(review.plies))
    else:
        clause = _outlook(review)
    clauses = [clause]
    if seat and seat != review.end.winner:
        clauses.append(_own_game(review, seat))
    return voice.paragraph(*(voice.sentence(voice.tell(clause)) for clause in clauses))


def _own_game(review: Review, seat: int) -> Message:
    hope = next((hope for hope in review.last_hopes if hope.seat == seat), None)
    if hope is None:
        if review.prospects(len(review.plies)).alive[seat - 1]:
            return Message("{seat:seat} can still win", seat=seat)
        return Message("whether {seat:seat} can still win is unknown", seat=seat)
    if not hope.number:
        return Message("{seat:seat} could not win from the start", seat=seat)
    if hope.number != hope.earliest:
        return Message("{seat:seat}'s chances had ended by move {number}", seat=seat, number=hope.number)
    mover = review.plies[hope.number - 1].seat
    if mover == seat:
        return Message(
            "{seat:seat}'s chances ended with its own move {number}", seat=seat, number=hope.number
        )
    kind = N_("{seat:seat}'s chances ended with {rival:seat}'s move {number}")
    return Message(kind, seat=seat, rival=mover, number=hope.number)


def _win(review: Review, winner: int) -> Message:
    """Who won, and from which move on by force: only a bound, if the position before is not decided."""
    since, count = forced_since(review, winner), len(review.plies)
    won = Message("{seat:seat} won at move {number}", seat=winner, number=count)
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


def headings(points: list[TurningPoint], voice: Voice = ENGLISH) -> list[str]:
    """What stands above each point: nothing, but for the decisive one and the first of the rest."""
    if not points or not points[0].is_decisive:
        return [""] * len(points)
    first = [voice.say("The decisive moment"), voice.say("The rest, in order")]
    return [*first, *[""] * len(points)][: len(points)]


def review_lines(review: Review, voice: Voice = ENGLISH, seat: int | None = None) -> Iterator[str]:
    """What follows the headline on a terminal."""
    points = turning_points(review, voice, seat)
    for heading, point in zip(headings(points, voice), points, strict=True):
        yield ""
        if heading:
            yield voice.labelled(heading, "").rstrip()
        yield point.title
        for sentence in point.sentences:
            yield from (f"  {line}" for line in phrases.flowed(sentence.split(" "), phrases.WIDTH - 2))
        for line in point.lines:
            yield from (
                f"  {text}"
                for text in phrases.wrapped(voice.labelled(line.label, "").rstrip(), line.words(voice))
            )
    if not points and review.verdict == "done" and seat:
        yield voice.sentence(voice.say("{seat:seat} made no mistake, and did not lose its chance", seat=seat))
    elif not points and review.verdict == "done":
        yield voice.say("No move was a mistake, and no seat lost its chance.")
    if unknown := doubts(review, voice):
        yield from ("", *unknown)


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
