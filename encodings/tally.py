"""Counts in unary. Literal n of a tally, from 0, holds just when the count is more than n."""

from .model import FALSE, TRUE, Model

Tally = tuple[int, ...]


def tally_of(count: int) -> Tally:
    """A count that is known."""
    return (TRUE,) * count


def reaches(tally: Tally, count: int) -> int:
    """The literal that says that the count is at least this, which is 1 or more."""
    return tally[count - 1] if count <= len(tally) else FALSE


def plus(model: Model, tally: Tally, added: int, most: int) -> Tally:
    """One more if `added` holds. The count is followed no further than `most`."""
    if added == FALSE:
        return tally
    levels = zip((TRUE, *tally), (*tally, FALSE)[:most], strict=False)
    return tuple([model.both_or(below, added, level) for below, level in levels])


def minus(model: Model, tally: Tally, removed: int) -> Tally:
    """One fewer if `removed` holds."""
    if removed == FALSE:
        return tally
    levels = zip(tally, (*tally[1:], FALSE), strict=False)
    return tuple([model.both_or(level, -removed, above) for level, above in levels])
