"""Proofs read back, and no proof of a wrong answer holds."""

import io
import json
import random
from pathlib import Path

import pytest

from huandoku import parse
from huandoku.formats.writer import position_keys
from huandoku.game.errors import HuandokuError, Refused, Unreadable
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.answer import Solution, Value
from huandoku.solver.budget import Budget, Undecided
from huandoku.solver.engines.retrograde import GraphEngine
from huandoku.solver.portfolio import open_engine
from huandoku.solver.proofs.check.checker import check_proof
from huandoku.solver.proofs.check.proof_file import sealed
from huandoku.solver.proofs.write import certificate as proofs
from huandoku.solver.proofs.write import strategy_builder as builder
from huandoku.solver.proofs.write.certificate import write_proof, write_value_proof
from support.cases import case_position, case_question, load_cases, played
from support.games import answered_questions, random_position, random_question, random_rules
from support.oracle import TooBig, truth

GOLDEN = sorted((Path(__file__).parent / "golden").glob("*.proof"))


def check(content, seconds=None):
    return check_proof(io.BytesIO(content), Budget(seconds))


def is_accepted(content):
    try:
        return check(content).verdict == "yes"
    except HuandokuError:
        return False


def parts(content):
    header, *values, _ = map(json.loads, content.splitlines())
    return header["position"], values


def resealed(position, values):
    return "".join(line + "\n" for line in sealed(position, values)).encode()


def proofs_of_small_games(folder, seed, count, **fixed):
    """Yield (position, question, verdict, proof) for questions that the position does not settle."""
    rng, path = random.Random(seed), folder / "proof"
    while count:
        rules = random_rules(rng, **fixed)
        position, question = random_position(rng, rules), random_question(rng, rules)
        budget = Budget(None, memory_mb=0.8)
        engine = GraphEngine()
        if (
            question.settled(position) is None
            and (answer := engine.ask(position, question, budget)).verdict != "unknown"
        ):
            budget.memory_mb = 100
            write_proof(path, position, question, answer, engine, budget)
            count -= 1
            yield position, question, answer.verdict, path.read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("fixed", [{}, {"stuck": "retreat"}, {"revival": "always"}], ids=str)
def test_every_proof_reads_back_as_what_it_proves(tmp_path, fixed, seed=1, count=60):
    kinds = set()
    for position, question, verdict, content in proofs_of_small_games(tmp_path, seed, count, **fixed):
        checked = check(content)
        assert checked.verdict == "yes", (checked.faults, content)
        (claim,) = checked.claims
        assert (checked.position, claim.question, claim.verdict) == (position, question, verdict)
        kinds.add((claim.kind, verdict))
    assert kinds >= {("variation", "yes"), ("strategy", "yes"), ("strategy", "no")}


def mutated(rng, value):
    """The value with one small change somewhere inside it."""
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        changed = value.copy()
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.15:
            del changed[key]
        else:
            changed[key] = mutated(rng, value[key])
        return changed
    if rng.random() < 0.15:
        return rng.choice([None, True, -1, 1.5, 10**30, "", "r1c1", [], [[]], {}, {"*": 0}])
    if isinstance(value, int):
        return value + rng.choice([-1, 1])
    swaps = {"yes": "no", "no": "yes", "win": "eliminated", "eliminated": "win"}
    return (
        swaps.get(value, value.translate({49: 50, 50: 49})) if isinstance(value, str) else rng.randint(0, 3)
    )


@pytest.mark.slow
def test_an_altered_proof_with_a_fresh_digest_holds_only_if_it_is_true(tmp_path, seed=2, count=60):
    rng, refused, compared = random.Random(seed), 0, 0
    for *_, content in proofs_of_small_games(tmp_path, seed, count):
        position, values = parts(content)
        for attempt in range(30):
            altered = (
                (mutated(rng, position), values) if attempt % 3 == 0 else (position, mutated(rng, values))
            )
            checked = check(resealed(*altered)) if isinstance(altered[1], list) else None
            refused += not checked or checked.verdict == "no"
            for claim in checked.claims if checked else ():
                try:
                    assert truth(checked.position, claim.question, 2_000) == (claim.verdict == "yes"), altered
                except TooBig:
                    continue
                compared += 1
    assert refused > 15 * count and compared > count


