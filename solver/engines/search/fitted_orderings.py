"""Orderings that were fitted to random questions of each kind, by `benchmarks/ordering.py`."""

from ....game.position import Position
from ....game.question import Question
from .ordering_weights import Ordering
from .task_layout import REST, SIDE, Weights

#: By the kind of question and the team that is to prove its case.
FITTED = {
    ("team-win", SIDE): Ordering(
        Weights(build=54, block=-1, room=-2, evict=12, shield=2, tread=-78, hem=457, jostle=48, killer=18,
                history=512),
        Weights(build=-4, block=5, crowd=-193, squeeze=-133, resign=2, trespass=-4837, evict=76, starve=-7,
                shield=9, tread=-96, parry=2, hem=550, jostle=-15, killer=11, history=124),
        Weights(build=54, block=54, crowd=1066, spread=-1, squeeze=62, room=17, trespass=128, evict=27,
                starve=44, shield=26, tread=-387, parry=-18, hem=-117, jostle=-6, killer=17, history=39),
    ),
    ("team-win", REST): Ordering(
        Weights(build=12, block=13, room=4, evict=56, starve=-2, shield=2, tread=-44, parry=-1, hem=6,
                jostle=22, killer=34, history=32),
        Weights(build=-3, block=-1, crowd=-47, spread=-4, squeeze=-9, room=4, resign=15, trespass=-405,
                evict=29, starve=-3, shield=7, tread=33, parry=1, hem=28, jostle=11, killer=17, history=47),
        Weights(build=76, block=19, crowd=217, spread=4, squeeze=7, room=1, trespass=48, evict=-9, starve=2,
                shield=-1, tread=-5660, parry=1, hem=60, killer=7, history=32),
    ),
    ("lone-win", REST): Ordering(
        Weights(build=67, block=8, room=2, evict=16, starve=-15, shield=-13, tread=-105, parry=2, hem=93,
                killer=205, history=21),
        Weights(),
        Weights(build=182, block=20, crowd=254, spread=6, squeeze=5, room=7, trespass=-157, evict=-51,
                starve=1, shield=24, tread=-975, parry=-5, hem=-68, jostle=10, killer=11, history=81),
    ),
    ("out", SIDE): Ordering(
        Weights(build=15, block=-3, room=17, tread=-7, parry=1, hem=4, jostle=-4, killer=97, history=46),
        Weights(build=-1, block=7, crowd=264, spread=38, squeeze=119, tread=-9, parry=1, hem=108, jostle=-16,
                killer=42, history=36),
        Weights(build=7, block=-1, crowd=-155, spread=1, squeeze=-36, room=-2, tread=-299, parry=4, hem=59,
                jostle=23, killer=82, history=86),
    ),
    ("out", REST): Ordering(
        Weights(build=21, block=-12, room=17, tread=41, parry=-2, hem=52, jostle=-7, killer=39, history=199),
        Weights(build=-110, block=-8, crowd=343, spread=30, squeeze=9, room=-1, tread=-18, hem=59,
                jostle=-203, killer=81, history=58),
        Weights(build=67, block=-2, crowd=-182, spread=20, squeeze=-19, tread=1, parry=-230, hem=367,
                jostle=22, killer=57, history=677),
    ),
}  # fmt: skip


def kind_of(position: Position, question: Question) -> str | None:
    """The kind of a question with two teams, in a game for lines. A duel has none."""
    seats = frozenset(position.rules.seats) - position.gone
    side = question.side & seats
    if not position.rules.lines or len(seats) < 3 or not side or side == seats:
        return None
    if question.goal == "eliminated":
        return None if question.player in side else "out"
    if question.player not in side:
        return None
    return "team-win" if len(side) > 1 else "lone-win"


def fitted_ordering(position: Position, question: Question, prover: int) -> Ordering | None:
    """The ordering that was fitted for this team to prove such a question, if there is one."""
    kind = kind_of(position, question)
    return FITTED.get((kind, prover)) if kind else None
