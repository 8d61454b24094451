"""An analysis in words. An estimate is always written with "about" or a tilde."""

from collections.abc import Iterator, Sequence

from ..game.message import N_, Message, in_context
from ..solver.review.ranking import Analysis, RankedMove
from . import phrases
from .language import ENGLISH, Voice
from .signs import state_of_play
from .table import table
from .values import value_words

#: So many moves get a row of their own; the rest are grouped by what follows from them.
MOST_ROWS, MOST_GROUPED = 12, 60

#: Whether the mover is alive after a move: in its column, and for a group of moves.
_ALIVE = {
    True: in_context("alive", "yes"),
    False: in_context("alive", "no"),
    None: in_context("alive", "unknown"),
}
_GROUPS = {
    True: N_("Next in rank ({value}, alive):"),
    False: N_("Next in rank ({value}, not alive):"),
    None: N_("Next in rank ({value}, alive unknown):"),
}
_PROVED, _LIVES, _CHANCE = (
    in_context("ranking", "proved"),
    in_context("ranking", "alive"),
    in_context("ranking", "chance"),
)
_LINES, _ROOM, _THREATS, _BEGUN = (
    in_context("ranking", "lines"),
    in_context("ranking", "room"),
    in_context("ranking", "threats"),
    in_context("ranking", "their lines"),
)
#: What the columns of counts mean.
_COUNTS = {
    _LINES: N_("the lines that its own pieces leave it"),
    _THREATS: N_("the rivals that threaten to win"),
    _BEGUN: N_("the open lines that rivals who can win have begun"),
    _ROOM: N_("its open cells"),
}


def headline(analysis: Analysis, voice: Voice = ENGLISH) -> str:
    """The first move in rank, and why."""
    if not analysis.moves:
        return state_of_play(analysis.position, voice)
    top, seat = analysis.moves[0], analysis.position.turn
    if analysis.is_hopeless and len(analysis.moves) > 1:
        kind = N_(
            "{seat:seat} can no longer win, so its moves rank by stopping the others and staying in: "
            "first is {move}, after which {value}"
        )
        return voice.sentence(voice.say(kind, seat=seat, move=top.move, value=_worth(analysis, top)))
    why = reason(analysis, top, voice)
    return voice.say("First for {seat:seat} is {move}: {why}.", seat=seat, move=top.move, why=why)


def what_it_does(analysis: Analysis, ranked: RankedMove, voice: Voice = ENGLISH) -> list[str]:
    """A move's lines, threats, blocks and room, as sentences."""
    return [voice.sentence(voice.tell(effect)) for effect in analysis.why(ranked.move)]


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


def ranking_lines(analysis: Analysis, voice: Voice = ENGLISH, *, why: bool = False) -> Iterator[str]:
    """The table of moves, the seats' chances and what is unknown, for a terminal."""
    if analysis.moves:
        yield from _table_lines(analysis, voice, why)
    yield from _grouped_lines(analysis, voice)
    if not analysis.position.is_over:
        yield from _chance_lines(analysis, voice)
    yield from doubts(analysis, voice)


def _table_lines(analysis: Analysis, voice: Voice, why: bool) -> Iterator[str]:
    """What is true of every row is said once, below them."""
    shown = analysis.moves[:MOST_ROWS]
    columns, shared = _columns(analysis, shown, voice), []
    if len(shown) > 1 and len(set(columns[_PROVED])) == 1:
        shared.append(columns.pop(_PROVED)[0])
    if len(shown) > 1 and all(ranked.alive for ranked in shown):
        shared.append(voice.say("{seat:seat} can still win", seat=analysis.position.turn))
        del columns[_LIVES]
    rows = [["", voice.say(in_context("ranking", "move")), *map(voice.say, columns)]]
    for row, ranked in enumerate(shown):
        rows.append([f"{row + 1}.", voice.word(ranked.move), *(cells[row] for cells in columns.values())])
    heading, *lines = table(
        rows, "><" + "".join("<" if name in (_PROVED, _LIVES) else ">" for name in columns)
    )
    yield heading
    for line, ranked in zip(lines, shown, strict=True):
        yield line
        for sentence in what_it_does(analysis, ranked, voice) if why else ():
            yield from phrases.flowed(["    ", *sentence.split(" ")], indent="       ")
    if shared:
        yield voice.say("After each of these, {what}.", what=voice.statements(shared))
    counts = (
        voice.labelled(voice.say(name), voice.say(_COUNTS[name])) for name in columns if name in _COUNTS
    )
    yield from phrases.flowed(voice.sentence(voice.statements(counts)).split(" "))


def _columns(analysis: Analysis, shown: Sequence[RankedMove], voice: Voice) -> dict[str, list[str]]:
    """The cells of each column, by its heading. A hopeless seat gets the counts that rank its moves."""
    outlooks = [analysis.outlook(ranked.move) for ranked in shown]
    columns = {_PROVED: [voice.tell(_worth(analysis, ranked)) for ranked in shown]}
    if analysis.is_hopeless:
        columns[_THREATS] = [str(each.rival_threats) for each in outlooks]
    else:
        columns[_LIVES] = [voice.say(_ALIVE[ranked.alive]) for ranked in shown]
        columns[_CHANCE] = [chance_sign(ranked.chance) for ranked in shown]
    if analysis.position.rules.lines and analysis.is_hopeless:
        columns[_BEGUN] = [str(each.rival_lines) for each in outlooks]
    elif analysis.position.rules.lines:
        columns[_LINES] = [str(each.lines) for each in outlooks]
    return columns | {_ROOM: ["-" if each.room is None else str(each.room) for each in outlooks]}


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


def _worth(analysis: Analysis, ranked: RankedMove) -> Message:
    return value_words(analysis.position.rules, ranked.value, analysis.position.turn)


def _percent(chance: float) -> str:
    if chance < 0.005:
        return "<1%"
    return ">99%" if chance >= 0.995 else f"{chance:.0%}"