@pytest.mark.slow
def test_no_evidence_serves_for_the_other_verdict(tmp_path):
    for _, _, verdict, content in proofs_of_small_games(tmp_path, 3, 40):
        position, (claim, *lines) = parts(content)
        opposite = claim | {"verdict": "no" if verdict == "yes" else "yes"}
        assert check(resealed(position, [opposite, *lines])).verdict == "no"


def test_a_loop_proves_a_no_and_never_a_yes():
    # Three stuck seats revive one another for ever.
    keys = {"game": "simple", "rows": 1, "columns": 1, "box": [1, 1], "players": 3, "pieces": 2}
    keys |= {"revival": "always", "board": ["1"], "turn": 1, "doomed": [2]}
    claim = {"goal": "eliminated", "player": 1, "kind": "strategy", "bound": None, "first": 1, "lines": 1}
    against = claim | {"side": [1, 2, 3], "verdict": "no"}
    assert check(resealed(keys, [against, {"*": 1}])).verdict == "yes"
    checked = check(resealed(keys, [claim | {"side": [], "verdict": "yes"}, {"*": 1}]))
    assert checked.faults == ("step 1 leads to a step that is not earlier",)


def test_a_variation_does_not_prove_a_forced_win():
    keys = {"game": "mnk", "size": 3, "board": [". . ."] * 3, "turn": 1}
    claim = {"goal": "win", "player": 1, "verdict": "yes", "kind": "variation", "lines": 1}
    moves = ["r1c1", "r2c1", "r1c2", "r2c2", "r1c3"]
    assert check(resealed(keys, [claim | {"side": [1, 2], "within": 3}, moves])).verdict == "yes"
    assert "past the bound" in check(resealed(keys, [claim | {"side": [1, 2], "within": 2}, moves])).faults[0]
    assert "at move 2" in check(resealed(keys, [claim | {"side": [1]}, moves])).faults[0]


def test_a_value_is_proved_by_several_claims(tmp_path):
    budget = Budget(None)
    path, engine, rules = tmp_path / "proof", GraphEngine(), preset("mnk")
    for moves, value, claimed in [
        ("r2c2 r1c2", Value(1, 3), [(1, 3, "yes"), (1, 2, "no")]),
        ("r2c2 r1c1", Value(None, None), [(1, None, "no"), (2, None, "no")]),
    ]:
        write_value_proof(path, played(rules, moves), Solution(value, engine.name), engine, budget)
        claims = check(path.read_bytes()).claims
        assert [(claim.question.player, claim.question.within, claim.verdict) for claim in claims] == claimed


def test_a_huge_bound_in_a_game_with_loops_costs_nothing(tmp_path):
    position = Position.start(preset("pasture", 4, players=2, rows=2, columns=3, box=(1, 1)))
    budget = Budget(None)
    question, engine = Question("win", 1, frozenset({1}), 10**9), GraphEngine()
    write_proof(
        tmp_path / "proof", position, question, engine.ask(position, question, budget), engine, budget
    )
    assert check((tmp_path / "proof").read_bytes()).claims[0].question == question


