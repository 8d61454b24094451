"""Orderings that were fitted to random questions of each kind, by `benchmarks/ordering.py`."""

from ....game.position import Position
from ....game.question import Question
from .ordering_weights import Ordering
from .task_layout import REST, SIDE, Weights

#: By the kind of question and the team that is to prove its case.
FITTED = {
    ("team-win", SIDE): Ordering(
        Weights(build=148, block=-8, room=5, evict=-3, shield=-1, tread=-73, parry=8, hem=864, jostle=-5,
                killer=15, history=728),
        Weights(build=-8, block=2, crowd=-38, spread=-1, squeeze=-73, room=-2, trespass=-3753, evict=254,
                starve=-10, shield=-19, tread=-123, parry=11, hem=1042, jostle=-22, killer=32, history=571),
        Weights(build=27, block=33, crowd=151, spread=-2, squeeze=137, room=5, trespass=88, evict=108,
                starve=423, shield=89, tread=-2684, parry=-13, hem=-30, jostle=-7, killer=56, history=101),
    ),
    ("team-win", REST): Ordering(
        Weights(build=7, block=7, room=2, evict=151, starve=-4, shield=7, tread=-130, parry=-4, hem=-4,
                jostle=38, killer=13, history=70),
        Weights(build=-1, block=2, crowd=-38, spread=-4, squeeze=-7, room=4, resign=25, trespass=-1298,
                evict=87, shield=4, tread=-40, parry=6, hem=4, jostle=-2, killer=17, history=-15),
        Weights(build=249, block=27, crowd=391, spread=2, squeeze=7, room=2, trespass=112, evict=-28,
                starve=1, shield=1, tread=-3616, parry=-2, hem=67, jostle=-4, killer=23, history=33),
    ),
    ("lone-win", REST): Ordering(
        Weights(build=67, block=8, room=2, evict=16, starve=-15, shield=-13, tread=-105, parry=2, hem=93,
                killer=205, history=21),
        Weights(),
        Weights(build=182, block=20, crowd=254, spread=6, squeeze=5, room=7, trespass=-157, evict=-51,
                starve=1, shield=24, tread=-975, parry=-5, hem=-68, jostle=10, killer=11, history=81),
    ),
    ("out", SIDE): Ordering(
        Weights(build=9, room=6, tread=-1, parry=1, hem=4, jostle=-15, killer=186, history=23),
        Weights(build=-1, block=2, crowd=263, spread=93, squeeze=137, room=1, tread=13, parry=2, hem=90,
                jostle=-16, killer=35, history=41),
        Weights(build=3, block=2, crowd=-206, spread=1, squeeze=-24, room=-1, tread=-626, parry=4, hem=59,
                jostle=23, killer=97, history=13),
    ),
    ("out", REST): Ordering(
        Weights(build=522, block=-27, room=47, tread=-5, parry=-17, hem=138, jostle=-26, killer=104,
                history=2691),
        Weights(build=-21, crowd=754, spread=85, squeeze=25, tread=-243, parry=2, hem=-54, jostle=-413,
                killer=1300, history=19),
        Weights(build=141, block=-1, crowd=43, spread=8, squeeze=-9, room=-2, tread=-33, parry=-303, hem=627,
                jostle=145, killer=59, history=1450),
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
