"""An analysis in words and as a picture. An estimate is always written with "about" or a tilde."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ..game.message import N_, Message, in_context
from ..solver.review.ranking import Analysis, RankedMove
from . import drawing, legend, page, phrases
from .drawing import CELL, MUTED, element, label, moved, on_cell
from .heat import LOSS_COLOURS, UNKNOWN_COLOUR, WIN_COLOURS, win_sign
from .language import ENGLISH, Voice
from .legend import Entry, swatch
from .picture import NARROWEST
from .sheet import Column, sheet
from .signs import seat_colour, state_of_play, suit_sign
from .table import table
from .values import value_words

#: The moves after which nobody is forcing, from the first in rank to the last.
RANK_COLOURS = ("#58b878", "#84cb9a", "#abdcb9", "#cdebd5", "#e9f6ec")
DEAD_COLOUR = "#cfc8bb"
#: So many moves get a row of their own; the rest are grouped by what follows from them.
MOST_ROWS, MOST_GROUPED = 12, 60

#: Whether the mover is alive after a move: in its column, and for a group of moves.
_ALIVE = {
    True: in_context("alive", "yes"),
    False: in_context("alive", "no"),
    None: in_context("alive", "unknown"),
}
_GROUPS = {
    True: N_("Then ({value}, alive):"),
    False: N_("Then ({value}, not alive):"),
    None: N_("Then ({value}, alive unknown):"),
}
_HEADINGS = (
    in_context("ranking", "move"),
    in_context("ranking", "proved"),
    in_context("ranking", "alive"),
    in_context("ranking", "chance"),
)


def headline(analysis: Analysis, voice: Voice = ENGLISH) -> str:
    """The first move in rank, and why."""
    if not analysis.moves:
        return state_of_play(analysis.position, voice)
    top, seat = analysis.moves[0], analysis.position.turn
    why = reason(analysis, top, voice)
    return voice.say("First for {seat:seat} is {move}: {why}.", seat=seat, move=top.move, why=why)


def reason(analysis: Analysis, ranked: RankedMove, voice: Voice = ENGLISH) -> str:
    """What is proved about a move and then what is estimated, as a clause."""
    seat, parts = analysis.position.turn, [_worth(analysis, ranked)]
    if ranked.alive is False:
        parts.append(Message("{seat:seat} can no longer win", seat=seat))
    elif not (ranked.value and ranked.value.winner):
        if ranked.alive:
            parts.append(Message("{seat:seat} can still win", seat=seat))
        if ranked.chance is not None:
            parts.append(Message("its chance is estimated at {share}", share=_percent(ranked.chance)))
    return voice.statements(parts)


def chance_sign(chance: float | None) -> str:
    """~31% for an estimate. What is certain has no tilde."""
    if chance is None:
        return "?"
    return f"{chance:.0%}" if chance in (0, 1) else f"~{chance:.0%}"


def ranking_lines(analysis: Analysis, voice: Voice = ENGLISH) -> Iterator[str]:
    """The table of moves, the seats' chances and what is unknown, for a terminal."""
    if analysis.moves:
        rows = [["", *map(voice.say, _HEADINGS)]]
        for rank, ranked in enumerate(analysis.moves[:MOST_ROWS], 1):
            worth, alive = voice.tell(_worth(analysis, ranked)), voice.say(_ALIVE[ranked.alive])
            rows.append([f"{rank}.", voice.word(ranked.move), worth, alive, chance_sign(ranked.chance)])
        yield from table(rows, "><<<>")
    yield from _grouped_lines(analysis, voice)
    if not analysis.position.is_over:
        yield from _chance_lines(analysis, voice)
    yield from doubts(analysis, voice)


def _grouped_lines(analysis: Analysis, voice: Voice) -> Iterator[str]:
    """The moves that have no row, by what follows from them."""
    groups: dict[str, list[str]] = {}
    for ranked in analysis.moves[MOST_ROWS:]:
        words = voice.word(ranked.move)
        if ranked.chance not in (0, 1, None):
            words += f" {chance_sign(ranked.chance)}"
        groups.setdefault(voice.say(_GROUPS[ranked.alive], value=_worth(analysis, ranked)), []).append(words)
    for heading, moves in groups.items():
        if len(moves) > MOST_GROUPED:
            moves[MOST_GROUPED:] = [voice.say("and {count:,} more", count=len(moves) - MOST_GROUPED)]
        yield from _with_commas(heading, moves)


def _chance_lines(analysis: Analysis, voice: Voice) -> Iterator[str]:
    chances, games = analysis.prospects.chances, analysis.prospects.games
    seats = [f"{voice.seat(seat)} {chance_sign(chance)}" for seat, chance in enumerate(chances, 1)]
    yield from _with_commas(voice.say("Chances:"), seats)
    if any(0 < chance < 1 for chance in chances):
        basis = [Message("{count:# playout|# playouts}", count=analysis.playouts)]
        if games:
            basis.append(Message("{count:# game|# games} between strong seats", count=games))
        yield voice.say("A figure with ~ is an estimate, from {basis:and}. The rest is proved.", basis=basis)