@pytest.mark.slow
def test_a_refutation_stands_in_for_a_large_strategy(tmp_path, monkeypatch):
    monkeypatch.setattr(proofs, "SMALL_STRATEGY", 0)
    found = [check(content) for *_, content in proofs_of_small_games(tmp_path, 4, 60, stuck="eliminate")]
    assert {checked.verdict for checked in found} == {"yes"}
    refuted = [
        (checked.position, checked.claims[0].question)
        for checked in found
        if checked.claims[0].kind == "refutation"
    ]
    assert {asked.is_cooperative(at) or asked.is_unaided(at) for at, asked in refuted} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "goal"), [("winnable", "win"), ("win-sides", "win"), ("eliminate-sides", "eliminated")]
)
def test_the_full_size_cases_have_proofs(tmp_path, name, goal):
    for case in load_cases(name):
        position, question = case_position(case), case_question(case, goal)
        budget = Budget(None, threads=1)
        with open_engine("auto") as engine:
            write_proof(
                tmp_path / "proof", position, question, engine.ask(position, question, budget), engine, budget
            )
        (claim,) = check((tmp_path / "proof").read_bytes()).claims
        assert claim.verdict == case["expect"]["verdict"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [preset(players=2), preset("pasture", 4, players=2), preset("mnk", 4, line=4)],
    ids=["simple", "pasture", "mnk"],
)
def test_a_draw_from_the_empty_board_has_a_proof(tmp_path, rules):
    budget = Budget(None, threads=1)
    with open_engine("auto") as engine:
        write_value_proof(
            tmp_path / "proof", Position.start(rules), Solution(Value(None, None), ""), engine, budget
        )
    assert [claim.verdict for claim in check((tmp_path / "proof").read_bytes()).claims] == ["no", "no"]


def test_a_line_may_end_at_an_image_only_of_a_position_that_is_played_on():
    keys = {"game": "mnk", "size": 3, "board": [". . .", ". 1 .", ". . ."], "turn": 2}
    claim = {"goal": "win", "player": 1, "side": [1], "verdict": "no", "kind": "strategy", "bound": None}
    checked = check(resealed(keys, [claim | {"first": 2, "lines": 2}, {"*": 0}, {"r1c2": 1}]))
    assert checked.faults == ("after step 1 a line ends, and the goal is still open",)


@pytest.mark.slow
def test_a_builder_that_looks_too_little_ahead_tries_again(tmp_path, monkeypatch):
    monkeypatch.setattr(builder, "LONG_BOUND", 1)
    for *_, content in proofs_of_small_games(tmp_path, 5, 60, stuck="retreat"):
        assert is_accepted(content)


def test_stored_proofs_of_every_kind_still_hold():
    claims = [claim for path in GOLDEN for claim in check(path.read_bytes()).claims]
    assert all(is_accepted(path.read_bytes().replace(b"\n", b"\r\n")) for path in GOLDEN)
    kinds = {("variation", "yes"), ("strategy", "yes"), ("strategy", "no"), ("refutation", "no")}
    assert {(claim.kind, claim.verdict) for claim in claims} >= kinds


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_a_cut_or_a_changed_byte_is_refused(path):
    content, rng = path.read_bytes(), random.Random(0)
    for place in [0, len(content) - 1, len(content) - 2, *rng.sample(range(len(content)), 100)]:
        assert not is_accepted(content[:place])
        assert not is_accepted(content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :])
    assert not is_accepted(content + b"{}\n")
    assert not is_accepted(content + content)


@pytest.mark.parametrize(
    "content",
    [b"", b"[" * 10**6, b'{"a":' * 10**5, random.Random(0).randbytes(10**6), b"9" * 10**7, b"[]\n" * 10**6],
    ids=["empty", "lists", "objects", "noise", "long", "rows"],
)
def test_other_files_are_refused(content):
    with pytest.raises(Unreadable, match="not a proof"):
        check(content)
    header = GOLDEN[0].read_bytes().splitlines(keepends=True)[0]
    assert not is_accepted(header + content)


def test_a_later_format_is_named():
    with pytest.raises(Unreadable, match="version 99"):
        check(GOLDEN[0].read_bytes().replace(b'"version":1', b'"version":99'))


def test_checking_keeps_to_the_deadline():
    assert check(GOLDEN[0].read_bytes(), seconds=1e-9).verdict == "unknown"


def test_a_proof_that_cannot_be_finished_leaves_the_file_alone(tmp_path):
    budget = Budget(None)
    path, engine = tmp_path / "proof", GraphEngine()
    position, question = played(preset("mnk"), "r2c2 r1c2 r1c1"), Question("win", 1, frozenset({1}))
    answer = engine.ask(position, question, budget)
    with pytest.raises(Refused, match="cannot write"):
        write_proof(tmp_path / "missing" / "proof", position, question, answer, engine, budget)
    path.write_text("before")
    budget.cancel()
    with pytest.raises(Undecided):
        write_proof(path, position, question, answer, engine, budget)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["before"]


