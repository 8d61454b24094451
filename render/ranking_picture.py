"""An analysis as a picture, and as a page."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ..solver.review.ranking import Analysis, RankedMove
from . import drawing, legend, page
from .drawing import CELL, MUTED, element, label, moved, on_cell
from .heat import LOSS_COLOURS, WIN_COLOURS, win_sign
from .language import ENGLISH, Voice
from .legend import Entry, swatch
from .picture import NARROWEST
from .ranking import chance_sign, doubts, headline, reason, what_it_does
from .sheet import Column, sheet
from .signs import seat_colour

#: The moves after which nobody is known to be forcing, from the first in rank to the last.
RANK_COLOURS = ("#58b878", "#84cb9a", "#abdcb9", "#cdebd5", "#e9f6ec")
#: The same for those after which the mover cannot win. Their cells look open, and unlike the blue of a win.
HOPELESS_COLOURS = ("#b79fe3", "#c6b3ea", "#d4c6f0", "#e0d6f4", "#eae3f8")


def ranking_svg(analysis: Analysis, voice: Voice = ENGLISH, *, why: bool = False) -> str:
    """The board with each cell shaded by the rank of its best move."""
    position = analysis.position
    width, height = drawing.board_size(position.rules)
    board, key = Column(max(width, NARROWEST)), Column(max(width, NARROWEST))
    board.add(height + 12, drawing.board(position, rank_tiles(analysis, voice), voice=voice))
    board.tabulate(legend.suit_entries(position.rules, voice))
    board.tabulate(legend.board_entries(position.rules, voice))
    key.explain(_entries(analysis, voice, 3 if why else 6, why))
    key.explain(_key(analysis, voice))
    for doubt in doubts(analysis, voice):
        key.write(doubt, fill=MUTED)
    return sheet(headline(analysis, voice), [board, key], voice)


def ranking_html(analysis: Analysis, voice: Voice = ENGLISH) -> str:
    """The same as a page, with every move in its list and what each does."""
    moves = page.section(
        voice.say("Moves, best first"), "ranking", _entries(analysis, voice, page.MOST_REASONS, why=True)
    )
    notes = (element("p", text=doubt) for doubt in doubts(analysis, voice))
    key = element("div", page.section("", "key", _key(analysis, voice)), *notes)
    extension = page.Extension(key, moves, tiles=rank_tiles(analysis, voice))
    return page.html(analysis.position, caption=headline(analysis, voice), voice=voice, extension=extension)


def rank_tiles(analysis: Analysis, voice: Voice = ENGLISH) -> list[Element]:
    """A tile on each cell that a move names: its best rank, and the winner or else the mover's chance."""
    rules, best = analysis.position.rules, dict[int, int]()
    for rank, ranked in enumerate(analysis.moves):
        for cell in ranked.move.cells:
            best.setdefault(cell, rank)
    tiles = []
    for cell, rank in best.items():
        ranked = analysis.moves[rank]
        ground = drawing.square(fill=_colour(analysis, rank))
        number = element("text", text=f"#{rank + 1}", x=2 - CELL / 2, y=11 - CELL / 2, font_size=10)
        title = element("title", text=voice.labelled(ranked.move, reason(analysis, ranked, voice)))
        tiles.append(
            on_cell(rules, cell, title, ground, number, moved(0, 5, *_sign(analysis, ranked, voice)))
        )
    return tiles


def _entries(analysis: Analysis, voice: Voice, most: int, why: bool) -> Iterator[Entry]:
    for rank, ranked in enumerate(analysis.moves[:most]):
        sign = swatch(_colour(analysis, rank), str(rank + 1))
        words = voice.labelled(ranked.move, reason(analysis, ranked, voice))
        if why:
            words = voice.paragraph(
                voice.say("{clause}.", clause=words), *what_it_does(analysis, ranked, voice)
            )
        yield Entry(sign, words)


def _colour(analysis: Analysis, rank: int) -> str:
    value, alive = analysis.moves[rank].value, analysis.moves[rank].alive
    if value and value.winner:
        shades = WIN_COLOURS if value.winner == analysis.position.turn else LOSS_COLOURS[1:]
        return shades[min(value.turns or 0, len(shades) - 1)]
    shades = HOPELESS_COLOURS if alive is False else RANK_COLOURS
    return shades[min(rank.bit_length(), len(shades) - 1)]


def _sign(analysis: Analysis, ranked: RankedMove, voice: Voice) -> list[Element]:
    value = ranked.value
    if value and value.winner == analysis.position.turn:
        return [label(win_sign(value.turns, voice), 15, font_weight=700)]
    if value and value.winner:
        seat = element("rect", x=0, y=-9, width=18, height=18, rx=3, fill=seat_colour(value.winner))
        return [label("→", 13, -9), seat, label(str(value.winner), 13, 9, font_weight=700)]
    if ranked.alive is False:
        dot = element("circle", r=4, fill=MUTED)
        return [dot, label("?", 11, 10)] if value is None else [dot]
    doubt = "?" if value is None and ranked.chance is not None else ""
    return [label(chance_sign(ranked.chance) + doubt, 11, font_style="italic")]


def _key(analysis: Analysis, voice: Voice) -> Iterator[Entry]:
    mover, moves = analysis.position.turn, analysis.moves
    winners = {ranked.value.winner for ranked in moves if ranked.value}
    if mover in winners:
        yield Entry(swatch(WIN_COLOURS[1], win_sign("n", voice)), voice.say("a forced win in n more turns"))
    if any(0 < (ranked.chance or 0) < 1 for ranked in moves):
        words = voice.say("the mover's chance, an estimate; the darker, the higher in rank")
        yield Entry(swatch(RANK_COLOURS[1], "~%"), words)
    if any(ranked.alive is False and not (ranked.value and ranked.value.winner) for ranked in moves):
        words = voice.say("open, but the mover can no longer win; the darker, the higher in rank")
        yield Entry(swatch(HOPELESS_COLOURS[1], "•"), words)
    for seat in sorted(seat for seat in winners if seat and seat != mover):
        words = voice.say("hands {seat:seat} a forced win", seat=seat)
        yield Entry(swatch(LOSS_COLOURS[2], f"→{seat}"), words)
    if any(ranked.value is None for ranked in moves):
        yield Entry(swatch(RANK_COLOURS[-1], "?"), voice.say("the exact value is unknown"))
