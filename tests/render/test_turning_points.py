"""A review that was cut short says no more than it has proved."""

from dataclasses import replace

import pytest

import huandoku
from huandoku.render.review_page import review_html
from huandoku.render.turning_points import turning_points
from huandoku.solver.review.prospects import Prospects
from huandoku.solver.review.report import LastHope
from support.cases import ROOT


@pytest.fixture(scope="module")
def review():
    """Seat 1 misses a win at move 13 and is handed one at move 14. Seat 3 ends its own chances at move 12."""
    game = next(huandoku.read_setups(ROOT / "examples" / "game.txt"))
    return huandoku.review(game.start, game.record, playouts=0, seconds=None)


def with_ply(review, number, **changes):
    plies = (replace(ply, **changes) if ply.number == number else ply for ply in review.plies)
    return replace(review, plies=tuple(plies))


def test_seats_that_are_not_decided_are_not_said_to_have_lost(review):
    cut = replace(review, plies=review.plies[:13], end=review.position(13))
    cut = with_ply(cut, 13, prospects=Prospects((None, False, False), (False, False, False)))
    first, *_ = turning_points(cut)
    assert (first.number, first.is_decisive) == (13, True)
    assert not any("nobody can win" in sentence for sentence in first.sentences)


def test_a_decisive_move_whose_mark_is_unknown_says_what_it_did(review):
    first, *_ = turning_points(with_ply(review, 14, marks=None, better=None, proved_marks=(), refutation=()))
    assert (first.number, first.sentences) == (14, ["This hands seat 1 a forced win."])


def test_a_rivals_win_does_not_decide_the_game_of_a_seat_that_had_lost_before(review):
    (point,) = turning_points(replace(review, last_hopes=(LastHope(3, 12, 9),)), seat=3)
    assert not point.is_decisive and point.title.endswith("seat 3 cannot win by now")


def test_a_seats_story_rings_no_better_move_that_it_does_not_name(review):
    marked = with_ply(review, 12, proved_marks=("last-chance",), better=review.plies[9].better)
    marked = replace(marked, last_hopes=(LastHope(2, 12, 12),))
    point = next(point for point in turning_points(marked, seat=2) if point.number == 12)
    article = review_html(marked, seat=2).split('data-ply="12"')[-1].split("</article>")[0]
    assert (
        point.advice is None
        and point.title in article
        and "<circle" not in article
        and "<rect" not in article
    )
