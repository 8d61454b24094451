"""A reason is a claim. Its kind and its arguments are checked by brute force."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from operator import itemgetter
from pathlib import Path

import pytest

from huandoku.api.positions import parse_setup
from huandoku.game.geometry import cell_set, cells_of, union
from huandoku.game.message import Message
from huandoku.game.question import Question
from huandoku.game.reasons import cores, legality, lines, play, seats
from huandoku.solver.answer import Answer
from huandoku.solver.budget import Budget
from huandoku.solver.explain import why
from huandoku.solver.facts.wording import line_name
from support.games import random_position, random_question, random_rules
from support.oracle import OracleEngine, TooBig, truth

LIMIT = 250
CHECKS = {}


def checks(*kinds):
    """Register the check of some kinds. It is given the reader, the kind, and the arguments by name."""

    def register(check):
        CHECKS.update(dict.fromkeys(kinds, check))
        return check

    return register


def future(position, question):
    """Every position that any play reaches before the question's time is up."""
    seen, todo = {(position, question.within)}, [(position, question)]
    for node, rest in todo:
        if len(todo) > LIMIT:
            raise TooBig
        if rest.player not in node.gone and (rest.within, node.turn) != (0, rest.player):
            after = rest.after_turn(node.turn)
            for child in map(node.after, node.legal_moves()):
                if (child, after.within) not in seen:
                    seen.add((child, after.within))
                    todo.append((child, after))
    return todo


class Reader:
    """Follows the reasons of one explanation: they may play moves, or turn to another seat."""

    def __init__(self, position, question, counts):
        self.position, self.question, self.asked, self.counts = position, question, question, counts
        self.rules, self.tried = position.rules, []

    def read(self, reason):
        assert reason.kind in CHECKS, f"no check for {reason.kind!r}"
        check = CHECKS[reason.kind]
        assert check(self, reason.kind, **reason.arguments), (
            reason,
            self.rules,
            self.position,
            self.question,
        )
        self.counts[check.__name__] += 1
        return True

    def play(self, plies, forced=False):
        for seat, move in (itemgetter("seat", "move")(ply.arguments) for ply in plies):
            legal = self.position.legal_moves()
            assert seat == self.position.turn and move in legal and not (forced and len(legal) > 1)
            self.position, self.question = self.position.after(move), self.question.after_turn(seat)
        self.asked = self.question
        return not truth(self.position, self.question, LIMIT)

    def never(self, happens, **changes):
        return not any(happens(node) for node, _ in future(self.position, replace(self.question, **changes)))

    def is_impossible(self, **changes):
        helped = replace(self.question, side=frozenset(self.rules.seats), **changes)
        return not truth(self.position, helped, LIMIT)

    def never_stuck(self, seat, **changes):
        return not any(
            node.turn == seat and rest.within != 0 and not node.is_over and node.is_stuck(seat)
            for node, rest in future(self.position, replace(self.question, player=seat, **changes))
        )

    def turn_to(self, goal, seat):
        """The same span of time, counted in the turns of another seat."""
        order = [(other - self.position.turn) % self.rules.players for other in (seat, self.question.player)]
        within = None if self.question.within is None else self.question.within + (order[0] < order[1])
        self.question = Question(goal, seat, self.question.side, within)

    def cells(self, names):
        return cell_set(self.rules.geometry.cells[name] for name in names)

    def lines(self, named):
        by_name = {line_name(self.rules, line): line for line in self.rules.lines}
        assert len(by_name) == len(self.rules.lines)
        return [by_name[name] for name in named.arguments["names"]]

    def piece(self, piece):
        """The owner and the cell of a piece that is named, which must be there."""
        owner, cell = piece.arguments["seat"], self.cells([piece.arguments["cell"]])
        assert cell & self.position.cells(owner)
        return owner, cell

    def placements(self, seat):
        return sum(cells.bit_count() for cells in self.position.open_cells(seat))


# Moves


@checks(play.FIRST_FORCED, play.FIRST_DEFENDED)
def opening(r, kind, plies):
    return r.play(plies, forced=kind == play.FIRST_FORCED)


@checks(play.THEN)
def then(r, _, fact):
    return r.read(fact)


@checks(play.TRY, play.HELPED_TRY)
def refuted_tries(r, kind, seat, tries, helpers, defence):
    assert bool(helpers) == (kind == play.HELPED_TRY)
    if tries.kind == play.THESE_MOVES:
        moves = tries.arguments["moves"]
        r.tried += moves
    else:
        moves = [move for move in r.position.legal_moves() if move not in r.tried]
        assert len(moves) == tries.arguments["count"]
        assert bool(r.tried) == (tries.kind == play.ANY_OTHER_MOVE)
    for move in moves[:3]:
        line = Reader(r.position, r.question, r.counts)
        assert line.play(
            [Message(play.PLAYS, seat=seat, move=move), *helpers, *defence.arguments.get("plies", ())]
        )
        if defence.kind != play.PLIES:
            line.read(defence.arguments["fact"])
    return True


