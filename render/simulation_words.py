"""A simulation's statistics, for a person."""

from collections.abc import Iterable, Iterator

from ..game.chinese import Choice
from ..game.message import N_, in_context
from ..solver.players.shares import interval
from ..solver.players.simulation import Series
from ..solver.players.strengths import Seat
from .language import ENGLISH, Voice
from .table import table

_HEADINGS = (
    in_context("heading", "seat"),
    in_context("heading", "wins"),
    in_context("heading", "share"),
    N_("95% interval"),
)
_EVENTS = {
    "eliminations": N_("eliminations"),
    "revivals": N_("revivals"),
    "take-backs": N_("take-backs"),
    "raids": N_("raids"),
}


def strength_words(seats: Iterable[Seat], voice: Voice) -> str:
    """Each strength and bot that is among these, once. A bot's name is never translated."""
    names = {str(seat): Choice(seat) if isinstance(seat, str) else seat.name for seat in seats}
    return voice.listed(names.values())


def sentence(series: Series, voice: Voice = ENGLISH) -> str:
    """The result in short."""
    games, nobody = series.statistics.games, series.statistics.nobody
    if unfinished := series.statistics.endings["unfinished"]:
        kind = N_(
            "Of {games:# game|# games} between {kinds} seats, a seat won {won:,} and nobody won {nobody:,}"
            " ({unfinished:,} unfinished)."
        )
    else:
        kind = N_(
            "Of {games:# game|# games} between {kinds} seats, a seat won {won:,} and nobody won {nobody:,}."
        )
    kinds = strength_words(series.simulation.strengths, voice)
    result = voice.say(
        kind, games=games, kinds=kinds, won=games - nobody, nobody=nobody, unfinished=unfinished
    )
    if games < series.asked:
        return voice.say(
            "Stopped short of {asked:# game|# games}. {result}", asked=series.asked, result=result
        )
    return result


def lines(series: Series, voice: Voice = ENGLISH) -> list[str]:
    """A table with a row for each seat, then the lengths and endings."""
    statistics = series.statistics
    if not (games := statistics.games):
        return []

    def share(count: int) -> list[str]:
        low, high = interval(count, games)
        return [
            f"{count:,}",
            f"{count / games:.1%}",
            voice.say("{low:.1%} to {high:.1%}", low=low, high=high),
        ]

    events = statistics.events()
    rows = [[*map(voice.say, _HEADINGS), *(voice.say(_EVENTS[name]) for name in events)]]
    for seat in series.simulation.start.rules.seats:
        name = voice.name(seat) or str(seat)
        rows.append([name, *share(statistics.wins[seat]), *(f"{n[seat]:,}" for n in events.values())])
    rows.append([voice.say(in_context("winner", "nobody")), *share(statistics.nobody), *[""] * len(events)])
    return ["", *table(rows, ">" * len(rows[0])), "", *_remarks(series, voice)]


def _remarks(series: Series, voice: Voice) -> Iterator[str]:
    statistics = series.statistics
    yield voice.say(
        "Plies in a game: {min:,} to {max:,}, median {median:,}, mean {mean:,}.", **series.lengths()
    )
    if repeated := statistics.endings["repeated"]:
        yield voice.say("{count:# game|# games} ended at the third occurrence of a position.", count=repeated)
    if unfinished := statistics.endings["unfinished"]:
        yield voice.say(
            "{count:# game|# games} stopped at --max-plies {most}.",
            count=unfinished,
            most=series.simulation.max_plies,
        )
    if raids := statistics.raids.total():
        yield voice.say(
            "Of {raids:# raid|# raids}, {leading:,} came from a seat with the smallest hand.",
            raids=raids,
            leading=statistics.leading_raids.total(),
        )