def proof_by_auto(path, position, question):
    with open_engine("auto") as engine:
        budget = Budget(None, threads=1)
        write_proof(path, position, question, engine.ask(position, question, budget), engine, budget)
    return path.read_bytes()


def version(content):
    return json.loads(content.splitlines()[0])["version"]


@pytest.mark.slow
def test_proofs_from_the_compiled_search_hold_and_agree_with_brute_force(tmp_path):
    strategies = 0
    for position, question, right in answered_questions(11, 250, limit=300, sides=(3, 4), players=3):
        content = proof_by_auto(tmp_path / "proof", position, question)
        (claim,) = check(content).claims
        assert (claim.verdict == "yes") == right
        strategies += claim.kind == "strategy" and len(content.splitlines()) > 3
    assert strategies > 10


def test_a_seat_that_five_seats_cannot_put_out_of_a_small_pasture(tmp_path):
    board = [". 3m . . . 2w", ". . . 3w . .", ". 4w . . . .", ". . . . . 1w", "2w 5w 1w . . .", ". . . . . ."]
    position = parse(game="pasture", size=6, players=5, suit_scope="player", turn=4, board=board)
    content = proof_by_auto(tmp_path / "proof", position, Question("eliminated", 2, frozenset({1, 4, 5}), 4))
    assert check(content).claims[0].verdict == "no"


def test_a_proof_has_the_current_version_and_reads_back_any_setting(tmp_path):
    question = Question("win", 1, frozenset({1, 2}))
    changes = [{}, {"last_seat": "wins"}, {"directions": "straight"}, {"regions": ("AABB",) * 4}]
    changes += [{"blocked": ("r2c2",)}, {"shapes": ("X../..X", "X./.X")}, {"raid_after": 1, "raid_size": 2}]
    starts = [Position.start(preset("simple", 4, players=2, **change)) for change in changes]
    contents = [proof_by_auto(tmp_path / "proof", start, question) for start in starts]
    assert set(map(version, contents)) == {3}
    assert [check(content).position for content in contents] == starts


def test_a_yes_may_end_at_an_image(tmp_path):
    position, question = played(preset("mnk", 4), "r1c1"), Question("win", 1, frozenset({1}))
    content = proof_by_auto(tmp_path / "proof", position, question)
    assert (version(content), check(content).claims[0].verdict) == (3, "yes")


def test_an_endless_yes_may_not_end_at_a_position_that_is_played_on():
    keys = {"game": "simple", "rows": 1, "columns": 1, "box": [1, 1], "players": 3, "pieces": 2}
    keys |= {"revival": "always", "board": ["1"], "turn": 1, "doomed": [2]}
    claim = {
        "goal": "eliminated",
        "player": 1,
        "side": [],
        "verdict": "yes",
        "kind": "strategy",
        "bound": None,
    }
    steps = [{"*": number} for number in range(30)]
    checked = check(resealed(keys, [claim | {"first": 30, "lines": 30}, *steps]))
    assert checked.faults == ("after step 1 a line ends, and the goal is still open",)


@pytest.mark.parametrize(
    ("change", "step", "fault"),
    [
        ({}, ["one-round", True], None),
        ({"within": 9, "bound": 9}, ["one-round", True], "does not hold"),
        ({"verdict": "yes"}, ["one-round", True], "does not hold"),
        ({}, ["race", {"racers": 7}], "does not hold"),
        ({}, ["luck", True], "this release lacks"),
        ({}, ["one-round"], "does not map"),
    ],
)
def test_a_named_argument_is_checked(change, step, fault):
    keys = position_keys(Position.start(preset("suits")))
    claim = {"goal": "eliminated", "player": 9, "side": [1], "within": 1, "verdict": "no", "kind": "strategy"}
    checked = check(resealed(keys, [claim | {"bound": 1, "first": 1, "lines": 1} | change, step]))
    assert fault in checked.faults[0] if fault else checked.verdict == "yes"