@checks(play.NO_WAY, play.NO_TRY)
def exhausted(r, kind, against, goal):
    assert set(against) == set(r.rules.seats) - r.question.side - r.position.gone
    assert bool(against) == (kind == play.NO_TRY) and goal.arguments["seat"] == r.question.player
    assert (goal.kind in (play.WINS, play.IS_PUT_OUT)) == (r.question.within is None)
    return (goal.kind in (play.WINS, play.WINS_IN_TIME)) == (r.question.goal == "win") and r.play([])


# The state of the game


@checks(seats.WON, legality.OVER_AND_UNWON)
def over(r, _, seat=None):
    return r.position.is_over and r.position.winner == seat


@checks(seats.GONE)
def gone(r, _, seat):
    return seat in r.position.gone


@checks(seats.NO_TURN)
def no_turn(r, _, seat):
    return (seat, 0) == (r.question.player, r.question.within) and r.is_impossible()


@checks(seats.DOOMED)
def doomed(r, _, seat):
    return seat in r.position.doomed and r.never(lambda node: node.in_play(seat))


@checks(seats.HOLDINGS)
def holdings(r, _, seat, hand, down, placements):
    return (hand, down, placements) == (
        r.position.hand(seat),
        r.position.cells(seat).bit_count(),
        r.placements(seat),
    )


# Lines


@checks(lines.NONE_FITS)
def no_line_fits(r, _):
    return not r.rules.lines


@checks(lines.ALL_BROKEN, lines.ALL_OUT_OF_REACH, lines.ALL_TOO_LATE)
def no_line(r, _, turns=None, **named):
    every = named["lines"]
    assert every.arguments["total"] == len(r.rules.lines) and turns in (None, r.question.within)
    assert (every.kind == lines.ONLY_LINE) == (len(r.rules.lines) == 1)
    return r.never(lambda node: node.winning_line(every.arguments["seat"]), within=turns)


def is_made(node, seat, line):
    suits = node.suit_cells if node.rules.suits else ()
    return node.cells(seat) & line == line and all((line & same).bit_count() < 2 for same in suits)


@checks(lines.SOME_LEFT, lines.ALL_LEFT)
def lines_left(r, kind, seat, total, **named):
    others = set(r.rules.lines) - set(r.lines(named["lines"]))
    assert total == len(r.rules.lines) and bool(others) == (kind == lines.SOME_LEFT)
    return r.never(lambda node: any(is_made(node, seat, line) for line in others))


@checks(lines.MUST_WAIT)
def must_wait(r, _, pieces, **named):
    (line,) = r.lines(named["lines"])
    cells = sum(cell for _, cell in map(r.piece, pieces))
    return cells == line & r.position.occupied & ~r.position.cells(r.question.player)


@checks(lines.RULED_OUT)
def ruled_out(r, _, cause, **named):
    r.named, seat = r.lines(named["lines"]), r.question.player
    return (
        r.named and r.never(lambda node: any(is_made(node, seat, line) for line in r.named)) and r.read(cause)
    )


@checks(lines.HAND_TOO_SMALL, lines.TOO_FEW_TURNS, lines.BOARD_FILLS)
def too_far(r, kind, needs, most):
    seat, count = needs.arguments["seat"], needs.arguments["count"]
    own = r.position.cells(seat)
    lacks = {(line & ~own).bit_count() for line in r.named}
    assert most < count == min(lacks) and (needs.kind == lines.NEEDS) == (len(lacks) == 1)
    if kind == lines.BOARD_FILLS:
        return r.never(lambda node: (node.cells(seat) & ~own).bit_count() > most)
    return most == (r.position.hand(seat) if kind == lines.HAND_TOO_SMALL else r.question.within)


@checks(lines.ONE_SUIT)
def one_suit(r, _, seat, places):
    cells = r.cells(places)
    pieces = {r.position.piece_at(cell) for cell in cells_of(cells)}
    return [piece.seat for piece in pieces] == [seat] and all(line & cells == cells for line in r.named)


@checks(*lines.TOO_MANY)
def too_many(r, kind, seat, places):
    own, unit_kind = r.cells(places), lines.TOO_MANY.index(kind)
    crowded = (r.rules.geometry.overfull(own | line, r.rules.number_limit) for line in r.named)
    return not own & ~r.position.cells(seat) and all(
        unit_kind in [u.kind for u in units] for units in crowded
    )


