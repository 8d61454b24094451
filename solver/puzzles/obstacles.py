"""Plain reasons for which a rule set has no sound puzzle of some kind."""

from itertools import combinations

from ...game.chinese import Choice
from ...game.geometry import cells_of
from ...game.message import Message
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Goal, Question, longest_game
from ...game.rules import Rules
from ..facts.static import is_hopeless
from .themes import Theme


def obstacle(rules: Rules, goal: Goal, within: int) -> Message | None:
    """Why no game of these rules passes such a puzzle, or None if one may."""
    start, seats = Position.start(rules), frozenset(rules.seats)
    if goal == "win" and within == 0 and rules.has(Property.ONLY_PLACING_WINS):
        return Message("a win takes at least one turn")
    if goal == "eliminated" and rules.has(Property.PIECES_STAY):
        return Message("no seat is ever eliminated where a stuck seat ends the game")
    if goal == "eliminated" and within == 0 and rules.has(Property.DOOM_IS_FINAL | Property.DOOM_ON_OWN_TURN):
        return Message("a seat drops out on its own turn, so that takes at least one")
    if all(is_hopeless(start, Question(goal, seat, seats)) for seat in seats):
        if goal == "win":
            return Message("no seat can ever win under these rules")
        return Message("no seat can ever be eliminated under these rules")
    lengths = [longest_game(start, seat) for seat in seats]
    if all(length is not None and length < within for length in lengths):
        return Message("no game of these rules gives a seat that many turns")
    return None


def own_win_obstacle(rules: Rules, within: int, theme: Theme | None = None) -> Message | None:
    """Why the seat to move has no such win, or None. A win whose key is no placement takes three turns."""
    if within == 0:
        return Message("a win takes at least one turn")
    if not rules.has(Property.ONLY_PLACING_WINS):
        return None
    if theme and within < (least := 3 if theme == "raid" else 2):
        return Message(
            "a win with the theme {theme} needs a bound of {least} or more", theme=Choice(theme), least=least
        )
    if theme == "double-threat" and rules.has(Property.LINE_WINS) and not has_fork(rules):
        return Message(
            "under these limits no placement makes two threats at once; one can on a board of size 6 or 8"
        )
    if rules.has(Property.STUCK_RETREATS) and within < 3 and _only_boxes_matter(rules):
        return Message(
            "on this board any open cell of a box is as good as another, so a win needs a bound of 3 or more"
        )
    return None


def theme_obstacle(rules: Rules, goal: Goal, theme: Theme | None) -> Message | None:
    """Why no such puzzle has this theme, or None if one may."""
    if theme in ("double-threat", "opened-line") and goal != "win":
        return Message("the theme {theme} belongs to a win", theme=Choice(theme))
    if theme == "opened-line" and not rules.has(Property.LINE_WINS | Property.STUCK_IS_DOOMED):
        return Message("no line is opened by an elimination under these rules; it is in simple and suits")
    if theme == "revival" and rules.has(Property.DOOM_IS_FINAL):
        return Message("no seat is revived under these rules; one is in suits")
    if theme == "raid" and not rules.has(Property.STUCK_RETREATS):
        return Message("no seat raids under these rules; one does in pasture")
    return None


def has_fork(rules: Rules) -> bool:
    """Whether one piece can leave two lines each a piece short, with both of those open to its seat."""

    def fits(cells: int) -> bool:
        return not rules.geometry.overfull(cells, rules.number_limit)

    return any(
        all(
            any(fits((one | other) ^ 1 << end) for end in cells_of(line & ~(one & other)))
            for line in (one, other)
        )
        for lines in rules.lines_at
        for one, other in combinations(lines, 2)
    )


def _only_boxes_matter(rules: Rules) -> bool:
    """Whether a box that may take a piece always has two cells for it, whatever stands elsewhere."""
    shares_suits = rules.suits and not rules.has(Property.PRIVATE_LIMITS)
    if rules.regions or rules.blocked or not shares_suits or rules.suit_limit != (1, 1, 1):
        return False
    (height, width), (in_row, in_column, in_box) = rules.box, rules.number_limit
    across, down = rules.columns // width, rules.rows // height
    # The suit's piece in each box alongside closes a row or a column, and each other suit takes a cell.
    cells = max(0, height - across + 1) * max(0, width - down + 1) - (len(rules.suits) - 1)
    return cells > 1 and in_row >= across * in_box and in_column >= down * in_box
