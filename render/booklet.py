"""Puzzles as one page: to solve on screen, and to print with the rules and the solutions."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ..game.moves import Move
from ..game.position import Piece
from ..game.words import runs
from ..solver.puzzles.play_tree import Turn
from ..solver.puzzles.puzzle import Puzzle
from . import drawing, legend, phrases
from .booklet_data import Script, piece_id
from .brief import rules_in_brief
from .drawing import element
from .language import Voice
from .puzzle_words import point, term, try_words
from .shell import resource, standalone
from .signs import seat_colour, standing, state_of_play

#: The tries that a solution shows.
MOST_TRIES = 3
#: A board with more rows is printed larger.
LARGE = 9


class Exhibit(NamedTuple):
    """A puzzle with all that its page needs."""

    puzzle: Puzzle
    main_line: tuple[Move, ...]
    #: Empty if it cannot be played on screen.
    turns: tuple[Turn, ...]
    #: The setter's own words: its id and its note.
    label: str
    note: str
    #: With the names of its seats.
    voice: Voice


def booklet_page(exhibits: Sequence[Exhibit], title: str, voice: Voice) -> str:
    """The whole page."""
    title, script = title or voice.say("Huandoku puzzles"), Script()
    numbered = list(enumerate(exhibits, 1))
    for exhibit in exhibits:
        script.add(exhibit.puzzle, exhibit.turns, exhibit.voice)
    solutions = (_solution(*pair) for pair in numbered)
    body = [
        _patterns(exhibits, voice),
        element("h1", text=title),
        element("header", *_preface(voice)),
        _folded("rules", voice.say("The rules in brief"), _rules(exhibits, voice)),
        element("main", *(_card(*pair) for pair in numbered)),
        _folded("solutions", voice.say("Solutions"), solutions),
    ]
    return standalone(title, body, voice, resource("booklet.css"), resource("booklet.js"), script.data())


def _folded(name: str, heading: str, parts: Iterable[Element]) -> Element:
    """A section that the screen shows on request. Unlike a closed <details>, it is always printed."""
    return element(
        "section",
        element("input", type="checkbox", id=f"open-{name}"),
        element("h2", element("label", text=heading, for_=f"open-{name}")),
        element("div", *parts),
        id=name,
    )


def _patterns(exhibits: Sequence[Exhibit], voice: Voice) -> Element:
    """One of each piece and mark, for the script to use."""
    marks = {"strike": drawing.strike(), "ring": drawing.ring()}
    for rules in dict.fromkeys(exhibit.puzzle.position.rules for exhibit in exhibits):
        pieces = (Piece(seat, suit) for seat in rules.seats for suit in rules.kinds)
        marks |= {piece_id(rules, piece, voice): drawing.token(rules, piece, voice) for piece in pieces}
    defs = element("defs", *(element("g", mark, id=name) for name, mark in marks.items()))
    return element("svg", defs, id="patterns", aria_hidden="true")


def _preface(voice: Voice) -> Iterator[Element]:
    reading = voice.say(
        "Each puzzle has one first move that works: its key. The turns counted are those of the seat"
        " in the task, forced ones too. Where several seats act together, you move for all of them. r4c5"
        " is row 4, column 5. A piece shows its seat, and is crossed if that seat has dropped out."
        " In a solution, [2] marks a move of seat 2."
    )
    playing = voice.say(
        "Click a marked cell to move, and the defence answers. The arrow keys and Enter work too."
    )
    yield element("p", text=reading)
    yield element("p", text=playing, class_="on-screen")


def _rules(exhibits: Sequence[Exhibit], voice: Voice) -> Iterator[Element]:
    """Each game's rules. Rule sets that differ only in their table share a list."""
    games: dict[tuple[str, ...], dict[str, list[int]]] = {}
    for number, exhibit in enumerate(exhibits, 1):
        rules = exhibit.puzzle.position.rules
        table, *rest = rules_in_brief(rules, voice)
        signs = [(voice.suit_sign(suit), voice.suit(suit)) for suit in rules.suits]
        if short := [f"{sign} = {name}" for sign, name in signs if sign != name]:
            rest.append(voice.say("On a piece, {signs:and}.", signs=short))
        games.setdefault(tuple(rest), {}).setdefault(table, []).append(number)
    for shared, tables in games.items():
        yield element("h3", text=_numbers(sorted(n for numbers in tables.values() for n in numbers), voice))
        prefixed = (voice.labelled(_numbers(ns, voice), table) for table, ns in tables.items())
        items = (*(prefixed if len(tables) > 1 else tables), *shared)
        yield element("ul", *(element("li", text=text) for text in items))


def _numbers(numbers: Sequence[int], voice: Voice) -> str:
    """Puzzle 3; Puzzles 1–4 and 7."""
    spans = voice.listed(runs(numbers, "–"), len(numbers))
    return voice.say("{count:Puzzle|Puzzles} {numbers}", count=len(numbers), numbers=spans)


def _card(number: int, exhibit: Exhibit) -> Element:
    puzzle, voice = exhibit.puzzle, exhibit.voice
    position, name = puzzle.position, _numbers([number], voice)
    task = voice.sentence(phrases.stipulation(position, puzzle.question, voice))
    pieces = element("g", *drawing.tokens(position, voice), class_="start")
    board = drawing.canvas(*drawing.board_size(position.rules), name, drawing.grid(position.rules), pieces)
    seats = [
        element(
            "li",
            element("b", text=str(seat), style=f"background:{seat_colour(seat)}"),
            element("span", text=standing(position, seat, voice)),
        )
        for seat in position.rules.seats
    ]
    remarks = voice.clauses(filter(None, [exhibit.label, term(puzzle.difficulty, voice)]))
    card = element(
        "article",
        element("h2", element("span", text=name), element("small", text=remarks)),
        element("p", text=voice.paragraph(state_of_play(position, voice), task), class_="task"),
        id=f"puzzle-{number}",
        class_="large" if position.rules.rows > LARGE else "",
    )
    if exhibit.note:
        card.append(element("p", text=exhibit.note, class_="note"))
    card.append(element("div", board, class_="board"))
    card.append(element("ul", *seats, class_="seats start"))
    if entries := list(legend.board_entries(position.rules, voice)):
        items = (element("li", legend.icon(sign), element("span", text=words)) for sign, words in entries)
        card.append(element("ul", *items, class_="signs"))
    if not exhibit.turns:
        unplayable = voice.say("This one has too many moves to be played on screen.")
        card.append(element("p", text=unplayable, class_="on-screen"))
    return card


def _solution(number: int, exhibit: Exhibit) -> Element:
    puzzle, voice = exhibit.puzzle, exhibit.voice
    plies = puzzle.position.plies(exhibit.main_line)
    lines = [" ".join(f"[{at.turn}]\N{NO-BREAK SPACE}{voice.word(move)}" for at, move in plies)]
    if puzzle.point:
        lines.insert(0, point(puzzle.point, voice))
    if themes := [term(theme, voice) for theme in puzzle.themes]:
        lines.append(voice.say("Theme: {themes:and}.", themes=themes))
    branches = exhibit.turns[0].branches if exhibit.turns else ()
    tries = [branch.failure for branch in branches if branch.failure and branch.failure.refutation]
    for found in sorted(tries, key=lambda found: not found.only)[:MOST_TRIES]:
        lines.append(try_words(found, voice))
    heading = voice.labelled(_numbers([number], voice), f"{voice.word(puzzle.key)}!")
    return element("div", element("h3", text=heading), *(element("p", text=line) for line in lines))