@checks(lines.NEVER_LEAVES, lines.LEAVES_TOO_LATE)
def stays(r, kind, piece):
    owner, cell = r.piece(piece)
    assert all(cell & line for line in r.named)
    if kind == lines.NEVER_LEAVES:
        return r.never(lambda node: not cell & node.cells(owner))
    return r.never(lambda node: cell & node.cells(r.question.player))


@checks(lines.SUIT_CLOSED)
def closed(r, _, seat, places):
    cell, own = r.cells(places), r.position.cells(seat)
    needed = [k for k, same in enumerate(r.position.suit_cells) if not same & own & r.named[0]]
    return r.never(lambda node: any(cell & node.cells(seat) & node.suit_cells[k] for k in needed))


@checks(lines.SUITS_ALIKE)
def no_suits(r, _, seat):
    return seat == r.question.player and r.rules.suits


# Hands


@checks(seats.HAND_TOO_LARGE)
def hand_too_large(r, _, seat, hand, turns):
    return r.position.hand(seat) == hand > turns == r.question.within


@checks(seats.NO_ROOM, seats.NO_ROOM_BESIDE)
def no_room(r, _, seat, hand, short):
    return r.position.hand(seat) == hand and r.never(lambda node: node.hand(seat) < short)


@checks(seats.OUTRUN)
def outrun(r, _, rival, turns, seat, own):
    return (turns, own) == (r.position.hand(rival), r.position.hand(seat)) and r.is_impossible(within=None)


@checks(seats.UNHINDERED)
def unhindered(r, _, race):
    return r.read(race) and r.never_stuck(race.arguments["rival"], within=race.arguments["turns"])


@checks(seats.CROWDED)
def crowded(r, _, seat, pieces, most):
    assert seat == r.question.player and pieces > most
    return r.never(lambda node: node.occupied.bit_count() > most) and r.is_impossible()


# Staying in play


@checks(seats.NOBODY_LEAVES)
def nobody_leaves(r, _):
    return r.never(lambda node: node.gone or node.doomed)


@checks(seats.EMPTY_HAND)
def empty_hand(r, _, seat):
    return not r.position.hand(seat) and r.never_stuck(seat)


@checks(seats.NO_TURN_TO_DROP_OUT, seats.NO_TURN_TO_LEAVE)
def no_turn_to_leave(r, _, seat):
    return r.question.within == 0 and r.never(lambda node: not node.in_play(seat))


@checks(seats.REVIVED)
def revived(r, _, seat):
    return seat in r.position.revived and r.question.within == 1 and r.never(lambda n: not n.in_play(seat))


@checks(seats.TOO_OPEN)
def too_open(r, _, seat, placements):
    return placements == r.placements(seat) and r.never_stuck(seat)


@checks(seats.TOO_MANY_TO_LIFT, seats.TOO_MANY_TO_COME)
def too_many_to_lift(r, _, seat, down, more, lifted):
    assert down == r.position.cells(seat).bit_count() and r.never_stuck(seat, within=more)
    left = down + more - lifted
    return left > 0 and r.never(lambda node: node.cells(seat).bit_count() < min(left, down))


@checks(seats.CANNOT_OUTLAST)
def cannot_outlast(r, _, seat, rival):
    is_true = seat == r.question.player and r.never(lambda node: not node.in_play(rival))
    r.turn_to("eliminated", rival)
    return is_true


@checks(seats.REVIVABLE)
def revivable(r, _, seat):
    return r.position.can_be_revived(seat) and r.is_impossible()


@checks(seats.RIVAL_CANNOT_WIN)
def rival_cannot_win(r, _, rival, fact):
    r.question = r.asked
    assert r.never(lambda node: node.winner == rival)
    r.turn_to("win", rival)
    return r.read(fact)


# Cores


@checks(*cores.NOT_WITHIN.values(), *cores.NOT_BEFORE_TURN.values())
def bounded(r, kind, seat, turns):
    kinds = cores.NOT_WITHIN if turns else cores.NOT_BEFORE_TURN
    return (kind, seat, turns) == (kinds[r.question.goal], r.question.player, r.question.within)


@checks(*cores.NOT_IN_TURNS_LEFT.values())
def horizon(r, kind, seat, turns):
    assert (kind, seat) == (cores.NOT_IN_TURNS_LEFT[r.question.goal], r.question.player)
    return r.is_impossible(within=None)


@checks(cores.ALWAYS)
def one_ending(r, kind, ending):
    return some_ending(r, kind, [ending])


