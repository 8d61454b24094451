"""Rule sets side by side, in words and as a table."""

from collections.abc import Callable, Iterator, Sequence

from ..game.message import N_, Message, in_context
from ..solver.players.comparison import Comparison, less_often
from ..solver.players.shares import Share
from .language import ENGLISH, Voice, printable
from .setting_words import assignment, setting_name, setting_value
from .simulation_words import strength_words
from .table import table
from .values import value_words

HEADINGS = (
    N_("someone wins"), N_("gap between seats"), N_("idle turns"),
    N_("thought pays"), in_context("heading", "plies"), N_("exact value"),
)  # fmt: skip
#: From this share of undecided turns on, the idle ones are shown as a lower bound.
NOTABLE = 0.02


def title(row: Comparison, voice: Voice = ENGLISH) -> str:
    """What tells a rule set from the others."""
    settings = voice.clauses(assignment(key, value, voice) for key, value in row.settings.items())
    return printable(": ".join(filter(None, (row.source, settings)))) or voice.say("these rules")


def headline(rows: Sequence[Comparison], voice: Voice = ENGLISH) -> str:
    """Where someone wins more often, as far as that is shown, and between which seats."""
    played = [row for row in rows if row.games]
    if not played:
        return voice.say("No game was played.")
    finding = _finding(played, len(rows), voice)
    words = voice.say("Between {seats} seats, {finding}.", seats=_seats(played, voice), finding=finding)
    words = voice.paragraph(words, *opener_finding(played, voice))
    if unfinished := sum(row.series.statistics.endings["unfinished"] for row in played if row.series):
        return voice.say(
            "{finding} --max-plies stopped {count:,} of the {games:# game|# games}, which count as nobody's.",
            finding=words,
            count=unfinished,
            games=sum(row.games for row in played),
        )
    return words


def _finding(played: Sequence[Comparison], asked: int, voice: Voice) -> Message:
    shares = [sum(row.wins) / row.games for row in played]
    counts = [(sum(row.wins), row.games) for row in played]
    beaten, _, best = max(zip(less_often(counts), shares, played, strict=True), key=lambda each: each[:2])
    name, share, others = title(best, voice), percent(best.decisive, voice), len(played) - 1
    if asked == 1:
        return Message("someone wins {share} of the games", share=share)
    if not others:
        return Message(
            "someone wins {share} of the games with {name}, the only rule set that was played",
            share=share,
            name=name,
        )
    if not beaten:
        return Message(
            "none of the {count} rule sets is shown to be more decisive than another:"
            " someone wins {shares} of their games",
            count=len(played),
            shares=_range(f"{_number(min(shares))}%", f"{_number(max(shares))}%", voice),
        )
    if beaten == others:
        return Message("someone wins most often with {name}: in {share} of the games", name=name, share=share)
    return Message(
        "someone wins more often with {name}, in {share} of the games, than with {beaten} of the {others}"
        " other rule sets. No rule set is shown to be ahead of all",
        name=name,
        share=share,
        beaten=beaten,
        others=others,
    )


def _seats(played: Sequence[Comparison], voice: Voice) -> str:
    tables = [row.series.simulation.strengths for row in played if row.series]
    return strength_words((name for strengths in tables for name in strengths), voice)


def percent(share: Share, voice: Voice = ENGLISH) -> str:
    """A share and its interval: 22% (17-28)."""
    if share.value is None:
        return voice.say("unknown")
    return f"{_number(share.value)}% ({_number(share.low)}-{_number(share.high)})"


def score_text(row: Comparison) -> str:
    """A finalist's score, as an estimate: ~0.42."""
    return f"~{row.score.value:.2f}" if row.score else ""


def grid(rows: Sequence[Comparison], voice: Voice = ENGLISH) -> tuple[int, list[list[str]]]:
    """How many columns name the rule set, and the cells, headings first. A row without a game is short."""
    keys = list(dict.fromkeys(key for row in rows for key in row.settings))
    extras = _extra_columns(rows, voice)
    headings = map(voice.say, [*extras, *HEADINGS])
    cells = [[voice.say("file"), *(setting_name(key, voice) for key in keys), *headings]]
    for row in rows:
        names = [row.source, *(setting_value(key, row.settings.get(key, ""), voice) for key in keys)]
        extra = [cell(row) for cell in extras.values()] if row.games else []
        cells.append([*map(printable, names), *extra, *_cells(row, voice)])
    if any(row.source for row in rows):
        return len(keys) + 1, cells
    return len(keys), [line[1:] for line in cells]


def _extra_columns(rows: Sequence[Comparison], voice: Voice) -> dict[str, Callable[[Comparison], str]]:
    """Those of a search of the rules and of varied openings, by their headings."""
    columns: dict[str, Callable[[Comparison], str]] = {}
    if any(row.score for row in rows):
        columns[N_("score")] = score_text
        columns[N_("twice the playouts")] = lambda row: percent(row.doubled_wins(), voice)
    if any(row.opener for row in rows):
        columns[N_("opener wins")] = lambda row: percent(row.opener_wins, voice)
    return columns


