"""A review as one page that needs no network: the board at any ply, the graph, and the turning points."""

import json
from xml.etree.ElementTree import Element

from ..solver.review.report import Review
from . import drawing, page
from .drawing import element
from .language import Voice
from .picture import svg
from .review_graph import graph, graph_key
from .review_words import doubts, headings, headline
from .shell import resource
from .turning_points import SideLine, TurningPoint, turning_points

#: Each line is a drawing of its own, so past so many turning points they are only listed.
MOST_DRAWN = 40


def review_html(review: Review, voice: Voice | None = None, seat: int | None = None) -> str:
    """The page. With a seat, it tells that seat's story."""
    voice = voice or Voice(names=review.names)
    points, items = turning_points(review, voice, seat), []
    for i, (heading, point) in enumerate(zip(headings(points, voice), points, strict=True)):
        if heading:
            items.append(element("h3", text=heading))
        items.append(_item(review, point, voice, is_drawn=i < MOST_DRAWN))
    notes = doubts(review, voice)
    if review.fault:
        notes.insert(0, voice.say("The record stops here: {fault}.", fault=review.fault))
    beside = element(
        "section",
        element("h2", text=voice.say("Turning points")),
        *(element("p", text=note, class_="doubt") for note in notes),
        *(items or [element("p", text=voice.say("None was found."))]),
        id="points",
    )
    states = json.dumps([_state(review, number, voice) for number in range(len(review.plies) + 1)])
    under = element(
        "div",
        element("p", id="prospects", data_states=states),
        element("div", graph(review, voice), id="graph"),
        page.section("", "key", graph_key(review, voice)),
    )
    extension = page.Extension(under, beside, resource("review.css"), resource("review.js"))
    moves = [ply.move for ply in review.plies]
    caption = headline(review, voice, seat)
    return page.html(review.start, variation=moves, caption=caption, voice=voice, extension=extension)


def _state(review: Review, number: int, voice: Voice) -> str:
    prospects, parts = review.prospects(number), []
    if seat := prospects.forcing_seat:
        parts.append(voice.say("Forcing: {seat:seat}.", seat=seat))
    elif None in prospects.forcing:
        parts.append(voice.say("Forcing: unknown."))
    if alive := prospects.seats():
        parts.append(voice.say("Alive: {seats:seats}.", seats=alive))
    elif None not in prospects.alive:
        parts.append(voice.say("Alive: nobody."))
    if undecided := prospects.seats(None):
        parts.append(voice.say("Not known to be alive: {seats:seats}.", seats=undecided))
    return voice.paragraph(*parts)


def _item(review: Review, point: TurningPoint, voice: Voice, *, is_drawn: bool) -> Element:
    cells = point.advice.cells if point.advice else ()
    rings = (drawing.on_cell(review.start.rules, cell, drawing.ring()) for cell in cells)
    return element(
        "article",
        element("button", text=point.title, type="button"),
        *(element("p", text=sentence) for sentence in point.sentences),
        *(_line(line, voice, is_drawn) for line in point.lines),
        *([_facts(point, voice)] if point.facts else []),
        element("svg", element("g", *rings), class_="better", hidden=""),
        data_ply=point.number,
    )


def _facts(point: TurningPoint, voice: Voice) -> Element:
    facts = (element("p", text=fact) for fact in point.facts)
    return element("details", element("summary", text=voice.say("All the reasons")), *facts)


def _line(line: SideLine, voice: Voice, is_drawn: bool) -> Element:
    words = voice.labelled(line.label, " ".join(line.words(voice)))
    if not is_drawn:
        return element("p", text=words)
    picture = drawing.inline(svg(line.position, variation=line.moves, voice=voice))
    return element("details", element("summary", text=words), picture)