@checks(cores.ALWAYS_ONE_OF)
def some_ending(r, _, endings):
    seat, rules = r.question.player, r.rules

    def is_broken(node, line):
        own, suits = node.cells(seat), node.suit_cells if rules.suits else ()
        twice = any((line & own & same).bit_count() > 1 for same in suits)
        taken = rules.stuck == "end" and line & node.occupied & ~own
        return twice or taken or rules.geometry.overfull(own | line, rules.number_limit)

    def has_come(node, turns, ending):
        who = ending.arguments.get("seat")
        match ending.kind:
            case cores.LAST_LINE_BROKEN:
                return turns <= ending.arguments["turns"] and all(
                    is_broken(node, line) for line in rules.lines
                )
            case cores.OUT_FIRST:
                return Question("eliminated", who, frozenset()).holds(node)
            case cores.EMPTIES_HAND | cores.EMPTIES_WITHOUT_LINE:
                return not node.hand(who)
            case cores.WINS_FIRST | cores.NOBODY_WINS:
                return node.is_over and node.winner == who
        raise AssertionError(f"no check for {ending.kind!r}")

    @cache
    def always(node, turns):
        if always.cache_info().currsize > LIMIT:
            raise TooBig
        if any(has_come(node, turns, ending) for ending in endings):
            return True
        turns += node.turn == seat
        in_time = turns <= (12 if r.question.within is None else r.question.within)
        return in_time and not node.is_over and all(always(node.after(m), turns) for m in node.legal_moves())

    return always(r.position, 0)


@checks(cores.HOLDS)
def taken(r, _, seat, places):
    return not r.cells(places) & ~r.position.cells(seat)


@checks(cores.ONE_AT_A_TIME)
def one_piece(r, _, seat, places):
    return not seat and not r.cells(places) & r.position.occupied


@checks(cores.SEAT_LIMIT, cores.SHARED_LIMIT, cores.OWNS)
def limit(r, _, seat, pieces, units=(), places=()):
    most, name = pieces.arguments["count"], pieces.arguments.get("suit")
    suit = r.rules.suits.index(name) if name else None
    counted = r.position.matching(seat, suit)
    if not units:
        return most == r.rules.pieces_per_suit and r.cells(places) == counted
    limits = r.rules.suit_limit if name else r.rules.number_limit
    inside = counted & union(unit.cells for unit in units)
    return {limits[unit.kind] for unit in units} == {most} and r.cells(places) == inside


@checks(cores.COUNTING)
def counting(r, _, limit, places):
    return r.read(Message(limit.kind, places=places, **limit.arguments))


@checks(cores.NEVER_STUCK)
def never_stuck(r, _, seat, turns):
    return r.never_stuck(seat, within=turns)


@checks(cores.MUST_PLACE)
def must_place(r, _, seat, places):
    return seat not in r.position.gone and r.cells(places)


FAMILIES = [
    {},
    {"win": "line"},
    {"win": "line", "suits": ("rock", "paper", "scissors"), "pieces": 3, "players": 2},
    {"stuck": "eliminate", "revival": "once"},
    {"stuck": "retreat"},
    {"stuck": "end"},
    {"last_seat": "wins"},
    {
        "win": "line",
        "suits": ("rock", "paper"),
        "line": 2,
        "pieces": 4,
        "suit_limit": (9, 9, 9),
        "box": (1, 1),
    },
]


def noes(rng, rounds):
    """Questions whose answer is no: first some with reasons that random ones seldom have."""
    for line in Path(__file__).with_name("rare_reasons.jsonl").read_text().splitlines():
        setup = parse_setup(line)
        yield setup.position, setup.question(setup.goal, "everyone")
    for number in range(rounds):
        rules = random_rules(rng, (2, 3, 3, 4), **FAMILIES[number % len(FAMILIES)])
        position = random_position(rng, rules)
        question = random_question(rng, rules, (0, 1, 1, 2, 2, 3, None))
        if number % 3:
            question = replace(question, side=frozenset(rules.seats))
        with suppress(TooBig):
            if not truth(position, question, LIMIT // 4):
                yield position, question


@pytest.mark.slow
def test_every_kind_of_reason_is_true(monkeypatch, rounds=700, seed=0):
    monkeypatch.setattr(why, "cite", lambda *_, **__: None)  # each argument has tests of its own
    counts = Counter()
    for position, question in noes(random.Random(seed), rounds):
        reader = Reader(position, question, counts)
        with suppress(TooBig):
            for reason in why.explain(position, question, Answer("no", ""), OracleEngine(), Budget(None)):
                reader.read(reason)
    assert counts.keys() == {check.__name__ for check in CHECKS.values()}
    assert counts.total() > rounds


def test_a_kind_without_a_check_fails():
    reader = Reader(parse_setup().position, Question("win", 1, frozenset()), Counter())
    with pytest.raises(AssertionError, match="no check"):
        reader.read(Message("something new"))