def opener_finding(rows: Sequence[Comparison], voice: Voice) -> Iterator[str]:
    """Which opening is shown to serve its maker better, if openings were varied."""
    opened = [(row, (row.wins[row.opener - 1], row.games)) for row in rows if row.opener and row.games]
    if len(opened) < 2:
        return
    beaten = less_often([count for _, count in opened])
    if not any(beaten):
        yield voice.say("No opening is shown to win more often for the opener than another.")
        return
    best = beaten.index(max(beaten))
    if len(opened) == 2:
        yield voice.say(
            "The opener is shown to win more often with {name} than with {other}.",
            name=title(opened[best][0], voice),
            other=title(opened[1 - best][0], voice),
        )
        return
    yield voice.say(
        "The opener is shown to win more often with {name} than with {beaten} of the {others} others.",
        name=title(opened[best][0], voice),
        beaten=max(beaten),
        others=len(opened) - 1,
    )


def notes(rows: Sequence[Comparison], voice: Voice = ENGLISH) -> Iterator[str]:
    """What was played, and how to read the table."""
    played = [row for row in rows if row.games]
    if not played:
        return
    yield voice.say(
        "Estimates from {games} a rule set, between {seats} seats. In brackets, 95% intervals.",
        games=_games([row.games for row in played], voice),
        seats=_seats(played, voice),
    )
    yield voice.say("A difference is shown only by an exact test, at 5% for all its comparisons together.")
    yield voice.say(
        "Gap: the best seat's part of the wins less the worst seat's. It is noise if chance could make it."
    )
    if any(row.favoured_seat for row in played):
        yield voice.say("A seat is named if it is shown to be ahead of every other.")
    yield voice.say(
        "Idle: turns of seats that were proved unable to win even with help, in {games}.",
        games=_games([len(row.turns) for row in played], voice),
    )
    if undecided := max(row.idle_undecided for row in played):
        yield voice.say(
            "The search left up to {share:.1%} of turns undecided, which the interval takes in.",
            share=undecided,
        )
    if undecided >= NOTABLE:
        yield voice.say("A + marks a lower bound.")
    yield voice.say(
        "Thought: one strong seat's wins among {rivals} seats, in {games}.",
        rivals=strength_words((name for row in played for name in row.rivals), voice),
        games=_games([row.contest.total() for row in played], voice),
    )
    if any(row.score for row in played):
        yield voice.say(
            "Score: from 0 to 1, for being decisive, fair, skilful, seldom idle and of a playable length."
        )
        yield voice.say(
            "Twice the playouts: the part of the wins that goes to the half of the seats that has them."
        )
    if any(row.lacks_games for row in played):
        yield voice.say("Some rule sets were stopped short, so their games are fewer than was asked.")


def wording(rows: Sequence[Comparison], voice: Voice, said: Sequence[str]) -> list[str]:
    """The headline, and then the notes. `said` is another headline, and more notes."""
    return [*(said or [headline(rows, voice)]), *notes(rows, voice)]


def lines(rows: Sequence[Comparison], voice: Voice = ENGLISH, said: Sequence[str] = ()) -> list[str]:
    """The headline, the table and the notes, for a terminal."""
    _, cells = grid(rows, voice)
    first, *remarks = wording(rows, voice, said)
    drawn = [first, "", *table(cells, "<" * len(cells[0]))] if rows else [first]
    return [*drawn, "", *remarks] if remarks else drawn


def _cells(row: Comparison, voice: Voice) -> list[str]:
    if row.fault:
        return [printable(voice.say("no game: {fault}", fault=row.fault))]
    if not row.series or not row.games:
        return [voice.say("no game was finished in time")]
    idle = percent(row.idle, voice)
    return [
        percent(row.decisive, voice),
        _gap(row, voice),
        idle.replace("%", "%+") if row.idle_undecided >= NOTABLE else idle,
        _skill(row, voice),
        f"{row.series.statistics.median_length:,}",
        voice.tell(value_words(row.series.simulation.start.rules, row.value)),
    ]


def _gap(row: Comparison, voice: Voice) -> str:
    if row.favoured_seat:
        return f"{percent(row.imbalance, voice)}, {voice.seat(row.favoured_seat)}"
    if row.is_uneven:
        return percent(row.imbalance, voice)
    if sum(row.wins) and len(row.wins) > 1:
        return voice.say("noise (0-{most})", most=_number(row.imbalance.high))
    return "-"


def _skill(row: Comparison, voice: Voice) -> str:
    if not row.contest:
        return voice.say("unknown")
    kind = N_("yes, {share}") if row.thought_pays else N_("not shown, {share}")
    return voice.say(kind, share=percent(row.skill, voice))


def _number(share: float) -> str:
    """In percent, with a decimal where rounding would make it look like none or all."""
    return f"{100 * share:.1f}" if 0.0005 <= min(share, 1 - share) < 0.0095 else f"{100 * share:.0f}"


def _range(least: str, most: str, voice: Voice) -> str:
    return most if least == most else voice.say("{least} to {most}", least=least, most=most)


def _games(counts: Sequence[int], voice: Voice) -> str:
    most = voice.say("{count:# game|# games}", count=max(counts))
    return most if min(counts) == max(counts) else _range(f"{min(counts):,}", most, voice)
