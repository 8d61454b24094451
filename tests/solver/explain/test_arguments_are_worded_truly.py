"""The counts and cells in the reasons of the named arguments. support/soundness holds their verdicts."""

import random
from itertools import islice

import pytest

from huandoku.game.geometry import cell_set, cells_of, union
from huandoku.game.moves import placement
from huandoku.game.question import Question
from huandoku.game.reasons import arguments as said
from huandoku.game.reasons import seats
from huandoku.solver.facts.wording import line_name
from huandoku.solver.proofs.check.arguments import ARGUMENTS
from support.awkward import some_positions
from support.games import random_rules
from support.soundness import arguments, settings
from support.soundness.conclusions import alone, bare_search, everyone, one_rival, others

WANTED = 30


def random_games(rng, position, plies=40):
    """Some random games, each as its positions with the move made there."""
    for _ in range(5):
        node, game = position, []
        while len(game) < plies and not node.is_over:
            game.append((node, rng.choice(node.legal_moves())))
            node = node.after(game[-1][1])
        yield game


def open_lines(position, seat):
    return [line for line in position.rules.lines if not line & position.occupied & ~position.cells(seat)]


def cell_named(position, reason):
    cell = position.rules.geometry.cells[reason.arguments["cell"]]
    assert reason.cells == (cell,) and position.empty >> cell & 1
    return cell


def one_round(rng, position, question, _, reason):
    assert reason.kind == seats.TOO_OPEN
    assert reason.arguments["placements"] == len(position.spots(question.player))


def hunt(rng, position, question, _, reason):
    assert cell_set(reason.cells) == position.placeable(question.player)


def last_piece(rng, position, question, _, claim, room):
    seat, rivals = question.player, len(position.rivals(question.player))
    assert (room.kind, room.arguments["others"]) == (said.OPEN_AMONG if rivals else said.OPEN_ALONE, rivals)
    for game in random_games(rng, position):
        for node, _ in game:
            if node.cells(seat).bit_count() <= 1:
                assert node.placeable(seat).bit_count() >= room.arguments["count"] > 0


def survival(rng, position, question, _, room, how):
    seat, told = question.player, room.arguments
    assert cell_set(room.cells) == position.placeable(seat) and told["count"] == len(room.cells)
    assert (how.kind == said.SURVIVES_ANYWHERE) == (seat in question.side)
    for game in random_games(rng, position):
        turns = placed = 0
        for node, move in game:
            turns += node.turn == seat
            placed += node.turn != seat and move.kind == "place"
            assert placed <= told["pieces"]
            if how.kind == said.SURVIVES_ANYWHERE and node.turn == seat:
                assert not node.is_stuck(seat)
            if turns == told["turns"]:
                break


def race(rng, position, question, certificate, count, racers):
    by_name = {line_name(position.rules, line): line for line in position.rules.lines}
    lines = {it.arguments["seat"]: by_name[it.arguments["line"]] for it in racers.arguments["racers"]}
    assert count.kind == said.RACE[question.goal] and not lines.keys() & question.side
    assert all(line in open_lines(position, seat) for seat, line in lines.items())
    assert cell_set(racers.cells) == union(lines.values())
    order = [*position.rules.seats[position.turn - 1 :], *range(1, position.turn)]
    movers = ([s for s in order if s not in position.gone] * certificate["plies"])[: certificate["plies"]]
    blockers = set(movers) - {seat for seat, *_ in certificate["racers"]}
    blocks = sum(seat in blockers and position.hand(seat) > 0 for seat in movers)
    assert count.arguments["lines"] == len(lines) > count.arguments["blocks"] == blocks


def threat_tree(rng, position, question, steps, reason):
    assert reason.arguments["steps"] == len(steps)
    assert (reason.kind == said.THREATS_FROM) == (position.turn == question.player)
    if reason.kind == said.THREATS_FROM:
        after = position.after(placement(position.rules, cell_named(position, reason), 0))
        assert after.winner == question.player or bare_search(after, question) is not False


def zone_defence(rng, position, question, steps, *reasons):
    *opening, reason = reasons
    for first in opening:
        assert position.turn != question.player
        position = position.after(placement(position.rules, cell_named(position, first), 0))
        assert position.is_over or not bare_search(position, question)
    lines = open_lines(position, question.player)
    if reason.kind == said.NO_LINE_LEFT:
        assert not lines
    elif reason.kind == said.ZONE_DEFENCE:
        assert reason.arguments["lines"] == len(lines)
        assert reason.arguments["points"] == sum(step[0] == "replies" for step in steps)
    else:
        names = position.rules.geometry.cells
        pairs = [cell_set(names[name] for name in pair.split("/")) for pair in reason.arguments["pairs"]]
        assert sorted(reason.cells) == list(cells_of(union(pairs) & position.empty))
        assert all(any(pair & line == pair for pair in pairs) for line in lines)


def given(certificate):
    return lambda *_: certificate


def a_survival(position, question):
    return 8 if arguments.survival(position, question) else None


OUT, WIN = "eliminated", "win"
#: The check, what finds a certificate, the settings, and the goals with their sides and bounds.
CASES = {
    "one-round": (one_round, given(True), settings.SHARED_SUITS, [(OUT, everyone, 1)]),
    "last-piece": (last_piece, given(True), settings.RETREAT | {"players": [1, 2]}, [(OUT, everyone, None)]),
    "survival": (survival, a_survival, settings.SUDOKU, [(OUT, everyone, 2), (OUT, others, 2)]),
    "hunt": (hunt, arguments.a_hunt, settings.PLAIN_HUNT, [(OUT, others, 3)]),
    "race": (race, arguments.a_race, settings.RACING, [(WIN, alone, None), (OUT, one_rival, None)]),
    "threat-tree": (threat_tree, arguments.positional_steps(True), settings.MNK, [(WIN, alone, None)]),
    "zone-defence": (zone_defence, arguments.positional_steps(False), settings.MNK, [(WIN, alone, None)]),
}


def certified(rng, name):
    """Open questions that the argument settles, each with its position and certificate."""
    _, find, choices, asked = CASES[name]
    for _ in range(100 * WANTED):
        drawn = {key: rng.choice(it) if isinstance(it, list) else it for key, it in choices.items()}
        rules = random_rules(rng, **drawn)
        for position in some_positions(rng, rules, 3):
            player, (goal, side, within) = rng.choice(rules.seats), rng.choice(asked)
            question = Question(goal, player, frozenset(side(frozenset(rules.seats), player)), within)
            if question.settled(position) is None:
                certificate = find(position, question)
                if certificate is not None and arguments.named(name, certificate)(position, question):
                    yield position, question, certificate


@pytest.mark.parametrize("name", CASES)
def test_the_data_of_its_reasons(name, wanted=WANTED, seed=0):
    rng = random.Random(seed)
    cases = list(islice(certified(rng, name), wanted))
    assert len(cases) == wanted
    for position, question, certificate in cases:
        reasons = list(ARGUMENTS[name].reasons(position, question, certificate))
        assert all(it.arguments.get("seat", question.player) == question.player for it in reasons)
        CASES[name][0](rng, position, question, certificate, *reasons)


def test_every_argument_that_has_words_is_checked():
    assert ARGUMENTS.keys() - CASES.keys() == {"idle-suits", "late-clears"}
