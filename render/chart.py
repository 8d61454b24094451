"""A simulation's statistics as an SVG chart: who won, how long the games were, and what befell the seats."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from ..game.message import N_
from ..game.rules import Rules
from ..solver.players.counts import Statistics
from ..solver.players.shares import interval
from .drawing import FAINT, MUTED, element, label, moved
from .language import ENGLISH, Voice
from .sheet import Column, sheet
from .signs import INK, seat_colour

PANEL_WIDTH, PLOT_HEIGHT, AXIS = 420, 150, 48
BINS = 24
EVENT_TITLES = {
    "eliminations": N_("Eliminations per game, by seat"),
    "revivals": N_("Revivals per game, by seat"),
    "take-backs": N_("Take-backs per game, by seat"),
    "raids": N_("Raids per game, by seat"),
}


class Bar(NamedTuple):
    """One bar, with the words below it and, if it is a sample's share, its confidence interval."""

    name: str
    value: float
    colour: str
    spread: tuple[float, float] | None = None


def chart(rules: Rules, statistics: Statistics, caption: str, voice: Voice = ENGLISH) -> str:
    """The chart of at least one game."""
    games = statistics.games
    wins = []
    for seat in rules.seats:
        won = statistics.wins[seat]
        wins.append(Bar(str(seat), won / games, seat_colour(seat), interval(won, games)))
    plots = [
        (N_("Wins by seat, with 95% intervals"), _plot(wins, "share")),
        (N_("Games by length in plies"), _plot(_length_bars(statistics.lengths), "games")),
    ]
    for name, counts in statistics.events().items():
        bars = [Bar(str(seat), counts[seat] / games, seat_colour(seat)) for seat in rules.seats]
        plots.append((EVENT_TITLES[name], _plot(bars, "mean")))
    panels = [Column(PANEL_WIDTH), Column(PANEL_WIDTH)]
    for index, (title, plot) in enumerate(plots):
        panels[index % 2].write(voice.say(title), font_weight=600)
        panels[index % 2].add(PLOT_HEIGHT + 48, moved(AXIS, 14, *plot))
    return sheet(caption, panels, voice)


def _length_bars(lengths: Counter[int]) -> list[Bar]:
    step = max(1, int(_round_step((max(lengths) - min(lengths) + 1) / BINS)))
    bins: Counter[int] = Counter()
    for plies, games in lengths.items():
        bins[plies // step] += games
    shown = range(min(bins), max(bins) + 1)
    named = shown[:: math.ceil(len(shown) / 7)]
    return [Bar(f"{n * step:,}" if n in named else "", bins[n], "#b9c4cf") for n in shown]


def _round_step(least: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def _plot(bars: Sequence[Bar], unit: Literal["share", "games", "mean"]) -> list[Element]:
    width = PANEL_WIDTH - AXIS
    highest = max(bar.spread[1] if bar.spread else bar.value for bar in bars)
    step = max(_round_step(highest / 5), 1 if unit == "games" else 0)
    ticks = math.ceil(highest / step)

    def height(value: float) -> float:
        return PLOT_HEIGHT * (1 - value / (ticks * step))

    parts = []
    for value in (tick * step for tick in range(ticks + 1)):
        words = f"{100 * value:g}%" if unit == "share" else f"{value:,g}"
        parts.append(element("path", d=f"M0 {height(value):.1f}h{width}", stroke=FAINT))
        parts.append(
            element(
                "text", text=words, x=-6, y=height(value) + 4, font_size=11, text_anchor="end", fill=MUTED
            )
        )
    slot = width / len(bars)
    thick = min(slot * 0.72, 48)
    for index, bar in enumerate(bars):
        top = height(bar.value)
        drawn = [
            element(
                "rect",
                x=-thick / 2,
                y=top,
                width=thick,
                height=PLOT_HEIGHT - top,
                fill=bar.colour,
                stroke=INK,
            ),
            label(bar.name, 12, 0, PLOT_HEIGHT + 13),
        ]
        if bar.spread:
            low, high = (f"{height(end):.1f}" for end in bar.spread)
            drawn.append(
                element("path", d=f"M-5 {low}h10M0 {low}V{high}M-5 {high}h10", stroke=INK, stroke_width=1.5)
            )
        parts.append(moved((index + 0.5) * slot, 0, *drawn))
    return parts
