"""A search of the rules in words: the best rule set, and how the finalists were chosen."""

from collections.abc import Iterator, Sequence

from ..game.message import Message
from ..solver.players.comparison import Comparison
from ..solver.players.rule_search import RuleSearch
from .comparison_table import opener_finding, title
from .language import Voice

MOST_REASONS = 3


def headline(search: RuleSearch, rows: Sequence[Comparison], voice: Voice) -> str:
    """The finalist with the highest score."""
    if not rows[0].score:
        return voice.say("No finalist's game was finished in time.")
    if len(search.candidates) == 1 and not rows[0].settings:
        return voice.say("The estimated score is {score:.2f}.", score=rows[0].score.value)
    best = voice.say(
        "The best that was found of {count:# rule set|# rule sets} is {name},"
        " with an estimated score of {score:.2f}.",
        count=search.tried,
        name=title(rows[0], voice),
        score=rows[0].score.value,
    )
    return voice.paragraph(best, *opener_finding(rows, voice))


def refusals(search: RuleSearch) -> Iterator[Message]:
    """The commonest reasons for passing over a combination, among which a mistyped value will be."""
    for fault, count in search.faults[:MOST_REASONS]:
        yield Message("Passing over {count:# combination|# combinations}: {fault}.", count=count, fault=fault)


def notes(search: RuleSearch, voice: Voice) -> Iterator[str]:
    """What was passed over, and what chose the finalists."""
    if search.no_game or search.same_game:
        yield voice.say(
            "Passed over: {no_game:,} that make no game, and {same:,} that make the same game as another.",
            no_game=search.no_game,
            same=search.same_game,
        )
    if search.rounds_played:
        yield voice.say(
            "{games:,} games in {rounds:# round|# rounds} chose these. Their figures are from other games.",
            games=search.games,
            rounds=search.rounds_played,
        )
    if not search.is_complete:
        yield voice.say(
            "The search was stopped short, so a better rule set may have been dropped."
            " It played {tried:,} of the {count:,}.",
            tried=search.tried,
            count=len(search.candidates),
        )
