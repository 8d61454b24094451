"""A game's course as a picture: the chances above, and below a lane a seat for who is alive and forcing."""

from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element

from ..game.message import in_context
from ..solver.review.report import Review
from .drawing import ACCENT, FAINT, MUTED, badge, canvas, element, label, moved
from .language import ENGLISH, Voice
from .legend import Entry, seat_sign
from .phrases import mark as mark_name
from .review_words import SIGNS, headline
from .sheet import Column, sheet
from .signs import INK, seat_colour

WIDTH, LEFT, RIGHT = 640, 46, 26
CHART, LANE, AXIS = 130, 22, 20


def review_svg(review: Review, voice: Voice | None = None) -> str:
    """The graph with its key, as a file."""
    voice, panel = voice or Voice(names=review.names), Column(WIDTH)
    drawn = graph(review, voice)
    panel.add(float(drawn.attrib["height"]) + 8, *list(drawn)[1:])
    panel.tabulate(graph_key(review, voice))
    return sheet(headline(review, voice), [panel], voice)


def graph(review: Review, voice: Voice = ENGLISH) -> Element:
    """The drawing. `data-left` and `data-pitch` say where each ply's column is."""
    seats, count = review.start.rules.seats, len(review.plies) + 1
    pitch = (WIDTH - LEFT - RIGHT) / count
    top = CHART + 34 if review.opening.chances else 0
    lanes = (moved(0, top + (seat - 0.5) * LANE, *_lane(review, seat, pitch)) for seat in seats)
    bottom = top + len(seats) * LANE
    step = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200, 500, count) if n * pitch >= 28 or n == count)
    ticks = (
        label(str(n), 11, LEFT + (n + 0.5) * pitch, bottom + 10, fill=MUTED) for n in range(0, count, step)
    )
    title = voice.say("Chances, and who is alive and forcing, move by move")
    drawn = canvas(WIDTH, bottom + AXIS, title)
    if review.opening.chances:
        drawn.extend(list(_chart(review, pitch, voice)))
    drawn.extend([*lanes, *ticks])
    drawn.attrib |= {"data-left": str(LEFT), "data-pitch": f"{pitch:g}"}
    return drawn


def graph_key(review: Review, voice: Voice = ENGLISH) -> list[Entry]:
    """What the bars and signs of this graph mean."""
    states = {
        "alive": voice.say("can still win"),
        "forcing": voice.say("can force a win"),
        "dead": voice.say("cannot win"),
    }
    if review.verdict != "done" or not review.opening.is_decided:
        states["unknown"] = voice.say(in_context("graph", "unknown"))
    key = [Entry(_bar(state, -12, 24, "#b9c4cf"), words) for state, words in states.items()]
    used = {mark for ply in review.plies for mark in ply.proved_marks}
    key += [Entry(badge(sign, colour=ACCENT), mark_name(m, voice)) for m, sign in SIGNS.items() if m in used]
    return key + [
        Entry(seat_sign(seat), name) for seat in review.start.rules.seats if (name := voice.name(seat))
    ]


def _chart(review: Review, pitch: float, voice: Voice) -> Iterator[Element]:
    """Stacked areas: each seat's estimated chance, with nobody's as the blank above them."""
    count, top, right = len(review.plies) + 1, 22, WIDTH - RIGHT
    heading = voice.say("Estimated chances of winning; the blank is nobody's")
    yield element("text", text=heading, x=LEFT + 20, y=13, font_size=12, fill=MUTED)
    yield element("rect", x=LEFT, y=top, width=right - LEFT, height=CHART, fill="#fff", stroke=FAINT)
    xs = [LEFT, *(LEFT + (n + 0.5) * pitch for n in range(count)), right]
    columns = [review.prospects(n).chances for n in (0, *range(count), count - 1)]
    for seat in review.start.rules.seats:
        edges = [[top + CHART * (1 - sum(each[:upto])) for each in columns] for upto in (seat, seat - 1)]
        points = [*zip(xs, edges[0], strict=True), *reversed(list(zip(xs, edges[1], strict=True)))]
        outline = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        yield element("polygon", points=outline, fill=seat_colour(seat), stroke=INK, stroke_width=0.4)
        widest = max(
            range(1, count + 1), key=lambda n: sum(each[seat - 1] for each in columns[n - 1 : n + 2])
        )
        if columns[widest][seat - 1] * CHART >= 9:
            middle = (edges[0][widest] + edges[1][widest]) / 2
            yield label(str(seat), 10, min(max(xs[widest], LEFT + 6), right - 6), middle, font_weight=700)
    for share in (0, 50, 100):
        yield label(f"{share}%", 11, LEFT - 20, top + CHART * (1 - share / 100), fill=MUTED)


def _lane(review: Review, seat: int, pitch: float) -> Iterator[Element]:
    def bars(number: int) -> tuple[str, ...]:
        prospects = review.prospects(number)
        alive, forcing = prospects.alive[seat - 1], prospects.forcing[seat - 1]
        if forcing:
            return ("forcing",)
        if alive is None:
            return ("unknown",)
        if not alive:
            return ("dead",)
        return ("unknown", "alive") if forcing is None else ("alive",)

    yield moved(LEFT - 20, 0, seat_sign(seat), scale=0.9)
    for states, run in groupby(range(len(review.plies) + 1), bars):
        numbers = list(run)
        for state in states:
            yield _bar(state, LEFT + numbers[0] * pitch, len(numbers) * pitch, seat_colour(seat))
    for ply in review.plies:
        if ply.seat == seat and ply.proved_marks:
            yield badge(SIGNS[ply.proved_marks[-1]], LEFT + (ply.number + 0.5) * pitch, colour=ACCENT)


def _bar(state: str, x: float, width: float, colour: str) -> Element:
    """Thick for forcing, thin for alive, a hairline for neither, and a dashed frame for unknown."""
    height = {"forcing": 18, "alive": 7, "dead": 1, "unknown": 16}[state]
    paint = {
        "dead": {"fill": FAINT},
        "unknown": {"fill": "none", "stroke": MUTED, "stroke_dasharray": "3 2"},
    }.get(state, {"fill": colour, "stroke": INK, "stroke_width": "0.8"})
    return element(
        "rect", x=float(x), y=-height / 2, width=float(width), height=height, class_=state, **paint
    )