def _with_commas(heading: str, items: list[str]) -> list[str]:
    return phrases.wrapped(heading, [*(f"{item}," for item in items[:-1]), items[-1]])


def doubts(analysis: Analysis, voice: Voice = ENGLISH) -> Iterator[str]:
    """What is still unknown."""
    prospects, moves, parts = analysis.prospects, analysis.moves, []
    if seats := prospects.seats(None):
        parts.append(Message("whether {seats:seats} can still win", seats=seats))
    if seats := [seat for seat, verdict in enumerate(prospects.forcing, 1) if verdict is None]:
        parts.append(Message("whether {seats:seats} can force a win", seats=seats))
    if count := sum(not ranked.is_decided for ranked in moves):
        kind = N_("part of what follows {count:,} of the {total:,} moves")
        parts.append(Message(kind, count=count, total=len(moves)))
    if not analysis.is_whole:
        parts.append(Message("the raids that are not listed"))
    if parts:
        yield voice.say("Unknown: {what}.", what=voice.statements(parts))


def ranking_svg(analysis: Analysis, voice: Voice = ENGLISH) -> str:
    """The board with each cell shaded by the rank of its best move."""
    position = analysis.position
    width, height = drawing.board_size(position.rules)
    board, key = Column(max(width, NARROWEST)), Column(max(width, NARROWEST))
    board.add(height + 12, drawing.board(position, rank_tiles(analysis, voice), voice=voice))
    board.tabulate(legend.suit_entries(position.rules, voice))
    board.tabulate(legend.board_entries(position.rules, voice))
    key.explain(_entries(analysis, voice, 6))
    key.explain(_key(analysis, voice))
    for doubt in doubts(analysis, voice):
        key.write(doubt, fill=MUTED)
    return sheet(headline(analysis, voice), [board, key], voice)


def ranking_html(analysis: Analysis, voice: Voice = ENGLISH) -> str:
    """The same as a page, with every move in its list."""
    moves = page.section(
        voice.say("Moves, best first"), "ranking", _entries(analysis, voice, page.MOST_REASONS)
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
        suit = suit_sign(rules, ranked.move.suit, voice) if ranked.move.kind == "place" else ""
        ground = drawing.square(fill=_colour(analysis, rank))
        number = element("text", text=f"{rank + 1}{suit}", x=2 - CELL / 2, y=11 - CELL / 2, font_size=10)
        title = element("title", text=voice.labelled(ranked.move, reason(analysis, ranked, voice)))
        tiles.append(
            on_cell(rules, cell, title, ground, number, moved(0, 5, *_sign(analysis, ranked, voice)))
        )
    return tiles


def _entries(analysis: Analysis, voice: Voice, most: int) -> Iterator[Entry]:
    for rank, ranked in enumerate(analysis.moves[:most]):
        sign = swatch(_colour(analysis, rank), str(rank + 1))
        yield Entry(sign, voice.labelled(ranked.move, reason(analysis, ranked, voice)))


def _worth(analysis: Analysis, ranked: RankedMove) -> Message:
    return value_words(analysis.position.rules, ranked.value, analysis.position.turn)


def _percent(chance: float) -> str:
    if chance < 0.005:
        return "<1%"
    return ">99%" if chance >= 0.995 else f"{chance:.0%}"


def _colour(analysis: Analysis, rank: int) -> str:
    value, alive = analysis.moves[rank].value, analysis.moves[rank].alive
    if value and value.winner:
        shades = WIN_COLOURS if value.winner == analysis.position.turn else LOSS_COLOURS[1:]
        return shades[min(value.turns or 0, len(shades) - 1)]
    if alive is False or value is None:
        return DEAD_COLOUR if alive is False else UNKNOWN_COLOUR
    return RANK_COLOURS[min(rank.bit_length(), len(RANK_COLOURS) - 1)]


def _sign(analysis: Analysis, ranked: RankedMove, voice: Voice) -> list[Element]:
    value = ranked.value
    if value and value.winner == analysis.position.turn:
        return [label(win_sign(value.turns, voice), 15, font_weight=700)]
    if value and value.winner:
        seat = element("rect", x=0, y=-9, width=18, height=18, rx=3, fill=seat_colour(value.winner))
        return [label("→", 13, -9), seat, label(str(value.winner), 13, 9, font_weight=700)]
    if ranked.alive is False:
        return [label("×?" if value is None else "×", 16)]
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
        yield Entry(swatch(DEAD_COLOUR, "×"), voice.say("the mover can no longer win"))
    for seat in sorted(seat for seat in winners if seat and seat != mover):
        words = voice.say("hands {seat:seat} a forced win", seat=seat)
        yield Entry(swatch(LOSS_COLOURS[2], f"→{seat}"), words)
    if any(ranked.value is None for ranked in moves):
        yield Entry(swatch(UNKNOWN_COLOUR, "?"), voice.say("the exact value is unknown"))
