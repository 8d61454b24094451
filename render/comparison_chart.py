"""Rule sets side by side, drawn: each share as a dot on its interval, and a page with the whole report."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from ..game.message import N_
from ..solver.players.comparison import Comparison
from ..solver.players.shares import Share
from .chart import chart
from .comparison_table import NOTABLE, grid, percent, score_text, title, wording
from .drawing import AIM, FAINT, FONT, MUTED, PAPER, SHADES, element, inline, label, moved
from .language import ENGLISH, Voice
from .sheet import Column, sheet
from .shell import standalone
from .signs import INK
from .simulation_words import sentence

NAMES, AXIS, GAP, ROW = 230, 140, 44, 42
#: The page has a chart of each seat's wins for at most so many rule sets.
MOST_CHARTS = 40

STYLE = f"""
body {{ max-width: 66rem; margin: auto; padding: 1rem; font: 16px/1.4 {FONT}; }}
body {{ color: {INK}; background: {PAPER}; }}
h1 {{ font-size: 1.3rem; overflow-wrap: anywhere; }}
h2 {{ font-size: 1.05rem; margin-top: 2rem; }}
.wide {{ overflow-x: auto; margin: 1rem 0; }}
.wide svg {{ width: 100%; min-width: 44rem; height: auto; }}
table {{ border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; width: 100%; }}
th, td {{ padding: .35rem .6rem; text-align: left; white-space: nowrap; border-bottom: 1px solid {FAINT}; }}
td[colspan] {{ white-space: normal; color: {MUTED}; }}
p {{ margin: .2rem 0; font-size: .85rem; color: {MUTED}; }}
summary {{ cursor: pointer; padding: .3rem 0; overflow-wrap: anywhere; }}
"""


def comparison_svg(rows: Sequence[Comparison], voice: Voice = ENGLISH, said: Sequence[str] = ()) -> str:
    """The chart as a file, with its headline and notes."""
    column, (headline, *notes) = _plot(rows, voice), wording(rows, voice, said)
    for note in notes:
        column.write(note, 12, fill=MUTED)
    return sheet(headline, [column], voice)


def comparison_page(rows: Sequence[Comparison], voice: Voice = ENGLISH, said: Sequence[str] = ()) -> str:
    """One HTML file without scripts: the table, the chart, and each rule set's own charts."""
    headline, *notes = wording(rows, voice, said)
    names, (headings, *body) = grid(rows, voice)
    table = element(
        "table",
        element("thead", element("tr", *(element("th", text=words, scope="col") for words in headings))),
        element("tbody", *(_table_row(cells, names, len(headings)) for cells in body)),
    )
    details = [
        element(
            "details",
            element("summary", text=title(row, voice)),
            _inline(
                chart(
                    row.series.simulation.start.rules,
                    row.series.statistics,
                    sentence(row.series, voice),
                    voice,
                )
            ),
        )
        for row in rows[:MOST_CHARTS]
        if row.series and row.games
    ]
    parts = [
        element("h1", text=headline),
        element("div", table, class_="wide"),
        *(element("p", text=note) for note in notes),
        _inline(sheet(voice.say("The shares, with their 95% intervals"), [_plot(rows, voice)], voice)),
    ]
    if details:
        parts += [element("h2", text=voice.say("Each rule set by seat")), *details]
    return standalone(voice.say("Rule sets compared"), parts, voice, STYLE)


def _table_row(cells: list[str], names: int, columns: int) -> Element:
    span = {"colspan": columns - names} if len(cells) < columns else {}
    return element(
        "tr",
        *(element("th", text=words, scope="row") for words in cells[:names]),
        *(element("td", text=words, **span) for words in cells[names:]),
    )


def _inline(svg: str) -> Element:
    return element("div", inline(svg), class_="wide")


def _plot(rows: Sequence[Comparison], voice: Voice) -> Column:
    axes = _axes(rows, voice)
    width = NAMES + len(axes) * (AXIS + GAP)
    plot = Column(width)
    lefts = [NAMES + GAP / 2 + index * (AXIS + GAP) for index in range(len(axes))]
    for left, words in zip(lefts, axes, strict=True):
        ticks = (label(f"{tick}%", 11, AXIS * tick / 100, 30, fill=MUTED) for tick in (0, 50, 100))
        plot.add(0, moved(left, 0, label(voice.say(words), 13, AXIS / 2, 10, font_weight=600), *ticks))
    plot.add(42)
    for index, row in enumerate(rows):
        name, marks = Column(NAMES - 12), Column(width - NAMES - GAP)
        name.write(title(row, voice)[:200])
        if row.score:
            name.write(f"{voice.say('score')} {score_text(row)}", 12, fill=MUTED)
        if not row.games:
            cause = row.fault or voice.say("none was finished in time")
            marks.write(voice.say("No game: {cause}", cause=cause), 12, fill=MUTED)
        height = max(ROW, name.height + 8, marks.height + 8)
        band = element("rect", width=width, height=height, rx=4, fill=SHADES[1] if index % 2 else SHADES[0])
        parts = [moved(8, (height - name.height) / 2, *name.parts)]
        parts.append(moved(lefts[0], (height - marks.height) / 2, *marks.parts))
        if row.games:
            parts += [
                moved(left, height / 2 + 8, *mark(row))
                for left, mark in zip(lefts, axes.values(), strict=True)
            ]
        plot.add(height, band, *parts)
    plot.add(8)
    key = voice.say(
        "A hollow dot is not a finding: a gap or a strong seat's lead within the noise, or a lower bound."
    )
    plot.write(key, 12, fill=MUTED)
    return plot


def _axes(rows: Sequence[Comparison], voice: Voice) -> dict[str, Callable[[Comparison], list[Element]]]:
    """What draws a row's share on each axis, by the axis's title."""
    axes: dict[str, Callable[[Comparison], list[Element]]] = {
        N_("Someone wins"): lambda row: _mark(row.decisive, voice, is_firm=True),
        N_("Gap between seats"): lambda row: (
            _mark(row.imbalance, voice, is_firm=row.is_uneven) if len(row.wins) > 1 else []
        ),
        N_("Idle turns"): lambda row: _mark(row.idle, voice, is_firm=row.idle_undecided < NOTABLE),
        N_("A strong seat wins"): lambda row: _mark(row.skill, voice, is_firm=bool(row.thought_pays)),
    }
    if any(row.score for row in rows):
        axes[N_("Twice the playouts")] = lambda row: _mark(row.doubled_wins(), voice, is_firm=True)
    if any(row.opener for row in rows):
        axes[N_("The opener wins")] = lambda row: _mark(row.opener_wins, voice, is_firm=True)
    return axes


def _mark(share: Share, voice: Voice, *, is_firm: bool) -> list[Element]:
    if share.value is None:
        return []
    value, low, high = AXIS * share.value, AXIS * share.low, AXIS * share.high
    colour = AIM if is_firm else MUTED
    return [
        element("path", d=f"M0 0h{AXIS}M0 -4v8M{AXIS / 2} -4v8M{AXIS} -4v8", stroke=FAINT),
        element("path", d=f"M{low:.1f} 0H{high:.1f}", stroke=colour, stroke_width=3),
        element(
            "circle", cx=value, r=4.5, fill=colour if is_firm else PAPER, stroke=colour, stroke_width=1.5
        ),
        label(percent(share, voice), 11, min(max(value, 34), AXIS - 34), -15, fill=INK if is_firm else MUTED),
    ]
